package dev.rubidium.benchmarks.chaos;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Sets what the callers did against the runs in the ledger. */
final class Expectations {
    /** A run in the ledger, with its entry in the history, which knows its trigger. */
    private record Begun(Ledger.Entry entry, Run verdict) {
        TriggerKey trigger() {
            return verdict.occurrence().trigger();
        }

        @Override
        public String toString() {
            return "run " + entry.firing() + " of trigger " + trigger() + " for "
                    + verdict.occurrence().plannedTime();
        }
    }

    private Expectations() {}

    static Stream<String> damagedData(Evidence evidence) {
        Map<TriggerKey, String> given = evidence.promises().checksums();
        return begun(evidence)
                .filter(run -> !run.entry().checksum().equals(given.getOrDefault(run.trigger(), Ledger.NONE)))
                .map(run -> run + " saw data " + run.entry().checksum() + ", not " + given.get(run.trigger()));
    }

    static Stream<String> ranThoughWithdrawn(Evidence evidence) {
        Set<Evidence.Slot> withdrawn = Set.copyOf(evidence.promises().withdrawn());
        return begun(evidence)
                .filter(run -> withdrawn.contains(Evidence.Slot.of(run.verdict().occurrence())))
                .map(run -> run + " was refused, rolled back or replaced in time");
    }

    /** What was planned before a pause may have been taken ahead, so only later occurrences count. */
    static Stream<String> ranThoughPaused(Evidence evidence) {
        return begun(evidence)
                .filter(run -> Kind.of(run.entry().job()) == Kind.PAUSED)
                .filter(run -> evidence.promises().pauses().stream()
                        .anyMatch(pause ->
                                pause.contains(run.verdict().occurrence().plannedTime())
                                        && pause.contains(run.entry().began())))
                .map(run -> run + " began during a pause");
    }

    /**
     * Under a one-off's key, no attempt may follow or overlap one of a later occurrence. A frozen node may begin a run
     * long after it was recovered, so lost runs do not count.
     */
    static Stream<String> sharedAKey(Evidence evidence) {
        Map<TriggerKey, Ledger.Entry> previous = new HashMap<>();
        Set<String> superseded = new HashSet<>();
        Stream.Builder<String> found = Stream.builder();
        for (Begun run : begun(evidence)
                .filter(each -> Kind.of(each.entry().job()) == Kind.REUSED
                        && each.verdict().outcome() != Outcome.LOST)
                .sorted(Comparator.comparing(each -> each.entry().began()))
                .toList()) {
            Ledger.Entry before = previous.put(run.trigger(), run.entry());
            if (before != null && !before.occurrence().equals(run.entry().occurrence())) {
                superseded.add(before.occurrence());
                boolean overlaps = before.ended() != null
                        && before.ended().isAfter(run.entry().began());
                if (overlaps || superseded.contains(run.entry().occurrence())) {
                    found.add(run + " shared its key with occurrence " + before.occurrence());
                }
            }
        }
        return found.build();
    }

    /** A run that is not in the history breaks another promise. */
    private static Stream<Begun> begun(Evidence evidence) {
        Map<FiringId, Run> verdicts = evidence.verdicts();
        return evidence.ledger().stream()
                .flatMap(entry ->
                        Stream.ofNullable(verdicts.get(entry.firing())).map(verdict -> new Begun(entry, verdict)));
    }
}
