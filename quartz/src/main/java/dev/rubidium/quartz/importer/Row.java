package dev.rubidium.quartz.importer;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One row of a Quartz table. A value that is missing or malformed throws an {@link IllegalArgumentException}. */
final class Row {
    private static final Set<String> BLOBS = Set.of("JOB_DATA", "CALENDAR");
    /** Each of Quartz's dialects has its own spelling. */
    private static final Set<String> TRUE = Set.of("1", "t", "true", "y");

    private final Map<String, Object> cells = new HashMap<>();

    Row(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            String name = columns.getColumnLabel(i).toUpperCase(Locale.ROOT);
            Object cell = BLOBS.contains(name) ? result.getBytes(i) : result.getString(i);
            if (cell != null) {
                cells.put(name, cell);
            }
        }
    }

    Optional<String> find(String column) {
        return Optional.ofNullable((String) cells.get(column));
    }

    String text(String column) {
        return find(column)
                .orElseThrow(() -> new IllegalArgumentException("Quartz's tables have no " + column + " for it"));
    }

    long number(String column) {
        return Long.parseLong(text(column));
    }

    int integer(String column) {
        return Math.toIntExact(number(column));
    }

    boolean flag(String column) {
        return TRUE.contains(find(column).orElse("").strip().toLowerCase(Locale.ROOT));
    }

    /** Quartz writes 0 or -1 for no time. */
    Optional<Instant> time(String column) {
        return find(column).map(Long::parseLong).filter(millis -> millis > 0).map(Instant::ofEpochMilli);
    }

    byte[] bytes(String column) {
        return (byte[]) cells.getOrDefault(column, new byte[0]);
    }

    /** The key in the columns that start with {@code JOB} or {@code TRIGGER}, whether or not it is a valid one. */
    String key(String prefix) {
        return find(prefix + "_GROUP").orElse("") + "." + find(prefix + "_NAME").orElse("");
    }
}
