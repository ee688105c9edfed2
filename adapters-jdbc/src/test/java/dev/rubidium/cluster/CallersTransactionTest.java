package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.schedule.Schedules.every;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallersTransactionTest {
    @AutoClose
    private final TestCluster cluster = new TestCluster();

    @ParameterizedTest
    @CsvSource({"true, 5", "false, 1"})
    void anOrderAndItsReminderBothExistOrNeitherWhileOtherJobsKeepFiring(boolean commit, int heldSeconds)
            throws SQLException {
        JobDetail remind = job("remind").storeDurably().build();
        cluster.client.addJob(remind, false);
        TestNode node = cluster.node("a").start();

        try (Connection connection = cluster.database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders (id INT PRIMARY KEY)");
            connection.setAutoCommit(false);
            statement.execute("INSERT INTO orders VALUES (7)");
            node.scheduler
                    .within(connection)
                    .scheduleJob(
                            newTrigger().withIdentity("order-7").forJob(remind).build());
            node.scheduler
                    .within(connection)
                    .scheduleJob(
                            job("thank").concurrent(false).build(), newTrigger().build());

            // Its neighbours: the same job, with a key beside the reminder's, and another job.
            cluster.client.scheduleJob(
                    newTrigger().withIdentity("order-6").forJob(remind).build());
            cluster.client.scheduleJob(
                    job("tick").concurrent(false).build(),
                    newTrigger()
                            .withSchedule(every(Duration.ofMillis(250)).withRepeatCount(4 * heldSeconds))
                            .build());
            cluster.awaitDrained();
            assertThat(cluster.started("tick")).hasSize(4 * heldSeconds + 1);
            assertThat(cluster.started("remind")).hasSize(1);

            if (commit) {
                connection.commit();
            } else {
                connection.rollback();
            }

            cluster.awaitDrained();
            try (ResultSet orders = statement.executeQuery("SELECT id FROM orders")) {
                assertThat(orders.next()).isEqualTo(commit);
            }
            assertThat(cluster.started("remind")).hasSize(commit ? 2 : 1);
            assertThat(cluster.started("thank")).hasSize(commit ? 1 : 0);
            assertThat(node.errors).isEmpty();
        }
    }

    @Test
    void anOpenTransactionDelaysNeitherARetryNorAnotherJobUnderItsLimit() throws SQLException {
        cluster.client.setLimit("tenant", 2);
        JobDetail remind = job("remind")
                .storeDurably()
                .limitedBy("tenant")
                .withRetries(RetryPolicy.fixed(2, Duration.ofMillis(1)))
                .build();
        cluster.client.addJob(remind, false);
        cluster.script("remind", context -> {
            if (context.attempt() == 1) {
                throw new IllegalStateException("first attempt");
            }
        });
        cluster.node("a").start();

        try (Connection connection = cluster.database.connect()) {
            connection.setAutoCommit(false);
            cluster.client
                    .within(connection)
                    .scheduleJob(newTrigger().forJob(remind).build());
            cluster.client.triggerJob(remind.key());
            eventually(() -> assertThat(cluster.started("remind")).hasSize(2));

            cluster.client.scheduleJob(
                    job("tick").limitedBy("tenant").build(),
                    newTrigger()
                            .withSchedule(every(Duration.ofMillis(20)).withRepeatCount(49))
                            .build());
            eventually(() -> assertThat(cluster.outcomes("tick")).hasSize(50));
            connection.rollback();
        }

        cluster.awaitDrained();
        assertThat(cluster.outcomes("remind")).containsExactly(Outcome.SUCCEEDED, Outcome.FAILED);
    }
}
