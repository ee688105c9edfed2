package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.execute;
import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static dev.rubidium.adapters.jdbc.Sandbox.trigger;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.rubidium.Scheduler;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.testdb.TcpProxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The store assumes nothing of a session, and leaves an application's as it was. */
class SessionTest {
    private static final Member MEMBER = new Member(1, "node", SETTINGS.lease(), START, START, TYPES, false);

    @ParameterizedTest
    @CsvSource({"MYSQL_8_4, OWN", "MARIADB, OWN", "MYSQL_8_4, HIKARI", "MARIADB, TOMCAT"})
    void checkInsAndMarksCommitWhenTheServersDefaultIsNoAutoCommit(Product product, Pool pool) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Connection observer = box.connect();
            String url = HostileSetting.apply(Set.of(HostileSetting.NO_AUTO_COMMIT), box, product);
            JobStore store = box.open(pool.store(box, url, 2), SETTINGS);
            write(store, changes -> changes.members().insert(MEMBER));

            store.checkIn(1, TYPES, true);
            assertThat(number(observer, "SELECT standby FROM rb_member_check_ins FOR UPDATE NOWAIT"))
                    .isOne();
            store.markStarted(1, 7);
            assertThat(number(observer, "SELECT started_through FROM rb_member_check_ins FOR UPDATE NOWAIT"))
                    .isEqualTo(7);
        }
    }

    @ParameterizedTest
    @CsvSource({"MYSQL_8_4, OWN", "MARIADB, OWN", "MARIADB, HIKARI"})
    void guardsThatAreMeantForPeopleKeepNoJobFromRunning(Product product, Pool pool) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            String url = HostileSetting.apply(Set.of(HostileSetting.GUARDS), box, product);
            Scheduler node = box.node(pool.store(box, url, 3), SETTINGS);
            Map<JobDetail, List<Trigger>> jobs = IntStream.range(0, 30)
                    .boxed()
                    .collect(Collectors.toMap(i -> job("j" + i), i -> List.of(trigger("t" + i, "j" + i))));
            node.scheduleJobs(jobs, false);
            Connection caller = box.connect();
            caller.setAutoCommit(false);
            node.within(caller).scheduleJobs(jobs, true);
            caller.commit();

            node.start();
            box.driver.runDue();

            assertThat(box.fired).hasSize(30);
            assertThat(number(caller, "SELECT @@sql_select_limit")).isOne();
        }
    }

    @ParameterizedTest
    @CsvSource({"MYSQL_8_4, HIKARI", "MYSQL_8_4, TOMCAT", "MARIADB, TOMCAT", "MARIADB, HIKARI_WITHOUT_AUTO_COMMIT"})
    void aSharedPoolGetsEachConnectionBackAtOnceAndAsItWas(Product product, Pool kind) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            String url = HostileSetting.apply(EnumSet.allOf(HostileSetting.class), box, product);
            DataSource pool = kind.dataSource(box, url, 2);
            long before = fingerprint(pool, product);
            JobStore store = box.open(JdbcStore.dataSource(pool), SETTINGS);

            write(store, changes -> changes.members().insert(MEMBER));
            assertThat(lent(pool)).as("the check-in's connection").isOne();
            assertThat(fingerprint(pool, product)).isEqualTo(before);
            store.read(StoreReader::now);
            assertThat(fingerprint(pool, product)).isEqualTo(before);
            store.close();
            assertThat(lent(pool)).isZero();
            try (Connection other = pool.getConnection()) {
                assertThat(fingerprint(other, product)).isEqualTo(before);
                assertThat(fingerprint(pool, product)).isEqualTo(before);
            }
        }
    }

    private static int lent(DataSource pool) {
        return pool instanceof HikariDataSource hikari
                ? hikari.getHikariPoolMXBean().getActiveConnections()
                : ((org.apache.tomcat.jdbc.pool.DataSource) pool).getActive();
    }

    private static long fingerprint(DataSource pool, Product product) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return fingerprint(connection, product);
        }
    }

    private static long fingerprint(Connection connection, Product product) throws SQLException {
        String variables = "@@autocommit, @@completion_type, @@sql_select_limit, @@sql_safe_updates, @@sql_big_selects,"
                + " @@sql_mode, @@unique_checks, @@wait_timeout, @@net_read_timeout, @@innodb_lock_wait_timeout, "
                + (product == Product.MARIADB
                        ? "@@tx_isolation, @@innodb_snapshot_isolation"
                        : "@@transaction_isolation");
        return number(
                connection,
                "SELECT CRC32(CONCAT_WS(',', %s, %s, %d))"
                        .formatted(variables, connection.getAutoCommit(), connection.getNetworkTimeout()));
    }

    @Test
    void aTransactionThatThePoolsLastUserAbandonedIsNotCommitted() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MARIADB)) {
            DataSource pool = Pool.TOMCAT.dataSource(box, box.url, 2);
            JobStore store = box.open(JdbcStore.dataSource(pool), SETTINGS);
            store.read(StoreReader::now);
            box.execute("CREATE TABLE orders (id INT PRIMARY KEY)");
            try (Connection careless = pool.getConnection()) {
                careless.setAutoCommit(false);
                execute(careless, "INSERT INTO orders VALUES (1)");
            }

            write(store, changes -> changes.members().insert(MEMBER));

            assertThat(number(box.connect(), "SELECT COUNT(*) FROM orders")).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HIKARI", "TOMCAT", "XA"})
    void aSharedPoolGetsBackOnlySoundConnections(Pool kind) throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            TcpProxy proxy = box.proxy();
            DataSource pool = kind.dataSource(box, proxy.url(), 2);
            JobStore store = box.open(JdbcStore.dataSource(pool), SETTINGS);
            store.read(StoreReader::now);

            box.execute("RENAME TABLE rb_calendar_rules TO elsewhere");
            assertThatThrownBy(() -> store.read(StoreReader::calendarNames)).isInstanceOf(StoreException.class);
            assertLendsASoundConnection(pool);

            assertThatThrownBy(() -> store.read(reader -> {
                        proxy.cut();
                        return reader.now();
                    }))
                    .isInstanceOf(StoreException.class);
            assertLendsASoundConnection(pool);
        }
    }

    private static void assertLendsASoundConnection(DataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            assertThat(number(connection, "SELECT 1")).isOne();
        }
    }

    @Test
    void behindAProxyTheServersVersionCountsAndOnlyAMigrationTakesANamedLock() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            TcpProxy proxy = box.proxy();
            proxy.announceVersion("8.0.11");
            assertThat(box.closing(DriverManager.getConnection(proxy.url()))
                            .getMetaData()
                            .getDatabaseProductVersion())
                    .isEqualTo("8.0.11");
            JdbcStore behind = JdbcStore.url(proxy.url());

            assertThat(proxy.statementsDuring(() -> box.open(behind, SETTINGS).read(StoreReader::now)))
                    .anyMatch(sql -> sql.contains("GET_LOCK"));
            assertThat(proxy.statementsDuring(
                            () -> box.open(behind, SETTINGS.withName("another")).read(StoreReader::now)))
                    .anyMatch(sql -> sql.contains("INSERT INTO rb_schedulers"))
                    .noneMatch(sql -> sql.contains("GET_LOCK"));
        }
    }

    @ParameterizedTest
    @CsvSource({"OWN, 2, 1", "HIKARI, 6, 3", "HIKARI_WITHOUT_AUTO_COMMIT, 6, 7"})
    void settingASessionUpTakesFewRoundTrips(Pool pool, int perTransaction, int perRead) throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            TcpProxy proxy = box.proxy();
            // With a larger pool, the set-up of its other connections would mingle with these statements.
            JobStore store = box.open(
                    pool == Pool.OWN ? JdbcStore.url(proxy.url()).withPoolSize(1) : pool.store(box, proxy.url(), 2),
                    SETTINGS);

            store.transact(StoreTransaction::now);
            assertThat(proxy.statementsDuring(() -> store.transact(StoreTransaction::now)))
                    .hasSize(perTransaction);
            store.read(StoreReader::now);
            assertThat(proxy.statementsDuring(() -> store.read(StoreReader::now)))
                    .hasSize(perRead);
        }
    }

    @Test
    void theStoresOwnUnusedConnectionsOutliveTheDeadlineForASilentClient() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MARIADB)) {
            JobStore store =
                    box.open(JdbcStore.url(box.url).withPoolSize(1), SETTINGS.withLease(Duration.ofSeconds(2)));
            store.read(StoreReader::now);
            Connection observer = box.connect();
            String session =
                    "SELECT SUM(id) FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()";
            long first = number(observer, session);

            assertThat(first).isPositive();
            await().during(Duration.ofSeconds(3)).until(() -> number(observer, session) == first);
        }
    }
}
