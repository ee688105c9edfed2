package dev.rubidium.cluster;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.rubidium.JobBuilder;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerListener;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.inspect.HealthCheck;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.trigger.Trigger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever keeps work from starting or ending is named by health, and holds up nothing else. */
class StallTest {
    @AutoClose
    private final TestCluster cluster = new TestCluster();

    @Test
    void listenersThatBlockStopNoJobAndShowInHealth() {
        TestNode node = cluster.node("a");
        Latch inMisfire = cluster.latch();
        Latch inRecord = cluster.latch();
        Queue<Run> recorded = new ConcurrentLinkedQueue<>();
        class OfMisfires implements TriggerListener {
            @Override
            public void triggerMisfired(Trigger trigger, long skipped) {
                block(inMisfire);
            }
        }
        class OfRuns implements SchedulerListener {
            @Override
            public void runRecorded(Run run) {
                block(inRecord);
                recorded.add(run);
            }
        }
        node.scheduler.listenerManager().addTriggerListener(new OfMisfires());
        node.scheduler.listenerManager().addSchedulerListener(new OfRuns());
        cluster.client.scheduleJob(
                job("late").build(),
                newTrigger().withMisfireThreshold(ofMillis(100)).build());
        cluster.awaitStoreTime(cluster.client.now().plusMillis(100));
        node.start();
        inMisfire.awaitReached();
        inRecord.awaitReached();

        cluster.client.scheduleJobs(
                Map.of(
                        job("alone").concurrent(false).build(),
                        Stream.generate(() -> newTrigger().build()).limit(5).toList()),
                false);

        cluster.awaitDrained();
        assertThat(cluster.outcomes("alone")).hasSize(5).containsOnly(Outcome.SUCCEEDED);
        awaitProblem(node.scheduler, "OfMisfires has been stuck");
        awaitProblem(node.scheduler, "OfRuns has been stuck");
        inMisfire.open();
        inRecord.open();
        eventually(() -> assertThat(recorded).hasSize(6));
        awaitHealthy(node.scheduler);
    }

    @Test
    void healthNamesAMissingNodeAndThenBusyWorkers() {
        Latch running = cluster.hold("long", "a");
        dueLongAgo(job("long"), "first", "second");
        awaitProblem(cluster.client, "first has been due", "no node is running");

        TestNode node = cluster.node(settings("a").withWorkers(1)).start();

        awaitProblem(node.scheduler, "second has been due", "workers");
        awaitProblem(cluster.client, "second has been due", "workers");
        running.open();
        awaitHealthy(node.scheduler);
    }

    @Test
    void healthNamesAJobTypeThatNoNodeKnows() {
        dueLongAgo(newJob("novel").withIdentity("new"), "first");

        awaitProblem(cluster.node("a").start().scheduler, "first has been due", "job type novel");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void healthNamesTheLimitOrTheRunThatWorkHasWaitedForUntilItMisfires(boolean named) {
        cluster.client.setLimit("one", 1);
        Latch running = cluster.hold("long", "a");
        dueLongAgo(named ? job("long").limitedBy("one") : job("long").concurrent(false), "first", "second");
        TestNode node =
                cluster.node(settings("a").withMisfireThreshold(ofSeconds(1))).start();

        awaitProblem(node.scheduler, "second has been due", named ? "limit one" : "on node a");
        running.open();
        awaitHealthy(node.scheduler);
    }

    @Test
    void healthNamesAnOpenTransactionThatHoldsADueTrigger() throws SQLException {
        dueLongAgo(job("report"), "first");
        TestNode node = cluster.node("a");
        try (Connection caller = cluster.database.connect()) {
            caller.setAutoCommit(false);
            cluster.client.within(caller).unscheduleJob(triggerKey("first"));
            node.start();

            cluster.runOther();
            awaitProblem(node.scheduler, "first has been due", "open transaction");
            caller.rollback();
        }
        cluster.awaitDrained();
        awaitHealthy(node.scheduler);
    }

    @Test
    void healthNamesAnOpenTransactionThatHoldsTheEndOfARun() throws SQLException {
        Latch running = cluster.hold("report", "a");
        dueLongAgo(job("report"), "first");
        TestNode node = cluster.node("a").start();
        running.awaitReached();
        try (Connection caller = cluster.database.connect()) {
            caller.setAutoCommit(false);
            cluster.client.within(caller).unscheduleJob(triggerKey("first"));
            running.open();

            cluster.runOther();
            awaitProblem(node.scheduler, "cannot store the end of a run of job DEFAULT.report", "open transaction");
            caller.commit();
        }
        eventually(() -> assertThat(cluster.outcomes("report")).containsExactly(Outcome.SUCCEEDED));
        awaitHealthy(node.scheduler);
    }

    @Test
    void pausedWorkIsNoProblemAndHidesNone() {
        cluster.client.addJob(job("paused").storeDurably().build(), false);
        past().scheduleJob(newTrigger().forJob(jobKey("paused")).build());
        past().triggerJob(jobKey("paused"));
        cluster.client.pauseJobs(groupEquals(jobKey("paused").group()));
        cluster.hold("long", "a");
        TestNode node = cluster.node(settings("a").withWorkers(1));
        cluster.client.scheduleJob(
                job("long").withIdentity("long", "other").storeDurably().build(),
                newTrigger().build());
        node.start();
        eventually(() -> assertThat(cluster.started("long")).hasSize(1));
        past().triggerJob(jobKey("paused"));
        awaitHealthy(node.scheduler);

        past().triggerJob(jobKey("long", "other"));

        awaitProblem(node.scheduler, "of job other.long has been due", "workers");
    }

    @Test
    void aRunWhoseSavedDataTheServerCannotTakeFailsWithTheCauseAndFreesItsJob() {
        cluster.database.server().execute("SET GLOBAL max_allowed_packet = " + (1 << 19));
        try {
            cluster.script(
                    "hoard",
                    context -> context.jobData()
                            .put("text", "x".repeat((int) context.mergedData().getLong("size"))));
            cluster.client.addJob(
                    job("hoard")
                            .storeDurably()
                            .concurrent(false)
                            .persistData(true)
                            .withRetries(RetryPolicy.fixed(3, ofMillis(1)))
                            .build(),
                    false);
            TestNode node = cluster.node("a").start();

            cluster.client.triggerJob(jobKey("hoard"), new JobDataMap().put("size", 900_000));
            cluster.runOther();
            cluster.awaitDrained();
            cluster.client.triggerJob(jobKey("hoard"), new JobDataMap().put("size", 3));
            cluster.awaitDrained();

            assertThat(cluster.outcomes("hoard")).containsExactly(Outcome.SUCCEEDED, Outcome.FAILED);
            assertThat(cluster.history("hoard").get(1).detail())
                    .contains("data could not be saved", "max_allowed_packet");
            assertThat(cluster.client
                            .getJobDetail(jobKey("hoard"))
                            .orElseThrow()
                            .data()
                            .getString("text"))
                    .isEqualTo("xxx");
            awaitHealthy(node.scheduler);
        } finally {
            cluster.database.server().execute("SET GLOBAL max_allowed_packet = DEFAULT");
        }
    }

    /** Adds one-offs, in this order, that have been due for longer than health lets pass. */
    private void dueLongAgo(JobBuilder job, String... triggers) {
        past().scheduleJobs(
                        Map.of(
                                job.build(),
                                Stream.of(triggers)
                                        .map(name ->
                                                newTrigger().withIdentity(name).build())
                                        .toList()),
                        false);
    }

    /** A client whose store's clock is behind, which spares the tests the wait for health's patience. */
    private Scheduler past() {
        TimeSource behind = new ShiftedTime(HealthCheck.PATIENCE.negated());
        return cluster.node(
                        settings("past"),
                        JdbcStore.url(cluster.database.url()).withPoolSize(2).withTime(behind))
                .scheduler;
    }

    private static void awaitProblem(Scheduler scheduler, String... words) {
        eventually(() -> assertThat(scheduler.health().problems())
                .anySatisfy(problem -> assertThat(problem).contains(words)));
    }

    private static void awaitHealthy(Scheduler scheduler) {
        eventually(() -> assertThat(scheduler.health().problems()).isEmpty());
    }

    private static void block(Latch latch) {
        try {
            latch.pass();
        } catch (InterruptedException e) {
            fail("The listener was interrupted", e);
        }
    }
}
