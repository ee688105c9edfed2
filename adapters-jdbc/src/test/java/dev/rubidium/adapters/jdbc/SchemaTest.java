package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.execute;
import static dev.rubidium.adapters.jdbc.Sandbox.inBackground;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.SchedulerException;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.testdb.Flavour;
import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaTest {
    @OnEveryDatabase
    void nodesThatStartTogetherOnAnEmptyDatabaseAllGetTheirScheduler(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Phaser together = new Phaser(6);
            List<CompletableFuture<JobStore>> nodes = IntStream.range(0, 6)
                    .mapToObj(i -> inBackground(() -> {
                        JobStore store = box.open(JdbcStore.url(box.url), SETTINGS.withName("scheduler" + i % 2));
                        together.arriveAndAwaitAdvance();
                        write(store, changes -> changes.triggers().insert(row("t" + i)));
                        return store;
                    }))
                    .toList();
            nodes.forEach(CompletableFuture::join);

            List<StoredTrigger> even =
                    nodes.get(0).join().read(reader -> reader.upcoming(Set.of(), Set.of(), Set.of(), 9));
            assertThat(even).containsExactly(row("t0"), row("t2"), row("t4"));
            assertThat(number(box.connect(), "SELECT COUNT(*) FROM rb_schedulers"))
                    .isEqualTo(2);
        }
    }

    @OnEveryDatabase
    void aHalfCreatedSchemaIsRefusedWhenVerifyingAndFinishedWhenMigrating(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            String ddl = ddl(product);
            box.execute(statements(ddl.substring(0, ddl.indexOf("CREATE INDEX rb_job_triggers_queue"))));

            assertThatThrownBy(() -> use(verifying(box)))
                    .isInstanceOf(SchedulerException.class)
                    .hasMessageContainingAll("no complete", "VERIFY");
            use(box.open());
        }
    }

    @OnEveryDatabase
    void verifyingCreatesNoTableAndWorksOnceTheDdlIsApplied(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            JobStore store = verifying(box);
            assertThatThrownBy(() -> use(store)).hasMessageContaining("JdbcStore.ddl");
            assertThatThrownBy(() -> box.execute("SELECT * FROM rb_schema_versions"))
                    .isInstanceOf(SQLException.class);

            box.execute(statements(ddl(product)));

            use(store);
        }
    }

    @OnEveryDatabase
    void aNewerSchemaIsRefused(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            use(box.open());
            box.execute("INSERT INTO rb_schema_versions VALUES (3)");

            assertThatThrownBy(() -> use(box.open())).hasMessageContainingAll("version 3", "Upgrade Rubidium");
        }
    }

    @Test
    void anAccountWithTheFourDataPrivilegesCanDoEverythingInVerifyMode() throws SQLException {
        try (TestDatabase database = TestDatabases.fresh(Flavour.MYSQL_8_4);
                Connection owner = database.connect()) {
            execute(owner, statements(JdbcStore.ddl(Dialect.MYSQL)));
            database.server()
                    .execute(
                            "CREATE USER plain IDENTIFIED BY 'plain-secret'",
                            "GRANT SELECT, INSERT, UPDATE, DELETE ON " + database.name() + ".* TO plain");
            JdbcStore plain = JdbcStore.url(
                            "jdbc:mysql://127.0.0.1:" + database.server().port() + "/" + database.name())
                    .withCredentials("plain", "plain-secret")
                    .withSchemaMode(SchemaMode.VERIFY);
            try (JobStore store = plain.create(SETTINGS)) {
                use(store);
                write(store, changes -> changes.triggers().update(row("t").paused("test")));
                write(store, changes -> changes.triggers().delete(row("t").key()));
                assertThat(store.checkIn(1, TYPES, false).now())
                        .isBetween(Instant.now().minusSeconds(60), Instant.now());
                assertThat(number(owner, "SELECT COUNT(*) FROM rb_job_triggers"))
                        .isZero();
            } finally {
                database.server().execute("DROP USER plain");
            }
        }
    }

    private static JobStore verifying(Sandbox box) {
        return box.open(JdbcStore.url(box.url).withSchemaMode(SchemaMode.VERIFY), SETTINGS);
    }

    private static void use(JobStore store) {
        write(store, changes -> changes.triggers().insert(row("t")));
        List<StoredTrigger> due = store.transact(transaction -> transaction.lockDueTriggers(TYPES, null, START, 5));
        assertThat(due).containsExactly(row("t"));
    }

    private static String ddl(Product product) {
        return JdbcStore.ddl(product == Product.MYSQL_8_4 ? Dialect.MYSQL : Dialect.valueOf(product.name()));
    }

    private static String[] statements(String ddl) {
        return Stream.of(ddl.split(";\n")).filter(sql -> !sql.isBlank()).toArray(String[]::new);
    }
}
