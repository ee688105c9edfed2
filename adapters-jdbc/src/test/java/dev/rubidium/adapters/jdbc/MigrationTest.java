package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.execute;
import static dev.rubidium.adapters.jdbc.Sandbox.inBackground;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static dev.rubidium.adapters.jdbc.Version1Fixture.EVERY_KIND;
import static dev.rubidium.adapters.jdbc.Version1Fixture.dump;
import static dev.rubidium.adapters.jdbc.Version1Fixture.load;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rubidium.SchedulerSettings;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.testdb.Flavour;
import dev.rubidium.testdb.TcpProxy;
import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who may migrate from version 1 and when, and what becomes of those who meet the migration. */
class MigrationTest {
    private static final String CHECK_IN = "UPDATE rb_check_ins SET checked_in_at = checked_in_at + 1";

    @OnEveryDatabase
    void aNodeThatChecksInIsNamedAndNothingChanges(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            load(box, product, EVERY_KIND);
            Version1Fixture.edit(
                    box,
                    "UPDATE rb_scheduler_state SET scheduler = 2, lease = 40000 WHERE node_name = 'standby'",
                    "UPDATE rb_check_ins SET scheduler = 2 WHERE standby = 1");
            Connection oldNode = box.connect();
            List<String> tables = Version1Fixture.tables(oldNode);

            CompletableFuture<Boolean> migration = inBackground(store(box)::migrate);
            await().until(() -> {
                execute(oldNode, CHECK_IN);
                return migration.isDone();
            });

            assertThatThrownBy(migration::join)
                    .hasMessageContainingAll("node standby of scheduler other", "Stop every 0.1.0 node");
            assertThat(Version1Fixture.tables(oldNode)).isEqualTo(tables);
            assertThat(number(oldNode, "SELECT MAX(version) FROM rb_schema_versions"))
                    .isEqualTo(1);
        }
    }

    @Test
    void aNodeThatWasJustKilledIsWaitedOutUnlessItsLeaseIsLong() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            load(box, Product.H2, EVERY_KIND);
            Version1Fixture.edit(box, "UPDATE rb_scheduler_state SET lease = 316000");
            assertThatThrownBy(store(box)::migrate).hasMessageContaining("run out in 300 s");

            Version1Fixture.edit(box, "UPDATE rb_scheduler_state SET lease = 16200");

            assertThat(store(box).migrate()).isTrue();
        }
    }

    @OnEveryDatabase
    void whatAnOldNodeCommitsLateIsCarriedAndAfterThatItCannotWrite(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            load(box, product, EVERY_KIND);
            Connection observer = box.connect();
            Connection frozen = box.connect();
            List<String> oldTables = Version1Fixture.tables(observer);
            frozen.setAutoCommit(false);
            execute(frozen, "INSERT INTO rb_limits VALUES (1, 'Llate', 7)");

            CompletableFuture<Boolean> migration = inBackground(store(box)::migrate);
            await().until(() -> number(observer, "SELECT MAX(version) FROM rb_schema_versions") == 2);
            await().during(Duration.ofMillis(700)).until(() -> !migration.isDone());
            frozen.commit();
            migration.join();

            assertThat(number(observer, "SELECT max_runs FROM rb_run_limits ORDER BY max_runs DESC"))
                    .isEqualTo(7);
            oldTables.retainAll(Version1Fixture.tables(observer));
            assertThat(oldTables)
                    .map(name -> name.toLowerCase(Locale.ROOT))
                    .containsExactlyInAnyOrder("rb_schema_versions", "rb_schedulers", "rb_activity");
            assertThatThrownBy(() -> execute(frozen, CHECK_IN)).isInstanceOf(SQLException.class);
        }
    }

    @OnEveryDatabase
    void nodesThatStartTogetherAllGetTheMigratedDatabase(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            load(box, product, EVERY_KIND);

            List<CompletableFuture<List<String>>> nodes = IntStream.range(0, 4)
                    .mapToObj(i -> inBackground(() -> box.open().read(reader -> reader.calendarNames())))
                    .toList();

            assertThat(nodes).allSatisfy(node -> assertThat(node.join()).hasSize(7));
        }
    }

    @Test
    void aMigrationWhoseCommitGetsNoAnswerGoesOnOverANewConnection() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MARIADB)) {
            load(box, Product.MARIADB, EVERY_KIND);
            TcpProxy proxy = box.proxy();
            CompletableFuture<Void> dropped = proxy.dropNextCommitReply(sql -> sql.contains("INTO rb_runs"));

            JdbcStore.url(proxy.url()).withTime(box.clock).migrate();

            assertThat(dropped).isDone();
            assertThat(number(box.connect(), "SELECT COUNT(*) FROM rb_runs")).isEqualTo(14);
        }
    }

    /** With this lease a statement has 7 s for its answer, and a thread twice that to wait for another's opening. */
    @Test
    void noDeadlineEndsAMigrationOrTheWaitForIt() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MARIADB)) {
            load(box, Product.MARIADB, EVERY_KIND);
            Connection slow = box.connect();
            slow.setAutoCommit(false);
            execute(slow, "DELETE FROM rb_history WHERE outcome = 7");
            SchedulerSettings hasty = SETTINGS.withLease(Duration.ofSeconds(2));
            JobStore one = box.open(JdbcStore.url(box.url), hasty);
            JobStore other = box.open(JdbcStore.url(box.url), hasty);

            List<CompletableFuture<List<String>>> calls = Stream.of(one, one, other)
                    .map(store -> inBackground(() -> store.read(reader -> reader.calendarNames())))
                    .toList();
            await().during(Duration.ofSeconds(15))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> calls.stream().noneMatch(CompletableFuture::isDone));
            slow.commit();

            assertThat(calls).allSatisfy(call -> assertThat(call.join()).hasSize(7));
        }
    }

    @OnEveryDatabase
    void verifyingNamesTheCommandAndWorksOnceThatHasRun(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            load(box, product, EVERY_KIND);
            JdbcStore verifying = store(box).withSchemaMode(SchemaMode.VERIFY);
            JobStore store = box.open(verifying, SETTINGS);
            assertThatThrownBy(() -> store.read(reader -> reader.now()))
                    .hasMessageContainingAll("schema version 1", "rubidium migrate");
            Version1Fixture.edit(box, "INSERT INTO rb_schema_versions VALUES (2)");
            assertThatThrownBy(() -> store.read(reader -> reader.now()))
                    .hasMessageContainingAll("unfinished migration", "rubidium migrate");

            assertThat(verifying.migrate()).isTrue();

            assertThat(verifying.migrate()).isFalse();
            assertThat(store.<List<String>>read(reader -> reader.calendarNames()))
                    .hasSize(7);
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = Flavour.class,
            names = {"MYSQL_8_4", "MARIADB"})
    void anAccountThatCouldNotFinishDoesNotBegin(Flavour flavour) throws SQLException {
        try (TestDatabase database = TestDatabases.fresh(flavour);
                Connection owner = database.connect()) {
            load(owner, Product.valueOf(flavour.name()), EVERY_KIND);
            execute(owner, "UPDATE rb_check_ins SET checked_in_at = 0");
            List<String> before = dump(owner);
            String on = " ON " + database.name() + ".* ";
            database.server()
                    .execute(
                            "CREATE USER upgrader IDENTIFIED BY 'upgrader-secret'",
                            "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, INDEX, ALTER, DROP" + on + "TO upgrader");
            JdbcStore store = JdbcStore.url(
                            "jdbc:mysql://127.0.0.1:" + database.server().port() + "/" + database.name())
                    .withCredentials("upgrader", "upgrader-secret");
            try {
                for (String privilege : List.of("CREATE", "INDEX", "ALTER", "DROP")) {
                    database.server().execute("REVOKE " + privilege + on + "FROM upgrader");
                    assertThatThrownBy(store::migrate)
                            .as(privilege)
                            .hasMessageContaining("CREATE, INDEX, ALTER and DROP");
                    assertThat(dump(owner)).isEqualTo(before);
                    database.server().execute("GRANT " + privilege + on + "TO upgrader");
                }
                assertThat(store.migrate()).isTrue();
            } finally {
                database.server().execute("DROP USER upgrader");
            }
        }
    }

    @OnEveryDatabase
    void unreadableRowsAreCarriedWithTheirBytes(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            load(box, product, EVERY_KIND);
            Version1Fixture.edit(
                    box,
                    "UPDATE rb_job_details SET definition = '{job' WHERE job_name = 'vetoed'",
                    "UPDATE rb_triggers SET definition = '{trigger' WHERE trigger_name = 'once'",
                    "UPDATE rb_triggers SET schedule = '{schedule' WHERE trigger_name = 'cron'",
                    "UPDATE rb_triggers SET job_name = '' WHERE trigger_name = 'paused'",
                    "UPDATE rb_triggers SET definition = '{carrier' WHERE job_name = 'failing'",
                    "UPDATE rb_fired_triggers SET trigger_data = '{firing' WHERE firing = 6",
                    "UPDATE rb_history SET run_input = '{input' WHERE outcome = 4",
                    "UPDATE rb_history SET outcome = 99, detail = '{outcome' WHERE outcome = 5",
                    "UPDATE rb_calendars SET definition = '{calendar' WHERE calendar_name = 'annual'");

            JobStore store = box.open();

            Set<TriggerKey> triggers =
                    Set.of(triggerKey("once", "kinds"), triggerKey("cron", "kinds"), triggerKey("paused", "later"));
            Set<String> runs = Set.of("4310d01ff05dedbd-1b8f9abdc00", "38ddaa6c6880dadc-1b8f9acc660");
            store.read(reader -> {
                assertThat(reader.wholeJobs(Set.of(jobKey("vetoed"))).values())
                        .singleElement()
                        .matches(job -> job.defect() != null);
                assertThat(reader.wholeTriggers(triggers).values()).hasSize(3).allMatch(row -> row.defect() != null);
                assertThat(reader.wholeRuns(runs).values()).hasSize(2).allMatch(run -> run.defect() != null);
                return reader;
            });
            assertThat(String.join("\n", dump(box.connect())))
                    .contains("{job", "{trigger", "{schedule", "Every option", "{carrier", "{firing")
                    .contains("{input", "{outcome", "{calendar");
        }
    }

    private static JdbcStore store(Sandbox box) {
        return JdbcStore.url(box.url).withTime(box.clock);
    }
}
