package dev.rubidium.benchmarks.chaos;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that the checks look at.
 *
 * @param ledger what the jobs say that they did
 * @param history what the scheduler says
 * @param leftOver what was still in the store once nothing moved any more
 * @param outOfMemory the nodes whose heap was too small
 */
record Evidence(
        Promises promises,
        Timeline timeline,
        List<Ledger.Entry> ledger,
        List<Run> history,
        List<String> leftOver,
        List<String> outOfMemory) {

    /** One time of one trigger. */
    record Slot(TriggerKey trigger, Instant plannedTime) {
        static Slot of(Occurrence occurrence) {
            return new Slot(occurrence.trigger(), occurrence.plannedTime());
        }
    }

    /** One attempt at one occurrence. Only recovery may run it more than once. */
    record Attempt(JobKey job, String occurrence, int number) {
        static Attempt of(Run run) {
            return new Attempt(
                    run.job(), run.occurrence().id(), run.occurrence().attempt());
        }

        static Attempt of(Ledger.Entry run) {
            return new Attempt(run.job(), run.occurrence(), run.attempt());
        }

        Attempt next() {
            return new Attempt(job, occurrence, number + 1);
        }

        @Override
        public String toString() {
            return "attempt " + number + " at occurrence " + occurrence + " of " + job;
        }
    }

    /** The history by firing. If a firing has several entries, this is the earliest. */
    Map<FiringId, Run> verdicts() {
        return history.stream()
                .collect(Collectors.toMap(
                        run -> run.id().firing(), run -> run, BinaryOperator.minBy(Comparator.comparing(Run::id))));
    }

    Stream<Run> history(Outcome... outcomes) {
        Set<Outcome> wanted = Set.of(outcomes);
        return history.stream().filter(run -> wanted.contains(run.outcome()));
    }
}
