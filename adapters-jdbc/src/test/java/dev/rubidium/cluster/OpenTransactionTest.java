package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.JobBuilder;
import dev.rubidium.ResumePolicy;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application's transaction that has added a trigger to the job "charge", and stays open throughout each test. */
class OpenTransactionTest {
    private static final JobKey CHARGE = jobKey("charge");
    private static final Instant FAR_AHEAD = Instant.parse("2100-01-01T00:00:00Z");

    private final TestCluster cluster = new TestCluster();
    private final TestNode node = cluster.node(TestCluster.settings("a").withWorkers(200));
    private Connection caller;

    @AfterEach
    void endTransactionAndCluster() throws SQLException {
        try (cluster) {
            caller.close();
        }
        assertThat(node.errors).isEmpty();
    }

    @Test
    void runsOfItsJobThatFailGiveUpTheirPlacesUnderALimit() throws SQLException {
        cluster.client.setLimit("two", 2);
        failFirstAttempts();
        open(job("charge").storeDurably().limitedBy("two").withRetries(RetryPolicy.fixed(2, ofHours(1))));
        cluster.client.scheduleJobs(oneOffs(2), false);
        node.start();
        eventually(() -> assertThat(cluster.outcomes("charge")).containsExactly(Outcome.FAILED, Outcome.FAILED));

        cluster.runNow(job("neighbour").limitedBy("two"));

        eventually(() -> assertThat(cluster.outcomes("neighbour")).containsExactly(Outcome.SUCCEEDED));
        assertThat(node.scheduler.health().problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void moreOneOffsOfItsNonDurableJobThanANodeCanHoldAllRunAndTheJobStaysOnlyForACommit(boolean commit)
            throws SQLException {
        int count = commit ? 10 : 5000;
        cluster.client.scheduleJobs(Map.of(job("charge").build(), oneOffs(count)), false);
        begin();
        node.start();

        cluster.awaitDrained();
        assertThat(cluster.count(Outcome.SUCCEEDED)).isEqualTo(count);
        cluster.runOther();

        if (commit) {
            caller.commit();
            cluster.client.triggerJob(CHARGE);
            eventually(() -> assertThat(cluster.outcomes("charge")).hasSize(count + 1));
            assertThat(cluster.client.checkExists(CHARGE)).isTrue();
        } else {
            caller.rollback();
            eventually(() -> assertThat(cluster.client.checkExists(CHARGE)).isFalse());
        }
    }

    @Test
    void aRetryItsSavedDataAndItsFollowUpAreStoredAndOtherCallersGoOn() throws SQLException {
        failFirstAttempts();
        cluster.client.addJob(job("invoice").storeDurably().onSuccessRun(CHARGE).build(), false);
        open(job("charge")
                .storeDurably()
                .concurrent(false)
                .persistData(true)
                .withRetries(RetryPolicy.fixed(2, ofMillis(1))));
        node.start();

        cluster.client.triggerJob(jobKey("invoice"));
        cluster.awaitDrained();
        scheduleInAnotherTransaction();
        cluster.awaitDrained();

        assertThat(cluster.outcomes("charge"))
                .containsExactly(Outcome.SUCCEEDED, Outcome.FAILED, Outcome.SUCCEEDED, Outcome.FAILED);
        assertThat(cluster.client.getJobDetail(CHARGE).orElseThrow().data().getLong("runs"))
                .isEqualTo(2);
    }

    @Test
    void noPauseWaitsForItAndEachHoldsWhatItCommitsLater() throws SQLException {
        open(job("charge").storeDurably());
        Trigger due = newTrigger().withIdentity("due", "billing").forJob(CHARGE).build();
        cluster.client.within(caller).scheduleJob(due);
        node.start();

        cluster.client.pauseAll();
        cluster.client.pauseJobs(groupEquals(CHARGE.group()));
        cluster.client.pauseJob(CHARGE);
        cluster.client.resumeAll(ResumePolicy.FROM_NOW);
        cluster.client.pauseTriggers(groupEquals("billing"));
        caller.commit();

        cluster.runOther();
        assertThat(cluster.started("charge")).isEmpty();
        cluster.client.resumeTriggers(groupEquals("billing"));
        eventually(() -> assertThat(cluster.outcomes("charge")).containsExactly(Outcome.SUCCEEDED));
    }

    @Test
    void aNodeThatStartsDeclaresItsJobAgainAndRunsIt() throws SQLException {
        JobDetail charge = job("charge").concurrent(false).build();
        Trigger daily = newTrigger()
                .withIdentity("daily")
                .withSchedule(every(ofDays(1)))
                .build();
        cluster.client.declare(charge, daily);
        begin();

        node.scheduler.declare(Map.of(
                charge,
                List.of(daily),
                job("new").build(),
                List.of(newTrigger().withIdentity("new").build())));
        node.start();

        eventually(() -> assertThat(cluster.outcomes("charge")).containsExactly(Outcome.SUCCEEDED));
        eventually(() -> assertThat(cluster.outcomes("new")).containsExactly(Outcome.SUCCEEDED));
    }

    @Test
    void aDeadNodesRunOfItsJobIsRecovered() throws SQLException {
        Latch running = cluster.hold("charge", "doomed");
        cluster.runNow(job("charge").concurrent(false).requestRecovery());
        begin();
        TestNode doomed = cluster.node("doomed", TestCluster.SHORT_LEASE).start();
        running.awaitReached();

        doomed.die();
        node.start();

        cluster.awaitDrained();
        assertThat(cluster.outcomes("charge")).containsExactly(Outcome.SUCCEEDED, Outcome.LOST);
        assertThat(cluster.client.nodes()).extracting(Member::name).containsExactly("a");
    }

    @Test
    void ofADeadNodesRunsOnlyTheOneThatItHasUnscheduledWaitsForIt() throws SQLException {
        cluster.hold("charge", "doomed");
        open(job("charge").storeDurably().requestRecovery());
        List<Trigger> due = oneOffs(2);
        cluster.client.scheduleJobs(due, false);
        TestNode doomed = cluster.node("doomed", TestCluster.SHORT_LEASE).start();
        eventually(() -> assertThat(cluster.started()).hasSize(2));
        cluster.client.within(caller).unscheduleJob(due.get(0).key());

        doomed.die();
        node.start();

        eventually(() -> assertThat(cluster.outcomes("charge")).containsExactly(Outcome.SUCCEEDED, Outcome.LOST));
        cluster.runOther();
        caller.rollback();
        cluster.awaitDrained();
        assertThat(cluster.count(Outcome.SUCCEEDED)).isEqualTo(3);
        eventually(() ->
                assertThat(cluster.client.nodes()).extracting(Member::name).containsExactly("a"));
    }

    @Test
    void aDeploymentChangesTheDataAndScheduleOfItsJob() throws SQLException {
        Queue<Long> rates = new ConcurrentLinkedQueue<>();
        cluster.script("charge", context -> rates.add(context.mergedData().getLong("rate")));
        JobBuilder charge = job("charge").concurrent(false);
        cluster.client.declare(
                charge.usingJobData("rate", 1).build(),
                newTrigger().withIdentity("old").startAt(FAR_AHEAD).build());
        begin();

        node.scheduler.declare(
                charge.usingJobData("rate", 2).build(),
                newTrigger().withIdentity("new").build());
        node.start();
        eventually(() -> assertThat(rates).containsExactly(2L));
        cluster.client.addJob(charge.usingJobData("rate", 3).build(), true);
        scheduleInAnotherTransaction();

        eventually(() -> assertThat(rates).containsExactly(2L, 3L));
    }

    private void open(JobBuilder charge) throws SQLException {
        cluster.client.addJob(charge.build(), false);
        begin();
    }

    private void begin() throws SQLException {
        caller = cluster.database.connect();
        caller.setAutoCommit(false);
        cluster.client
                .within(caller)
                .scheduleJob(newTrigger().forJob(CHARGE).startAt(FAR_AHEAD).build());
    }

    private void scheduleInAnotherTransaction() throws SQLException {
        try (Connection other = cluster.database.connect()) {
            other.setAutoCommit(false);
            cluster.client.within(other).scheduleJob(oneOffs(1).get(0));
            other.commit();
        }
    }

    private void failFirstAttempts() {
        cluster.script("charge", context -> {
            context.jobData().put("runs", context.jobData().getLong("runs", 0) + 1);
            if (context.attempt() == 1) {
                throw new IllegalStateException("first attempt");
            }
        });
    }

    private static List<Trigger> oneOffs(int count) {
        return Stream.generate(() -> newTrigger().forJob(CHARGE).build())
                .limit(count)
                .toList();
    }
}
