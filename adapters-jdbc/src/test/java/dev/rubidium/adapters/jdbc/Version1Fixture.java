package dev.rubidium.adapters.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Databases of schema version 1, from the frozen files that release 0.1.0 wrote. */
final class Version1Fixture {
    /** Every kind of row. Its nodes were killed 130 s after the start. */
    static final String EVERY_KIND = "rows.sql";

    /** Owed runs, and pauses with exceptions. Its node was killed 7 s after the start. */
    static final String OWED = "rows-owed.sql";

    /** Long enough after the start for every lease in the files to have run out. */
    static final Duration STOPPED = Duration.ofSeconds(146);

    private Version1Fixture() {}

    /** Fills the sandbox, and moves its clock to a time when the old nodes are dead. */
    static void load(Sandbox box, Product product, String... rows) throws SQLException {
        try (Connection connection = DriverManager.getConnection(box.url)) {
            load(connection, product, rows);
        }
        box.clock.advance(STOPPED);
    }

    static void load(Connection connection, Product product, String... rows) throws SQLException {
        run(connection, product == Product.H2 ? "tables-h2.sql" : "tables-mysql.sql");
        for (String file : rows) {
            run(connection, file);
        }
    }

    /** Runs statements whose texts stand for bytes, since H2 does not compare the two. */
    static void edit(Sandbox box, String... statements) throws SQLException {
        for (String sql : statements) {
            box.execute(Pattern.compile("'([^']*)'")
                    .matcher(sql)
                    .replaceAll(text ->
                            "X'" + HexFormat.of().formatHex(text.group(1).getBytes(UTF_8)) + "'"));
        }
    }

    private static void run(Connection connection, String file) throws SQLException {
        try (InputStream script = Version1Fixture.class.getResourceAsStream("version1/" + file)) {
            Sandbox.execute(
                    connection, new String(script.readAllBytes(), UTF_8).strip().split(";(\n|$)"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every row of every table, as sorted lines. The revision of the pauses is random, and left out. */
    static List<String> dump(Connection connection) throws SQLException {
        List<String> lines = new ArrayList<>();
        for (String table : tables(connection)) {
            lines.add(table);
            try (Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery("SELECT * FROM " + table)) {
                while (rows.next()) {
                    StringBuilder line = new StringBuilder(table);
                    for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                        if (!rows.getMetaData().getColumnName(i).equalsIgnoreCase("revision")) {
                            Object value = rows.getObject(i);
                            line.append('|').append(value instanceof byte[] bytes ? new String(bytes, UTF_8) : value);
                        }
                    }
                    lines.add(line.toString());
                }
            }
            try (ResultSet indexes =
                    connection.getMetaData().getIndexInfo(connection.getCatalog(), null, table, false, true)) {
                while (indexes.next()) {
                    if (indexes.getBoolean("NON_UNIQUE")) {
                        lines.add(
                                table + " " + indexes.getString("INDEX_NAME") + " " + indexes.getString("COLUMN_NAME"));
                    }
                }
            }
        }
        Collections.sort(lines);
        return lines;
    }

    static List<String> tables(Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables = connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
            while (tables.next()) {
                if (tables.getString("TABLE_NAME").regionMatches(true, 0, "rb_", 0, 3)) {
                    names.add(tables.getString("TABLE_NAME"));
                }
            }
        }
        return names;
    }
}
