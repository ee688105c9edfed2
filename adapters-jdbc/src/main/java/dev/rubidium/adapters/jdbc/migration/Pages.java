package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Cuts one scheduler's rows of an old table into pages, in key order, that are bounded in rows and in bytes. */
final class Pages {
    /** A page is one transaction. More rows would save few commits, and cost memory. */
    private static final int MOST_ROWS = 2000;

    /** Decoded JSON can take twenty times its stored size. A page has one row at least, whatever that weighs. */
    private static final long MOST_BYTES = 2_000_000;

    private static final HexFormat HEX = HexFormat.of();

    private final Connection connection;
    private final SqlDialect dialect;
    private final int scheduler;

    /** Measuring a row reads its data, so after a page of large rows only a few are measured. */
    private int rowsToMeasure = 64;

    Pages(Connection connection, SqlDialect dialect, int scheduler) {
        this.connection = connection;
        this.dialect = dialect;
        this.scheduler = scheduler;
    }

    private record Measured(List<Object> key, long bytes) {}

    /** The first rows that pass the filter and follow a key, which is empty at the start. */
    Optional<Page> after(OldTable table, Sql filter, String lastKey) throws SQLException {
        List<Object> last = parse(table, lastKey);
        // H2 does not seek by alternatives, nor MySQL by a comparison of rows, so each key column gets its own query.
        int depth = last.size();
        do {
            Sql range = Sql.of(
                    "%s %s WHERE scheduler = ? AND ?? ORDER BY scheduler, %s LIMIT "
                            .formatted(table.name(), dialect.useIndex("PRIMARY"), table.keyColumns()),
                    scheduler,
                    filter,
                    following(table, last, depth));
            List<Measured> rows = Statements.list(
                    connection,
                    Sql.of("SELECT " + table.keyColumns() + ", " + table.size() + " FROM ??", range, rowsToMeasure),
                    row -> measure(table, row));
            if (!rows.isEmpty()) {
                int count = fitting(rows);
                rowsToMeasure = Math.min(MOST_ROWS, count < rows.size() ? count * 2 : rowsToMeasure * 4);
                List<List<Object>> keys =
                        rows.stream().limit(count).map(Measured::key).toList();
                return Optional.of(new Page(connection, scheduler, table, Sql.of("??", range, count), keys));
            }
        } while (--depth > 0);
        return Optional.empty();
    }

    /** The keys that agree with this one before the column at the given depth, and are greater in that column. */
    private static Sql following(OldTable table, List<Object> key, int depth) {
        Sql match = new Sql();
        for (int i = 0; i < depth; i++) {
            match.syntax(" AND " + table.key().get(i).column() + (i + 1 < depth ? " = " : " > "))
                    .value(key.get(i));
        }
        return match;
    }

    private static Measured measure(OldTable table, Row row) throws SQLException {
        List<Object> key = new ArrayList<>();
        for (OldTable.Key part : table.key()) {
            key.add(part.isNumber() ? row.number() : row.bytes());
        }
        return new Measured(key, row.number());
    }

    private static int fitting(List<Measured> rows) {
        long bytes = rows.get(0).bytes();
        int count = 1;
        while (count < rows.size() && bytes + rows.get(count).bytes() <= MOST_BYTES) {
            bytes += rows.get(count++).bytes();
        }
        return count;
    }

    /** A key as text that can be stored. */
    static String format(List<Object> key) {
        return key.stream()
                .map(part -> part instanceof byte[] bytes ? HEX.formatHex(bytes) : part.toString())
                .collect(Collectors.joining(",", "", ","));
    }

    private static List<Object> parse(OldTable table, String text) {
        String[] parts = text.split(",", -1);
        List<Object> key = new ArrayList<>();
        for (int i = 0; i < parts.length - 1; i++) {
            key.add(table.key().get(i).isNumber() ? Long.parseLong(parts[i]) : HEX.parseHex(parts[i]));
        }
        return key;
    }
}
