package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.trigger;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.testdb.TcpProxy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatementCountTest {
    @Test
    void firingOneTriggerAndFiringFiveHundredTakeTheSameStatements() throws SQLException {
        List<String> one = transactionsThatFire(1);
        List<String> many = transactionsThatFire(500);

        assertThat(many).isEqualTo(one).hasSize(2);
        assertThat(one.get(0)).isEqualTo("SELECT SELECT SELECT SELECT SELECT UPDATE INSERT COMMIT");
        assertThat(one.get(1)).isEqualTo("SELECT SELECT SELECT DELETE DELETE INSERT COMMIT");
    }

    /** The verbs of each transaction that writes claims: the acquisition, and then the completion. */
    private static List<String> transactionsThatFire(int triggers) throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            TcpProxy proxy = box.proxy();
            // With a larger pool, the set-up of its other connections would mingle with these statements.
            Scheduler node = box.node(JdbcStore.url(proxy.url()).withPoolSize(1), SETTINGS.withWorkers(500));
            node.addJob(job("job"), false);
            node.scheduleJobs(
                    IntStream.range(0, triggers)
                            .mapToObj(i -> trigger("t" + i, "job"))
                            .toList(),
                    false);
            node.start();

            List<String> statements = proxy.statementsDuring(box.driver::runDue);

            assertThat(box.fired).hasSize(triggers);
            List<String> transactions = new ArrayList<>();
            List<String> open = new ArrayList<>();
            for (String sql : statements) {
                if (sql.contains("FROM rb_members WHERE")) {
                    open.clear();
                }
                if (!sql.startsWith("SET")) {
                    open.add(sql);
                }
                if (sql.equalsIgnoreCase("commit") && open.toString().contains("rb_first_claims")) {
                    transactions.add(open.stream().map(StatementCountTest::verb).collect(Collectors.joining(" ")));
                    open.clear();
                }
            }
            return transactions;
        }
    }

    private static String verb(String sql) {
        return sql.replaceFirst("(?s) .*", "").toUpperCase(Locale.ROOT);
    }

    @Test
    void aPollOfAnIdleStoreIsOneStatement() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            TcpProxy proxy = box.proxy();
            JobStore store = box.open(JdbcStore.url(proxy.url()).withPoolSize(1), SETTINGS);

            await().untilAsserted(() -> assertThat(
                            proxy.statementsDuring(() -> store.read(reader -> reader.nextDue(TYPES))))
                    .hasSize(1));
        }
    }

    @Test
    void largeRowsAreSplitSoThatNoStatementExceedsTheServersPacket() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MARIADB)) {
            JobStore store = box.open();
            List<StoredJob> jobs = IntStream.range(0, 12)
                    .mapToObj(i ->
                            StoredJob.of(job("j" + i).withData(new JobDataMap().put("text", "x".repeat(900_000))), i))
                    .toList();

            write(store, changes -> jobs.forEach(changes.jobs()::insert));

            Set<JobKey> keys = jobs.stream().map(StoredJob::key).collect(Collectors.toSet());
            assertThat(jobs.equals(store.read(reader -> reader.wholeJobs(keys)).values().stream()
                            .sorted(Comparator.comparing(StoredJob::incarnation))
                            .toList()))
                    .isTrue();
        }
    }
}
