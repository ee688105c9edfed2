package dev.rubidium.benchmarks.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final int NEVER = -1;

    private final Promises promises = new Promises();
    private Evidence evidence = evidenceOfSchedulesThatLast(0);
    private String checksum = Ledger.NONE;
    private long firings;

    @Test
    void anOrdinaryOccurrenceMayNotRunAgainEvenIfItWasLost() {
        run(Kind.ORDINARY, first(0), 0, NEVER, Outcome.LOST, 5);
        assertBroken();
        run(Kind.ORDINARY, first(0), 6, 7, Outcome.SUCCEEDED, 7);
        assertBroken(Check.AT_MOST_ONCE);
    }

    @Test
    void aRecoverableOccurrenceMustRunAgainAfterItWasLostAndOnlyThen() {
        run(Kind.RECOVERABLE, first(0), 0, NEVER, Outcome.LOST, 5);
        assertBroken(Check.NOTHING_LOST);
        run(Kind.RECOVERABLE, first(0).recovered(), 6, 7, Outcome.SUCCEEDED, 7);
        assertBroken();
        run(Kind.RECOVERABLE, first(0).recovered(), 8, 9, Outcome.SUCCEEDED, 9);
        assertBroken(Check.AT_MOST_ONCE);
    }

    @Test
    void aRunMayNotBeRecordedAgainAfterItWasLost() {
        FiringId late = run(Kind.ORDINARY, first(0), 0, 9, Outcome.LOST, 5);
        assertBroken();
        record(late, Kind.ORDINARY, first(0), Outcome.SUCCEEDED, 9);
        assertBroken(Check.ONE_RESULT);
    }

    @Test
    void aPromisedOccurrenceMayBeSkippedOnlyOnOverlap() {
        promises.owed().add(Evidence.Slot.of(first(0)));
        assertBroken(Check.NOTHING_LOST);
        record(nextFiring(), Kind.ORDINARY, first(0), Outcome.MISSED, 1);
        assertBroken(Check.NOTHING_LOST);
        record(nextFiring(), Kind.SKIPS_ON_OVERLAP, first(0), Outcome.MISSED, 1);
        assertBroken();
    }

    @Test
    void aPromisedOccurrenceMayBeCancelledOnlyOnRequest() {
        promises.owed().add(Evidence.Slot.of(first(0)));
        FiringId cancelled = run(Kind.SLOW_RECOVERABLE, first(0), 0, 1, Outcome.CANCELLED, 1);
        assertBroken(Check.NOTHING_LOST);
        promises.cancelled().add(cancelled);
        assertBroken();
    }

    @Test
    void aNonConcurrentJobMayOverlapOnlyARunOfARecoveredNode() {
        run(Kind.NON_CONCURRENT, first(0), 0, 20, Outcome.LOST, 5);
        run(Kind.NON_CONCURRENT, first(1), 6, 9, Outcome.SUCCEEDED, 9);
        assertBroken();
        run(Kind.NON_CONCURRENT, first(2), 3, 4, Outcome.SUCCEEDED, 4);
        assertBroken(Check.NO_OVERLAP);
    }

    @Test
    void aLimitOfThreeAllowsNoFourthRun() {
        IntStream.range(0, 3).forEach(n -> run(Kind.LIMITED, first(n), n, 9, Outcome.SUCCEEDED, 9));
        assertBroken();
        run(Kind.LIMITED, first(3), 8, 10, Outcome.SUCCEEDED, 10);
        assertBroken(Check.WITHIN_LIMIT);
    }

    @Test
    void aRunThatWasCutOffMustBeInTheHistoryAsLost() {
        run(Kind.ORDINARY, first(0), 0, NEVER, Outcome.FAILED, 5);
        assertBroken(Check.CUT_OFFS_REPORTED);
        evidence.history().clear();
        assertBroken(Check.CUT_OFFS_REPORTED);
    }

    @Test
    void aSuccessInTheHistoryMustBeInTheLedger() {
        record(nextFiring(), Kind.ORDINARY, first(0), Outcome.SUCCEEDED, 1);
        assertBroken(Check.CUT_OFFS_REPORTED);
    }

    @Test
    void aFailureMustBeRetriedToItsLastAttemptAndThenFollowedUp() {
        run(Kind.FLAKY_ORDINARY, first(0), 0, 1, Outcome.FAILED, 1);
        assertBroken(Check.RETRIES_KEPT);
        run(Kind.FLAKY_ORDINARY, first(0).retried(), 2, 3, Outcome.TIMED_OUT, 3);
        assertBroken(Check.RETRIES_KEPT);
        run(Kind.FLAKY_ORDINARY, first(0).retried().retried(), 4, 5, Outcome.FAILED, 5);
        followUp(Kind.AFTER_SUCCESS, first(0));
        assertBroken(Check.FOLLOW_UPS_KEPT);
        followUp(Kind.AFTER_FAILURE, first(0));
        assertBroken();
    }

    @Test
    void aSuccessMustBeFollowedUp() {
        run(Kind.FLAKY_RECOVERABLE, first(0), 0, 1, Outcome.SUCCEEDED, 1);
        assertBroken(Check.FOLLOW_UPS_KEPT);
        followUp(Kind.AFTER_SUCCESS, first(0));
        assertBroken();
    }

    @Test
    void whateverIsLeftInTheStoreIsStuckAndIsPrinted() {
        evidence.leftOver().add("trigger t is BLOCKED");
        assertBroken(Check.NOTHING_STUCK);

        ChaosOptions options = new ChaosOptions(Duration.ofMinutes(1), Duration.ofSeconds(3), Duration.ofSeconds(6), 1);
        ChaosReport report = ChaosReport.of(options, List.of(), evidence);
        assertThat(report.violationCount()).isOne();
        assertThat(report.render()).contains("trigger t is BLOCKED");
    }

    @Test
    void aKilledNodesWorkHasResumedWhenTheLastOfItHasBegunAgain() {
        for (int n = 0; n < 2; n++) {
            run(Kind.SLOW_RECOVERABLE, first(n), 0, NEVER, Outcome.LOST, 4);
            run(Kind.SLOW_RECOVERABLE, first(n).recovered(), 5 + n, 9, Outcome.SUCCEEDED, 9);
        }
        assertThat(new Kill("a", at(1)).resumedAfter(evidence)).contains(Duration.ofSeconds(5));
        assertThat(new Kill("b", at(1)).resumedAfter(evidence)).isEmpty();
    }

    @Test
    void aRunMustSeeTheDataThatItsOneOffWasGiven() {
        checksum = Payloads.checksum(Payloads.of(Payloads.LONGEST, new Random(1)));
        promises.checksums().put(first(0).trigger(), checksum);
        run(Kind.WITH_DATA, first(0), 0, 1, Outcome.SUCCEEDED, 1);
        assertBroken();
        checksum = Payloads.checksum(Payloads.of(Payloads.LONGEST, new Random(2)));
        run(Kind.WITH_DATA, first(1), 1, 2, Outcome.SUCCEEDED, 2);
        assertBroken(Check.DATA_INTACT);
    }

    @Test
    void whatWasRolledBackMayNotRun() {
        promises.withdrawn().add(Evidence.Slot.of(first(0)));
        run(Kind.LIMITED, first(1), 1, 2, Outcome.SUCCEEDED, 2);
        assertBroken();
        run(Kind.LIMITED, first(0), 3, 4, Outcome.SUCCEEDED, 4);
        assertBroken(Check.WITHDRAWALS_KEPT);
    }

    @Test
    void aOneOffMayNotBeRetriedAfterAnotherHasRunUnderItsKey() {
        run(Kind.REUSED, first(0), 0, 1, Outcome.FAILED, 1);
        run(Kind.REUSED, first(2), 2, 3, Outcome.SUCCEEDED, 3);
        assertBroken();
        run(Kind.REUSED, first(0).retried(), 4, 5, Outcome.SUCCEEDED, 5);
        assertBroken(Check.KEYS_HELD);
    }

    @Test
    void twoOneOffsMayNotRunTogetherUnderOneKey() {
        run(Kind.REUSED, first(0), 0, 5, Outcome.SUCCEEDED, 5);
        run(Kind.REUSED, first(2), 2, 3, Outcome.SUCCEEDED, 3);
        assertBroken(Check.KEYS_HELD);
    }

    @Test
    void whatComesDueDuringAPauseMayBeginOnlyAfterIt() {
        promises.pauses().add(new Span(at(1), at(9)));
        run(Kind.PAUSED, first(0), 2, 3, Outcome.SUCCEEDED, 3);
        run(Kind.PAUSED, first(4), 10, 11, Outcome.SUCCEEDED, 11);
        assertBroken();
        run(Kind.PAUSED, first(5), 5, 6, Outcome.SUCCEEDED, 6);
        assertBroken(Check.PAUSES_HELD);
    }

    @Test
    void aNodeMayNotRunOutOfMemory() {
        evidence.outOfMemory().add("see a1.log");
        assertBroken(Check.WITHIN_HEAP);
    }

    @Test
    void theSteadyJobMayBeLateByASecondAndOneRunAndNoMore() {
        steadyJobIsSilentFor(3);
        assertBroken();
        steadyJobIsSilentFor(4);
        assertBroken(Check.KEEPS_FIRING);
    }

    @Test
    void theSteadyJobMustFireUntilItsScheduleEnds() {
        evidence = evidenceOfSchedulesThatLast(10);
        run(Kind.STEADY, first(1), 1, 1, Outcome.SUCCEEDED, 1);
        assertBroken(Check.KEEPS_FIRING);
    }

    @Test
    void anOutageOfTheDatabaseExcusesItsOwnLengthAndOneSecond() {
        steadyJobIsSilentFor(14, episode(Fault.KILL_DATABASE, "a", 2, 12));
        assertBroken();
        steadyJobIsSilentFor(
                15, episode(Fault.KILL_DATABASE, "a", 2, 12), episode(Fault.READ_ONLY_DATABASE, "a", 3, 9));
        assertBroken(Check.KEEPS_FIRING);
    }

    @Test
    void aKilledNodeExcusesOneOccurrenceAndAFrozenOneALeaseMore() {
        steadyJobIsSilentFor(4, episode(Fault.KILL, "a", 2, 20));
        assertBroken();
        steadyJobIsSilentFor(5, episode(Fault.KILL, "a", 2, 20));
        assertBroken(Check.KEEPS_FIRING);
        steadyJobIsSilentFor(7, episode(Fault.FREEZE, "a", 2, 20));
        assertBroken();
        steadyJobIsSilentFor(8, episode(Fault.FREEZE, "a", 2, 20));
        assertBroken(Check.KEEPS_FIRING);
    }

    @Test
    void theSteadyJobIsExcusedOnlyWhileEveryNodeIsDown() {
        Timeline.Episode a = episode(Fault.REFUSE, "a", 2, 20);
        Timeline.Episode b = episode(Fault.KILL, "b", 2, 20);
        steadyJobIsSilentFor(20, a, b, episode(Fault.STOP, "c", 2, 20));
        assertBroken();
        steadyJobIsSilentFor(20, a, b, episode(Fault.STOP, "c", 2, 8));
        assertBroken(Check.KEEPS_FIRING);
    }

    /** It fires in the first second, and next after so many more. The lease is three seconds. */
    private void steadyJobIsSilentFor(int seconds, Timeline.Episode... episodes) {
        evidence = evidenceOfSchedulesThatLast(seconds + 2, episodes);
        for (int second : new int[] {1, 1 + seconds}) {
            run(Kind.STEADY, first(second), second, second, Outcome.SUCCEEDED, second);
        }
    }

    private static Timeline.Episode episode(Fault fault, String host, int from, int until) {
        return new Timeline.Episode(fault, host, new Span(at(from), at(until)));
    }

    private Evidence evidenceOfSchedulesThatLast(int seconds, Timeline.Episode... episodes) {
        Timeline timeline = new Timeline(new Span(START, at(seconds)), Duration.ofSeconds(3), List.of(episodes));
        return new Evidence(
                promises, timeline, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    private void assertBroken(Check... checks) {
        assertThat(Check.values())
                .filteredOn(check -> !check.violations(evidence).isEmpty())
                .containsExactly(checks);
    }

    private FiringId run(Kind kind, Occurrence occurrence, int began, int ended, Outcome outcome, int recorded) {
        FiringId firing = nextFiring();
        evidence.ledger()
                .add(new Ledger.Entry(
                        firing,
                        kind.key(0),
                        occurrence.id(),
                        occurrence.attempt(),
                        Ledger.NONE,
                        checksum,
                        at(began),
                        ended == NEVER ? null : at(ended),
                        ended != NEVER && outcome != Outcome.FAILED));
        record(firing, kind, occurrence, outcome, recorded);
        return firing;
    }

    private void followUp(Kind kind, Occurrence cause) {
        FiringId firing = nextFiring();
        Occurrence own = cause.followedBy(kind.key(0));
        evidence.ledger()
                .add(new Ledger.Entry(firing, kind.key(0), own.id(), 1, cause.id(), Ledger.NONE, at(50), at(51), true));
        record(firing, kind, own, Outcome.SUCCEEDED, 51);
    }

    private void record(FiringId firing, Kind kind, Occurrence occurrence, Outcome outcome, int second) {
        evidence.history()
                .add(new Run(
                        new RunId(outcome, at(second), firing),
                        kind.key(0),
                        occurrence,
                        START,
                        START,
                        "a",
                        null,
                        0,
                        null,
                        null));
    }

    private FiringId nextFiring() {
        return new FiringId(1, ++firings);
    }

    private static Occurrence first(int plannedSecond) {
        return Occurrence.of(TriggerKey.triggerKey("t"), 1, at(plannedSecond), Occurrence.Cause.SCHEDULE);
    }

    private static Instant at(int second) {
        return START.plusSeconds(second);
    }
}
