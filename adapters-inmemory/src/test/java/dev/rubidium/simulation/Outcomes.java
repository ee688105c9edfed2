package dev.rubidium.simulation;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Checks, once the cluster has been left in peace, that everything that was owed has happened. */
record Outcomes(Promises seen, Scheduler scheduler) {

    /** The runs, triggers and undeclared jobs that are still stored. */
    List<Object> leftOver() {
        List<Object> left =
                new ArrayList<>(scheduler.owedRuns(OwedRunQuery.all()).items());
        left.addAll(scheduler.triggers(TriggerQuery.all()).items());
        scheduler.jobs(JobQuery.all()).items().stream()
                .filter(job -> !job.declared())
                .forEach(left::add);
        return left;
    }

    void check() {
        seen.require(leftOver().isEmpty(), () -> "work is stuck: " + leftOver());
        seen.require(
                seen.ledger().owed().isEmpty() && seen.keys().unfired().isEmpty(),
                () -> "work vanished: " + seen.ledger().owed() + seen.keys().unfired());
        checkEverySlot();
        checkSavedData();
        seen.throwIfBroken();
    }

    /** Under IGNORE, every slot either ran or is on record as skipped by a resume or as cancelled. */
    private void checkEverySlot() {
        NavigableSet<Instant> slots = new TreeSet<>();
        for (Run run : seen.ledger().history()) {
            if (run.job().equals(Workload.EVERY_SLOT)
                    && !run.occurrence().trigger().isReserved()) {
                for (long i = 0; i < Math.max(1, run.missed()); i++) {
                    slots.add(run.occurrence().plannedTime().plus(Workload.SLOT.multipliedBy(i)));
                }
            }
        }
        seen.require(
                !slots.isEmpty()
                        && slots.size()
                                == Duration.between(slots.first(), slots.last()).dividedBy(Workload.SLOT) + 1,
                () -> "a slot is missing from " + slots);
    }

    private void checkSavedData() {
        long successes = counted(Outcome.SUCCEEDED);
        long saved =
                scheduler.getJobDetail(Workload.COUNTER).orElseThrow().data().getLong("successes", 0);
        seen.require(
                saved >= successes && saved <= successes + counted(Outcome.CANCELLED) + counted(Outcome.LOST),
                () -> saved + " successes are saved, of " + successes);
    }

    private long counted(Outcome outcome) {
        return seen.ledger().history().stream()
                .filter(run -> run.job().equals(Workload.COUNTER) && run.outcome() == outcome)
                .count();
    }
}
