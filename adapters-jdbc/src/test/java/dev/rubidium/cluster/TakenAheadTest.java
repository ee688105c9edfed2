package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Firings that a node has taken ahead of its workers, and not begun. */
class TakenAheadTest {
    private static final int TRIGGERS = 2000;
    private static final JobDetail REPORT = job("report").storeDurably().build();
    private static final Instant FAR_AHEAD = Instant.parse("2100-01-01T00:00:00Z");

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    private final Latch held = cluster.latch();
    private final List<Trigger> due = triggers(Instant.now());

    @Test
    void aCrashLosesOneOrdinaryRunPerWorkerHoweverManyWereTakenAhead() {
        cluster.client.scheduleJobs(Map.of(REPORT, due), false);
        takeAheadAndHold().die();
        cluster.node("b").start();

        cluster.awaitDrained();
        assertThat(cluster.outcomes("report"))
                .hasSize(TRIGGERS)
                .filteredOn(Outcome.LOST::equals)
                .hasSize(2);
        assertThat(cluster.started())
                .extracting(run -> run.occurrence().id())
                .doesNotHaveDuplicates()
                .hasSize(TRIGGERS);
    }

    @Test
    void oneDoesNotComeBackOnceItsTriggerIsUnscheduled() {
        cluster.client.scheduleJobs(Map.of(REPORT, due), false);
        takeAheadAndHold().die();
        int begun = cluster.started().size();

        cluster.client.unscheduleJobs(due.stream().map(Trigger::key).toList());
        recoverAndFinish();

        assertThat(cluster.started()).hasSize(begun);
    }

    @Test
    void oneDoesNotComeBackOnceItsTriggerIsMovedToAnotherTime() {
        cluster.client.scheduleJobs(Map.of(REPORT, due), false);
        takeAheadAndHold().die();
        int begun = cluster.started().size();

        cluster.client.scheduleJobs(Map.of(REPORT, triggers(FAR_AHEAD)), true);
        recoverAndFinish();

        assertThat(cluster.started()).hasSize(begun);
    }

    @Test
    void oneStillRunsAfterItsRepeatingTriggerIsReplaced() {
        List<Trigger> repeating = due.stream()
                .map(old -> newTrigger()
                        .withIdentity(old.key())
                        .withSchedule(every(ofDays(1)))
                        .build())
                .toList();
        cluster.client.scheduleJobs(Map.of(REPORT, repeating), false);
        takeAheadAndHold().die();
        int begun = cluster.started().size();
        long taken = begun - 2 + query("SELECT COUNT(*) FROM rb_first_claims");
        assertThat(taken).isGreaterThan(begun);

        List<Trigger> daily = due.stream()
                .map(old -> newTrigger()
                        .withIdentity(old.key())
                        .withSchedule(Schedules.cron("0 0 12 * * ?"))
                        .startAt(FAR_AHEAD)
                        .build())
                .toList();
        cluster.client.scheduleJobs(Map.of(REPORT, daily), true);
        recoverAndFinish();

        assertThat(cluster.started()).hasSize((int) taken);
    }

    @Test
    void oneStillRunsAfterADeclarationHasDroppedItsTrigger() {
        cluster.client.declare(Map.of(REPORT, due));
        takeAheadAndHold().die();
        long taken = query("SELECT SUM(times_fired) FROM rb_job_triggers WHERE declared = 1");
        assertThat(cluster.started()).hasSizeLessThan((int) taken);

        cluster.client.declare(REPORT);
        recoverAndFinish();

        cluster.awaitDrained();
        assertThat(cluster.started()).hasSize((int) taken);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theyAreNeitherListedNorCancelledAsRunsOfTheirJob(boolean recoverable) {
        JobDetail job =
                job("report").storeDurably().requestRecovery(recoverable).build();
        cluster.client.scheduleJobs(Map.of(job, due), false);
        TestNode a = takeAheadAndHold();

        assertThat(a.scheduler.runningJobs()).hasSize(2);
        eventually(() -> assertThat(cluster.client.runningJobs()).hasSizeGreaterThanOrEqualTo(2));
        assertThat(cluster.client.health().runningJobs()).isEqualTo(2);
        assertThat(cluster.client.interrupt(job.key())).isTrue();
        cluster.script("report", context -> {});

        cluster.awaitDrained();
        assertThat(cluster.outcomes("report"))
                .hasSize(TRIGGERS)
                .filteredOn(Outcome.CANCELLED::equals)
                .hasSize(2);
    }

    @Test
    void oneThatCannotBeHandedBackHoldsUpNoOtherJob() throws SQLException {
        cluster.client.scheduleJobs(Map.of(REPORT, due), false);
        try (Connection caller = cluster.database.connect()) {
            caller.setAutoCommit(false);
            takeAheadAndHold();
            cluster.client
                    .within(caller)
                    .unscheduleJobs(due.stream().map(Trigger::key).toList());
            cluster.awaitStoreTime(cluster.client.now().plusMillis(1500));
            cluster.script("report", context -> {});
            held.open();

            cluster.client.scheduleJobs(
                    Map.of(
                            job("other").build(),
                            IntStream.range(0, 300)
                                    .mapToObj(i -> newTrigger().build())
                                    .toList()),
                    false);

            eventually(() -> assertThat(cluster.history("other")).hasSize(300));
            caller.rollback();
        }
        cluster.node(TestCluster.settings("b").withWorkers(200)).start();
        cluster.awaitDrained();
        assertThat(cluster.outcomes("report")).hasSize(TRIGGERS).containsOnly(Outcome.SUCCEEDED);
    }

    private static List<Trigger> triggers(Instant at) {
        return IntStream.range(0, TRIGGERS)
                .mapToObj(i -> newTrigger().withIdentity("t" + i).startAt(at).build())
                .toList();
    }

    /** A node with two workers runs quick jobs until it has taken many ahead, and then both workers stop. */
    private TestNode takeAheadAndHold() {
        AtomicInteger holding = new AtomicInteger();
        cluster.script("report", context -> {
            long own = context.firingId().sequence();
            if (context.nodeName().equals("a")
                    && (holding.get() > 0
                            || (own % 50 == 0 && query("SELECT MAX(firing) FROM rb_first_claims") > own + 20))) {
                holding.incrementAndGet();
                held.pass();
            }
        });
        TestNode a = cluster.node(TestCluster.settings("a").withWorkers(2).withLease(TestCluster.SHORT_LEASE))
                .start();
        eventually(() -> assertThat(holding).hasValue(2));
        eventually(() ->
                assertThat(cluster.history("report")).hasSize(cluster.started().size() - 2));
        return a;
    }

    private void recoverAndFinish() {
        cluster.node("b").start();
        eventually(() -> assertThat(query("""
                        SELECT (SELECT COUNT(*) FROM rb_first_claims)
                          + (SELECT COUNT(*) FROM rb_runs)""")).isZero());
    }

    /** The API does not show what is taken ahead. */
    private long query(String sql) {
        try (Connection connection = cluster.database.connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
