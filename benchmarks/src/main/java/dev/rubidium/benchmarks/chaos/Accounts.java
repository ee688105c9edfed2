package dev.rubidium.benchmarks.chaos;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.rubidium.benchmarks.chaos.Evidence.Attempt;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets the promises, the ledger and the history against each other. */
final class Accounts {
    private Accounts() {}

    /** A recoverable run that is on record as lost may be run again; no other may. */
    static Stream<String> ranTwice(Evidence evidence) {
        Set<FiringId> excused = evidence.history(Outcome.LOST)
                .filter(run -> Kind.of(run.job()).isRecoverable())
                .map(run -> run.id().firing())
                .collect(toSet());
        return repeated(evidence.ledger().stream()
                        .filter(run -> !excused.contains(run.firing()))
                        .map(Attempt::of))
                .map(attempt -> attempt + " ran more than once");
    }

    static Stream<String> recordedTwice(Evidence evidence) {
        return repeated(evidence.history().stream().map(run -> run.id().firing()))
                .map(firing -> "run " + firing + " has more than one entry in the history");
    }

    static Stream<String> neverRan(Evidence evidence) {
        Set<Evidence.Slot> accounted = evidence.history().stream()
                .filter(run -> switch (run.outcome()) {
                    case MISSED -> Kind.of(run.job()) == Kind.SKIPS_ON_OVERLAP;
                    case CANCELLED ->
                        evidence.promises().cancelled().contains(run.id().firing());
                    case VETOED -> false;
                    default -> true;
                })
                .map(run -> Evidence.Slot.of(run.occurrence()))
                .collect(toSet());
        return evidence.promises().owed().stream()
                .filter(slot -> !accounted.contains(slot))
                .map(slot -> "trigger " + slot.trigger() + " has no run for " + slot.plannedTime());
    }

    static Stream<String> neverRecovered(Evidence evidence) {
        Set<Attempt> settled = evidence.history(Outcome.SUCCEEDED, Outcome.FAILED, Outcome.TIMED_OUT, Outcome.CANCELLED)
                .map(Attempt::of)
                .collect(toSet());
        return evidence.history(Outcome.LOST)
                .filter(run -> Kind.of(run.job()).isRecoverable())
                .map(Attempt::of)
                .filter(attempt -> !settled.contains(attempt))
                .map(attempt -> attempt + " was cut off and never run to its end");
    }

    /** Every run in the ledger is in the history, as lost if it never ended; and every success there is a real one. */
    static Stream<String> misreported(Evidence evidence) {
        Map<FiringId, Run> verdicts = evidence.verdicts();
        Stream<String> unreported = evidence.ledger().stream()
                .filter(run -> {
                    Run verdict = verdicts.get(run.firing());
                    return verdict == null
                            || (run.ended() == null
                                    && verdict.outcome() != Outcome.LOST
                                    && !evidence.promises().cancelled().contains(run.firing()));
                })
                .map(run -> "run " + run.firing() + " of " + run.job()
                        + (run.ended() == null
                                ? " was cut off and is not reported as lost"
                                : " is not in the history"));
        Set<FiringId> succeeded = evidence.ledger().stream()
                .filter(Ledger.Entry::succeeded)
                .map(Ledger.Entry::firing)
                .collect(toSet());
        Stream<String> invented = evidence.history(Outcome.SUCCEEDED)
                .filter(run -> !succeeded.contains(run.id().firing()))
                .map(run -> Attempt.of(run) + " is reported as a success that the ledger lacks");
        return Stream.concat(unreported, invented);
    }

    static Stream<String> neverRetried(Evidence evidence) {
        Set<Attempt> made = evidence.history().stream().map(Attempt::of).collect(toSet());
        return evidence.history().stream()
                .filter(run -> Kind.of(run.job()).keepsItsRetries() && isRetried(run))
                .map(Attempt::of)
                .filter(attempt -> !made.contains(attempt.next()))
                .map(attempt -> attempt + " failed and was not retried");
    }

    static Stream<String> neverFollowedUp(Evidence evidence) {
        Map<Kind, Set<String>> followed = evidence.ledger().stream()
                .filter(Ledger.Entry::succeeded)
                .collect(groupingBy(run -> Kind.of(run.job()), Collectors.mapping(Ledger.Entry::follows, toSet())));
        return evidence.history(Outcome.SUCCEEDED, Outcome.FAILED, Outcome.TIMED_OUT, Outcome.LOST)
                .filter(run -> Kind.of(run.job()).hasSequels() && !isRetried(run))
                .filter(run ->
                        run.outcome() != Outcome.LOST || !Kind.of(run.job()).isRecoverable())
                .filter(run -> !followed.getOrDefault(
                                run.outcome() == Outcome.SUCCEEDED ? Kind.AFTER_SUCCESS : Kind.AFTER_FAILURE, Set.of())
                        .contains(run.occurrence().id()))
                .map(run -> Attempt.of(run) + " ended as " + run.outcome() + " and had no follow-up");
    }

    private static boolean isRetried(Run run) {
        return (run.outcome() == Outcome.FAILED || run.outcome() == Outcome.TIMED_OUT)
                && run.occurrence().attempt() < Kind.ATTEMPTS;
    }

    private static <T> Stream<T> repeated(Stream<T> items) {
        return items.collect(groupingBy(item -> item, Collectors.counting())).entrySet().stream()
                .filter(counted -> counted.getValue() > 1)
                .map(Map.Entry::getKey);
    }
}
