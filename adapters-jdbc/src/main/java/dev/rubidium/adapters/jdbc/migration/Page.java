package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.SchedulerException;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Some rows of an old table that follow one another. No one writes to that table, so each query sees the same. */
final class Page {
    private final Connection connection;
    private final int scheduler;
    private final OldTable table;
    private final Sql source;
    private final List<List<Object>> keys;

    Page(Connection connection, int scheduler, OldTable table, Sql source, List<List<Object>> keys) {
        this.connection = connection;
        this.scheduler = scheduler;
        this.table = table;
        this.source = source;
        this.keys = keys;
    }

    /** Where the next page begins. */
    String lastKey() {
        return Pages.format(keys.get(keys.size() - 1));
    }

    /** One of its rows, as a page. */
    Page only(int index) {
        Sql row = Sql.of(table.name() + " WHERE scheduler = ?", scheduler);
        for (int i = 0; i < table.key().size(); i++) {
            row.syntax(" AND " + table.key().get(i).column() + " = ")
                    .value(keys.get(index).get(i));
        }
        return new Page(connection, scheduler, table, row, List.of(keys.get(index)));
    }

    /** Its rows, each empty if the reader refuses it with an {@link IllegalArgumentException}. */
    <T> List<Optional<T>> tryRead(String columns, Row.Reader<T> reader) throws SQLException {
        return Statements.list(connection, Sql.of("SELECT " + columns + " FROM ?", source), row -> {
            try {
                return Optional.of(reader.read(row));
            } catch (IllegalArgumentException e) {
                return Optional.empty();
            }
        });
    }

    /** Its rows, for a reader that refuses only a row whose names are no names. 0.1.0 could not read that either. */
    <T> List<T> read(String columns, Row.Reader<T> reader) throws SQLException {
        List<Optional<T>> rows = tryRead(columns, reader);
        int refused = rows.indexOf(Optional.empty());
        if (refused >= 0) {
            throw new SchedulerException(
                    "The migration cannot go on, because a row of %s has an invalid name. Mend or delete the row with the key (%s) = (%s), where names are in hexadecimal, and try again"
                            .formatted(table.name(), table.keyColumns(), Pages.format(keys.get(refused))));
        }
        return rows.stream().flatMap(Optional::stream).toList();
    }

    /** Copies its rows within the database: the columns that both tables have, and others from these expressions. */
    void copyTo(String target, String shared, Map<String, String> others) throws SQLException {
        StringBuilder columns = new StringBuilder("scheduler, ").append(shared);
        StringBuilder values = new StringBuilder(columns);
        new TreeMap<>(others).forEach((column, value) -> {
            columns.append(", ").append(column);
            values.append(", ").append(value);
        });
        Statements.execute(
                connection,
                Sql.of("INSERT INTO " + target + " (" + columns + ") SELECT " + values + " FROM ?", source));
    }

    /** An expression for the length of a column that may be NULL. */
    static String lengthOf(String column) {
        return "COALESCE(OCTET_LENGTH(" + column + "), 0)";
    }
}
