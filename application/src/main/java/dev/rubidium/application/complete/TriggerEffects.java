package dev.rubidium.application.complete;

import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.decision.TriggerMoves;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Brings locked triggers up to date with the ends of their runs, and removes those that are spent. */
final class TriggerEffects {
    private final UnitOfWork work;
    private final Map<TriggerKey, StoredTrigger> triggers;
    private final Instant now;

    TriggerEffects(UnitOfWork work, Map<TriggerKey, StoredTrigger> triggers, Instant now) {
        this.work = work;
        this.triggers = triggers;
        this.now = now;
    }

    /** Tries the further locks that an end needs, and says whether it has them all. */
    boolean lockFor(RunEnd end) {
        if (!stopsAll(end)) {
            return true;
        }
        Set<JobKey> job = Set.of(end.run().jobKey());
        AtomicBoolean busy = new AtomicBoolean();
        work.forEachPage(
                new TriggerSelection.OfJobs(job),
                Pages.SIZE,
                keys -> busy.compareAndSet(
                        false,
                        !work.tx()
                                .lockTriggers(Set.copyOf(keys), LockMode.TRY)
                                .busy()
                                .isEmpty()));
        work.forEachPage(
                new RunSelection.OfJobs(job),
                ids -> busy.compareAndSet(
                        false,
                        !work.tx()
                                .lockRuns(Set.copyOf(ids), LockMode.TRY)
                                .busy()
                                .isEmpty()));
        return !busy.get();
    }

    /**
     * Undoes the firings of the runs that are handed back untried, where the trigger has not moved on, and returns their
     * ids. It is then as if no node had taken them.
     */
    Set<String> takeBackFirings(List<RunEnd> ends) {
        List<StoredRun> untried = ends.stream()
                .filter(end -> end.ending().entry() == null
                        && end.next().again() != null
                        && triggers.containsKey(end.run().triggerKey()))
                .map(RunEnd::run)
                .sorted(Comparator.comparing((StoredRun run) -> run.occurrence().plannedTime())
                        .reversed())
                .toList();
        Set<String> ids = new HashSet<>();
        Map<String, Calendar> calendars = work.calendarsOf(
                untried.stream().map(this::triggerOf).filter(Objects::nonNull).toList());
        for (StoredRun run : untried) {
            StoredTrigger trigger = triggerOf(run);
            if (trigger != null) {
                TriggerMoves.beforeFiring(trigger, run, calendars, now).ifPresent(earlier -> {
                    work.changes().triggers().update(earlier);
                    triggers.put(earlier.key(), earlier);
                    ids.add(run.id());
                });
            }
        }
        return ids;
    }

    /** Call it after the runs have been written. */
    void apply(List<RunEnd> ends, Set<String> takenBack) {
        Map<TriggerKey, Instant> mayBeIdle = new LinkedHashMap<>();
        Set<TriggerKey> mayHaveRuns = new HashSet<>();
        for (RunEnd end : ends) {
            StoredRun run = end.run();
            StoredTrigger before = triggers.get(run.triggerKey());
            if (before == null || end.next().again() != null || takenBack.contains(run.id())) {
                continue;
            }
            StoredTrigger trigger = withVerdict(before, end);
            boolean justSpent =
                    trigger.isComplete() && (run.wasFiredBy(trigger) || !before.isComplete() || !trigger.declared());
            if (justSpent || trigger.status().awaitsOwnRun()) {
                Run entry = end.ending().entry();
                mayBeIdle.merge(trigger.key(), entry == null ? now : entry.endedAt(), Times::later);
                // A one-off has no run but the one that it fired, which spares a burst of them the look-up.
                if (!trigger.isOneOff() || !run.wasFiredBy(trigger)) {
                    mayHaveRuns.add(trigger.key());
                }
            }
        }
        if (!mayHaveRuns.isEmpty()) {
            work.flush();
            mayBeIdle
                    .keySet()
                    .removeAll(Removals.withRuns(
                            work.tx(), mayHaveRuns.stream().map(triggers::get).toList()));
        }
        endWaits(mayBeIdle);
        ends.stream()
                .filter(TriggerEffects::stopsAll)
                .map(end -> end.run().jobKey())
                .distinct()
                .forEach(this::stopAll);
    }

    /** Whether the run's job still has the trigger under the run's key, and so is in use. */
    boolean keepsTriggerOf(StoredRun run) {
        return triggerOf(run) != null;
    }

    private @Nullable StoredTrigger triggerOf(StoredRun run) {
        StoredTrigger trigger = triggers.get(run.triggerKey());
        return trigger != null && trigger.jobKey().equals(run.jobKey()) ? trigger : null;
    }

    /** Applies the job's directive and counts failures, unless the trigger was replaced since the run fired. */
    private StoredTrigger withVerdict(StoredTrigger trigger, RunEnd end) {
        StoredJob job = end.job();
        StoredRun run = end.run();
        if (job == null
                || !trigger.jobKey().equals(run.jobKey())
                || (run.place() != null && !run.wasFiredBy(trigger))) {
            return trigger;
        }
        if (end.ending().request() == Ending.Request.UNSCHEDULE_TRIGGER) {
            return change(trigger, trigger.finished());
        }
        // A failing backfill must not pause the live schedule.
        return run.isBackfill()
                ? trigger
                : change(
                        trigger,
                        end.next()
                                .countedOn(trigger, job.definition().onFailure().pauseAfter()));
    }

    /** For triggers whose last run has ended, at these times. */
    private void endWaits(Map<TriggerKey, Instant> endedAt) {
        List<StoredTrigger> spent = new ArrayList<>();
        List<StoredTrigger> waiting = new ArrayList<>();
        for (TriggerKey key : endedAt.keySet()) {
            StoredTrigger trigger = Objects.requireNonNull(triggers.get(key));
            (trigger.isComplete() ? spent : waiting).add(trigger);
        }
        Map<String, Calendar> calendars = work.calendarsOf(waiting);
        for (StoredTrigger trigger : waiting) {
            StoredTrigger next = change(
                    trigger, TriggerMoves.afterOwnRuns(trigger, calendars, endedAt.getOrDefault(trigger.key(), now)));
            if (next.isComplete()) {
                spent.add(next);
            }
        }
        Removals.removeSpent(work, spent);
        spent.forEach(trigger -> triggers.remove(trigger.key()));
    }

    private static boolean stopsAll(RunEnd end) {
        return end.job() != null && end.ending().request() == Ending.Request.UNSCHEDULE_ALL;
    }

    /** Finishes every trigger of a job, and calls off their runs. */
    private void stopAll(JobKey job) {
        work.flush();
        work.forEachPage(
                new RunSelection.OfJobs(Set.of(job)),
                ids -> work.tx().lockRuns(Set.copyOf(ids), LockMode.TRY).rows().values().stream()
                        .filter(run -> run.input().origin().hasTrigger())
                        .forEach(run -> work.update(run, run.calledOff(CallOff.UNSCHEDULED, now))));
        work.forEachPage(new TriggerSelection.OfJobs(Set.of(job)), Pages.SIZE, keys -> {
            List<StoredTrigger> live = work.tx().lockTriggers(Set.copyOf(keys), LockMode.TRY).rows().values().stream()
                    .filter(trigger -> !trigger.isComplete())
                    .sorted(Comparator.comparing(StoredTrigger::key))
                    .toList();
            live.forEach(trigger -> work.update(trigger, trigger.finished()));
            Removals.removeIfSpent(
                    work, live.stream().map(StoredTrigger::finished).toList(), Map.of());
        });
        triggers.values().removeIf(trigger -> trigger.jobKey().equals(job));
        BlockedQueues.sweepSoon(work);
        work.recall(run -> run.jobKey().equals(job));
    }

    private StoredTrigger change(StoredTrigger before, StoredTrigger after) {
        if (!before.equals(after)) {
            work.update(before, after);
            triggers.put(after.key(), after);
            BlockedQueues.sweepSoon(work, before);
        }
        return after;
    }
}
