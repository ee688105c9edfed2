package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.execute;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.testdb.Durability;
import dev.rubidium.testdb.Flavour;
import dev.rubidium.testdb.PrivateServer;
import dev.rubidium.testdb.TestDatabases;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Migrates a store of many pages. To measure, give {@code migration.rows} (triggers, and as many runs; a multiple of
 * 1,000), {@code migration.heavy} (rows of each kind with 1 MB of data) and {@code migration.on} (the databases).
 */
class LargeMigrationTest {
    private static final int ROWS = Integer.getInteger("migration.rows", 3000);
    private static final int HEAVY = Integer.getInteger("migration.heavy", 2);
    private static final boolean MEASURES = System.getProperty("migration.rows") != null;
    private static final int THOUSAND = 1000;
    private static final long START = Sandbox.START.toEpochMilli();
    private static final String DATA = "CONCAT('\"data\":{\"order\":', n, ',\"note\":\"', REPEAT('x', CASE WHEN n < "
            + HEAVY * 4 + " AND MOD(n, 4) = 0 THEN 990000 ELSE 170 END), '\"}')";

    /** The rows of one statement while they are heavy, since the fill must fit in the heap too. */
    private static final int HEAVY_CHUNK = 20;

    private static final String INTO_TRIGGERS = """
            INSERT INTO rb_triggers (scheduler, trigger_group, trigger_name, job_group, job_name, incarnation, priority,
              start_at, zone_id, declared, schedule, definition, job_type, state, awaited_limit, paused_by, next_at,
              position_index, times_fired, failures, queued_at, queue_rank)
            """;

    @TempDir
    Path folder;

    static Stream<Product> databases() {
        return Stream.of(System.getProperty("migration.on", "H2,MYSQL_8_4,MARIADB")
                        .split(","))
                .map(Product::valueOf);
    }

    @ParameterizedTest
    @MethodSource("databases")
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void everyRowOfALargeStoreIsCarried(Product product) throws SQLException {
        if (product == Product.H2) {
            String url = "jdbc:h2:" + folder.resolve("rubidium") + ";USER=sa";
            check(product, url, JdbcStore.file(folder));
        } else if (MEASURES) {
            try (PrivateServer server = TestDatabases.privateServer(Flavour.valueOf(product.name()), Durability.FULL)) {
                String url = server.newDatabase().url();
                check(product, url, JdbcStore.url(url));
            }
        } else {
            try (Sandbox box = new Sandbox(product)) {
                check(product, box.url, JdbcStore.url(box.url));
            }
        }
    }

    private static void check(Product product, String url, JdbcStore store) throws SQLException {
        long began = System.nanoTime();
        try (Connection connection = DriverManager.getConnection(url)) {
            Version1Fixture.load(connection, product);
            fill(connection);
        }
        long filled = System.nanoTime();

        store.migrate();

        System.out.printf(
                "%s: %,d triggers and %<,d runs, filled in %.1f s, migrated in %.1f s, in a heap of %d MB%n",
                product,
                ROWS,
                (filled - began) / 1e9,
                (System.nanoTime() - filled) / 1e9,
                Runtime.getRuntime().maxMemory() >> 20);
        try (Connection connection = DriverManager.getConnection(url)) {
            assertThat(Stream.of(
                                    "rb_jobs",
                                    "rb_jobs WHERE paused = 1",
                                    "rb_job_triggers WHERE paused_by IS NULL AND next_at IS NOT NULL",
                                    "rb_job_triggers WHERE next_at IS NULL",
                                    "rb_runs",
                                    "rb_run_history",
                                    "rb_run_history WHERE user_data IS NOT NULL")
                            .map(rows -> count(connection, rows)))
                    .containsExactly(THOUSAND, 10, ROWS, ROWS / 4, ROWS / 4, ROWS / 4 * 3, ROWS / 20);
        }
    }

    /**
     * A thousand jobs, ten of them paused. A tenth of the triggers are crons with jitter, and the others one-offs with
     * data. A quarter of the runs are waiting retries of one-offs, and the others are history, with some failures.
     */
    private static void fill(Connection connection) throws SQLException {
        execute(
                connection,
                "CREATE TABLE numbers (i INT PRIMARY KEY)",
                IntStream.range(0, THOUSAND)
                        .mapToObj(i -> "(" + i + ")")
                        .collect(Collectors.joining(",", "INSERT INTO numbers VALUES ", "")),
                "INSERT INTO rb_schedulers VALUES (1, 'default', 1)",
                "INSERT INTO rb_locks VALUES (1, 0, NULL)");
        String jobs = "INSERT INTO rb_job_details SELECT 1, 'g', CONCAT('job', n), 'note', n, CONCAT('{', " + DATA
                + ", ',\"durable\":true}'), NULL";
        String job = "'g', CONCAT('job', MOD(n, 1000))";
        String paused = "MOD(n, 1000) >= 990";
        String state =
                "'note', CASE WHEN %s THEN 3 ELSE 1 END, '', CASE WHEN %<s THEN CONCAT('job g.job', MOD(n, 1000), ' was paused') END, %d + n, 0, 0, 0, %<d + n, -6"
                        .formatted(paused, START);
        String triggers = INTO_TRIGGERS + """
                SELECT 1, 'g', CONCAT('order-', id), %s, n, 5, %d, 'Z', 0,
                  CASE WHEN MOD(n, 10) = 1 THEN '{"kind":"cron","misfire":1,"cron":"0 0 12 * * ?"}' END,
                  CASE WHEN MOD(n, 10) = 1 THEN '{"jitter":"PT5M"}' ELSE CONCAT('{', %s, '}') END, %s
                """.formatted(job, START, DATA, state);
        String carriers = INTO_TRIGGERS + """
                SELECT 1, 'g', CONCAT('rubidium:0:', id, '-1'), %s, n, 5, %d, 'Z', 0, NULL,
                  CONCAT('{', %s, ',"carried":{"group":"g","name":"failed-', id, '","id":"', %s,
                    '","planned":"2030-01-07T00:00:00Z","attempt":2,"cause":3}}'), %s
                """.formatted(job, START, DATA, scattered("1"), state);
        String history = """
                INSERT INTO rb_history SELECT 1, CASE WHEN MOD(n, 20) = 0 THEN 2 ELSE 1 END, %d + n, 1, n, %s, %s, 'g',
                  CONCAT('done-', id), %1$d, 1, 1, %1$d, %1$d, 'old', 0, CASE WHEN MOD(n, 20) = 0 THEN 'No paper' END,
                  CASE WHEN MOD(n, 20) = 0 THEN CONCAT('{"priority":5,', %s, '}') END
                """.formatted(START, job, scattered("2"), DATA);
        connection.setAutoCommit(false);
        for (int from = 0; from < ROWS; ) {
            int count = from < HEAVY * 4 ? HEAVY_CHUNK : THOUSAND - from % THOUSAND;
            String numbers = " FROM (SELECT %d + i AS n, LPAD(%<d + i, 8, '0') AS id FROM numbers WHERE i < %d) k"
                    .formatted(from, count);
            from += count;
            execute(
                    connection,
                    jobs + numbers + " WHERE n < 1000",
                    triggers + numbers,
                    carriers + numbers + " WHERE MOD(n, 4) = 0",
                    history + numbers + " WHERE MOD(n, 20) NOT IN (1, 5, 9, 13, 17)");
            connection.commit();
        }
    }

    /** An id that is in no order, as real ones are. */
    private static String scattered(String end) {
        return "CONCAT(MOD(n * 2654435761, 4294967296), '-" + end + "')";
    }

    private static int count(Connection connection, String rows) {
        try {
            return (int) number(connection, "SELECT COUNT(*) FROM " + rows);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
