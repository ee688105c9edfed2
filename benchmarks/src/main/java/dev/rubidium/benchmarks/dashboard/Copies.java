package dev.rubidium.benchmarks.dashboard;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Multiplies the rows of the {@link Shop} inside the server, which is many times quicker than the API. */
final class Copies {
    private static final int PER_STATEMENT = 50;
    private static final String BIG = "job_name = '" + Shop.BIG_JOB.name() + "'";

    /** The big job gets the copies of its triggers and runs; every other job is copied with them. */
    private static final String JOB_NAME = "IF(" + BIG + ", job_name, CONCAT('copy-', n, '-', job_name))";

    private Copies() {}

    /** Leaves this many times the triggers and runs. */
    static void multiply(String url, int times) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String table : List.of("rb_job_refs", "rb_jobs")) {
                copy(statement, table, "NOT " + BIG, times, Map.of("job_name", JOB_NAME));
            }
            copy(
                    statement,
                    "rb_job_triggers",
                    "TRUE",
                    times,
                    Map.of("job_name", JOB_NAME, "trigger_name", "CONCAT('copy-', n, '-', trigger_name)"));
            copy(
                    statement,
                    "rb_run_history",
                    "TRUE",
                    times,
                    Map.of(
                            "job_name", JOB_NAME,
                            "firing", "firing + n * 1000000",
                            "started_at", "started_at - n * 60000",
                            "ended_at", "ended_at - n * 60000"));
            for (String table : List.of("rb_job_triggers", "rb_run_history")) {
                requireRows(statement, table, (long) times * Shop.ROWS);
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Could not fill the tables: " + e.getMessage(), e);
        }
    }

    private static void copy(Statement statement, String table, String which, int times, Map<String, String> changes)
            throws SQLException {
        statement.execute("CREATE TEMPORARY TABLE originals AS SELECT * FROM " + table + " WHERE " + which);
        List<String> values = new ArrayList<>();
        try (ResultSet columns = statement.executeQuery("SHOW COLUMNS FROM " + table)) {
            while (columns.next()) {
                values.add(changes.getOrDefault(columns.getString(1), "`" + columns.getString(1) + "`"));
            }
        }
        for (int first = 1; first < times; first += PER_STATEMENT) {
            String numbers = IntStream.range(first, Math.min(times, first + PER_STATEMENT))
                    .mapToObj(n -> "SELECT " + n + " n")
                    .collect(Collectors.joining(" UNION ALL "));
            statement.execute("INSERT INTO %s SELECT %s FROM (%s) copies STRAIGHT_JOIN originals"
                    .formatted(table, String.join(", ", values), numbers));
        }
        statement.execute("DROP TEMPORARY TABLE originals");
        statement.execute("ANALYZE TABLE " + table);
    }

    private static void requireRows(Statement statement, String table, long wanted) throws SQLException {
        try (ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM " + table)) {
            if (!count.next() || count.getLong(1) != wanted) {
                throw new IllegalStateException(table + " holds " + count.getLong(1) + " rows, not " + wanted);
            }
        }
    }
}
