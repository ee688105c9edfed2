package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.cluster.Waits.resultOf;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Commands that meet runs which a node has taken ahead of its workers. */
class ReservedRunTest {
    private static final int TRIGGERS = 600;
    private static final JobKey REPORT = jobKey("report");

    /** The documented second, and time for a busy machine to act on it. */
    private static final Duration BOUND = ofSeconds(3);

    /** What a user does to stop a job. */
    enum Stop {
        PAUSE_JOB(scheduler -> scheduler.pauseJob(REPORT)),
        PAUSE_GROUP(scheduler -> scheduler.pauseTriggers(groupEquals("reports"))),
        PAUSE_AND_INTERRUPT(scheduler -> {
            scheduler.pauseJob(REPORT);
            scheduler.interrupt(REPORT);
        }),
        DELETE(scheduler -> scheduler.deleteJob(REPORT));

        @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
        private final Consumer<Scheduler> action;

        Stop(Consumer<Scheduler> action) {
            this.action = action;
        }
    }

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    private final Latch held = cluster.latch();

    @ParameterizedTest
    @EnumSource
    void onTheirOwnNodeNoneBeginsOnceTheCallHasReturned(Stop stop) {
        TestNode a = takeAheadAndHold(false);
        int begun = cluster.started().size();

        stop.action.accept(a.scheduler);
        held.open();

        assertNoneBeganAfter(begun, stop);
    }

    @ParameterizedTest
    @CsvSource({"PAUSE_JOB, false", "PAUSE_GROUP, true", "PAUSE_AND_INTERRUPT, true", "DELETE, false"})
    void onAnotherNodeTheyAreGivenUpWithinASecond(Stop stop, boolean recoverable) {
        takeAheadAndHold(recoverable);
        int begun = cluster.started().size();
        TestNode b = cluster.node("b");

        stop.action.accept(b.scheduler);
        Instant returned = Instant.now();
        b.start();

        eventually(() -> assertThat(cluster.owed(OwedRun.State.RESERVED)).isEmpty());
        assertThat(Instant.now()).isBefore(returned.plus(BOUND));
        held.open();
        assertNoneBeganAfter(begun, stop);
    }

    @Test
    void oneCanBeSeenAndCancelledAlone() {
        CompletableFuture<String> cancelled = new CompletableFuture<>();
        takeAheadAndHold(false, (scheduler, run) -> scheduler.cancelRun(run.id()) && cancelled.complete(run.id()));
        String id = resultOf(cancelled);

        held.open();

        drain();
        assertThat(cluster.client.history(HistoryQuery.all().ofOccurrence(id)).items())
                .extracting(Run::outcome)
                .containsExactly(Outcome.CANCELLED);
        assertThat(cluster.started())
                .extracting(run -> run.occurrence().id())
                .hasSize(TRIGGERS - 1)
                .doesNotContain(id);
    }

    private void assertNoneBeganAfter(int begun, Stop stop) {
        eventually(() -> assertThat(cluster.owed(OwedRun.State.RESERVED)).isEmpty());
        eventually(() -> assertThat(cluster.client.runningJobs()).isEmpty());
        cluster.runOther();
        assertThat(cluster.started("report")).hasSize(begun);

        cluster.client.resumeAll();
        drain();
        assertThat(cluster.started("report"))
                .extracting(run -> run.occurrence().id())
                .doesNotHaveDuplicates()
                .hasSize(stop == Stop.DELETE ? begun : TRIGGERS);
    }

    private TestNode takeAheadAndHold(boolean recoverable) {
        return takeAheadAndHold(recoverable, (scheduler, run) -> true);
    }

    /** A node with one worker runs quick jobs until it has reserved a run that passes the test. Then its worker stops. */
    private TestNode takeAheadAndHold(boolean recoverable, BiPredicate<Scheduler, OwedRun> test) {
        List<Trigger> due = IntStream.range(0, TRIGGERS)
                .mapToObj(n -> newTrigger().withIdentity("t" + n, "reports").build())
                .toList();
        cluster.client.scheduleJobs(
                Map.of(job("report").storeDurably().requestRecovery(recoverable).build(), due), false);
        TestNode a = cluster.node(settings("a").withWorkers(1));
        AtomicBoolean stopped = new AtomicBoolean();
        cluster.script("report", context -> {
            if (!stopped.get()
                    && context.firingId().sequence() % 20 == 0
                    && firstReserved(a.scheduler)
                            .filter(run -> test.test(a.scheduler, run))
                            .isPresent()) {
                stopped.set(true);
                held.pass();
            }
        });
        a.start();
        held.awaitReached();
        return a;
    }

    private static Optional<OwedRun> firstReserved(Scheduler scheduler) {
        return scheduler.owedRuns(OwedRunQuery.all().limit(TRIGGERS)).items().stream()
                .filter(run -> run.state() == OwedRun.State.RESERVED)
                .findFirst();
    }

    /** One worker alone would take long. */
    private void drain() {
        cluster.node(settings("many").withWorkers(200)).start();
        cluster.awaitDrained();
    }
}
