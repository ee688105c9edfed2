package dev.rubidium.benchmarks.neighbours;

import static java.util.stream.Collectors.joining;

import dev.rubidium.Scheduler;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.testdb.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Brings a database to a {@link Crowd}'s exact size by copying a row inside the server, whatever the last node left. */
final class Fill {
    private static final String TRIGGERS = "rb_job_triggers";
    private static final String IN_CROWD =
            "scheduler = (SELECT id FROM rb_schedulers WHERE scheduler_name = 'default') AND trigger_group = '"
                    + Crowd.NAME + "'";
    private static final int HEAVY_PER_STATEMENT = 500;
    private static final int LIGHT_PER_STATEMENT = 100_000;

    /** A client counts its incarnations up one by one, and must not reach those of the copies. */
    private static final int INCARNATIONS_APART = 1_000_000;

    /** What a killed node leaves would otherwise be recovered in the middle of the next watch. */
    private static final List<String> LEFT_BY_A_NODE =
            List.of("rb_members", "rb_member_check_ins", "rb_first_claims", "rb_runs", "rb_run_history");

    private final Statement sql;

    private Fill(Statement sql) {
        this.sql = sql;
    }

    /** Nothing else should use the server meanwhile, since its redo log may be off. */
    static void to(int size, Crowd crowd, TestDatabase database) throws SQLException {
        try (Scheduler client =
                        SchedulerBuilder.newScheduler().store(database.url()).build();
                Connection connection = database.server().connectAsAdministrator();
                Statement sql = connection.createStatement()) {
            client.unscheduleJob(SteadyJob.TRIGGER);
            sql.execute("USE " + database.name());
            sql.execute("SET SESSION sql_log_bin = 0");
            new Fill(sql).fill(size, crowd, client);
        }
    }

    private void fill(int size, Crowd crowd, Scheduler client) throws SQLException {
        for (String table : LEFT_BY_A_NODE) {
            sql.execute("TRUNCATE TABLE " + table);
        }
        takeOriginal(crowd, client);
        long copies = size - count();
        int perStatement = crowd.hasData() ? HEAVY_PER_STATEMENT : LIGHT_PER_STATEMENT;
        if (copies > 2L * perStatement) {
            // Switching takes seconds, which only a large copy wins back. MariaDB skips a comment with this version.
            sql.execute("/*!80021 ALTER INSTANCE DISABLE INNODB REDO_LOG */");
            copy(copies, perStatement);
            sql.execute("/*!80021 ALTER INSTANCE ENABLE INNODB REDO_LOG */");
        } else {
            copy(copies, perStatement);
        }
        if (crowd.hasData()) {
            // The copying took a while, and the last node has moved some of the rows.
            takeOriginal(crowd, client);
            resetToOriginal();
        }
        client.resumeAll();
        sql.execute("ANALYZE TABLE " + TRIGGERS);
        if (count() != size) {
            throw new IllegalStateException("The fill left " + count() + " triggers, not " + size);
        }
    }

    private void takeOriginal(Crowd crowd, Scheduler client) throws SQLException {
        crowd.storeOriginal(client);
        sql.execute("DROP TEMPORARY TABLE IF EXISTS original");
        sql.execute("CREATE TEMPORARY TABLE original AS SELECT * FROM %s WHERE %s AND trigger_name = '%s'"
                .formatted(TRIGGERS, IN_CROWD, Crowd.ORIGINAL.name()));
    }

    private void copy(long copies, int perStatement) throws SQLException {
        String digits =
                IntStream.range(0, 10).mapToObj(n -> "SELECT " + n + " d").collect(joining(" UNION ", "(", ")"));
        sql.execute("CREATE TEMPORARY TABLE numbers (n INT PRIMARY KEY) SELECT"
                + " a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d n FROM "
                + String.join(", ", digits + " a", digits + " b", digits + " c", digits + " d", digits + " e"));
        // Names that ascend, also from one fill to the next, keep every index growing at its end.
        long prefix = System.currentTimeMillis();
        List<String> columns = columns();
        for (long done = 0; done < copies; done += perStatement) {
            Map<String, String> changes = Map.of(
                    "trigger_name", "CONCAT('%x-', LPAD(n + %d, 9, '0'))".formatted(prefix, done),
                    // An occurrence's id is made from its trigger's incarnation.
                    "incarnation", "incarnation + (1 + n + %d) * %d".formatted(done, INCARNATIONS_APART));
            sql.execute("INSERT INTO %s SELECT %s FROM original STRAIGHT_JOIN numbers WHERE n < %d"
                    .formatted(
                            TRIGGERS,
                            columns.stream()
                                    .map(column -> changes.getOrDefault(column, column))
                                    .collect(joining(", ")),
                            Math.min(perStatement, copies - done)));
        }
    }

    private void resetToOriginal() throws SQLException {
        Set<String> kept = Set.of("scheduler", "trigger_group", "trigger_name", "incarnation", "user_data");
        sql.execute("UPDATE original o STRAIGHT_JOIN %s t USING (scheduler, trigger_group) SET %s"
                .formatted(
                        TRIGGERS,
                        columns().stream()
                                .filter(column -> !kept.contains(column))
                                .map(column -> "t." + column + " = o." + column)
                                .collect(joining(", "))));
    }

    private List<String> columns() throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet columns = sql.executeQuery("SHOW COLUMNS FROM " + TRIGGERS)) {
            while (columns.next()) {
                names.add(columns.getString(1));
            }
        }
        return names;
    }

    private long count() throws SQLException {
        try (ResultSet count = sql.executeQuery("SELECT COUNT(*) FROM " + TRIGGERS + " WHERE " + IN_CROWD)) {
            count.next();
            return count.getLong(1);
        }
    }
}
