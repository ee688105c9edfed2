package dev.rubidium.application.removal;

import dev.rubidium.application.context.OwnRuns;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes the triggers that are spent, and the jobs that go with their last trigger. */
public final class Removals {
    /** Whoever holds a job is most often another short transaction. */
    private static final Duration BUSY_JOB_DELAY = Duration.ofMillis(10);

    private Removals() {}

    /** The limits that must be locked, after the jobs themselves, to write or delete these jobs. */
    public static Set<LimitKey> limitsOf(Collection<JobKey> jobs) {
        return jobs.stream().map(LimitKey.OfJob::new).collect(Collectors.toSet());
    }

    /** The keys of those of the triggers that have a run. A backfill counts only if the trigger's pause must hold it. */
    public static Set<TriggerKey> withRuns(RowReader reader, Collection<StoredTrigger> triggers) {
        Map<TriggerKey, StoredRun> first = OwnRuns.first(reader, triggers);
        Set<TriggerKey> keys = new HashSet<>();
        for (StoredTrigger trigger : triggers) {
            boolean holdsPause =
                    trigger.status().pausedBy() != null && !trigger.status().awaitsOwnRun() && !trigger.isOneOff();
            if (first.containsKey(trigger.key())
                    || (holdsPause
                            && !reader.runIds(new RunSelection.OfTriggers(Set.of(trigger.key()), true), null, 1)
                                    .isEmpty())) {
                keys.add(trigger.key());
            }
        }
        return keys;
    }

    /** Announces locked triggers that have just become complete, and deletes them, as far as they have no run left. */
    public static void removeIfSpent(UnitOfWork work, Collection<StoredTrigger> complete, Map<JobKey, StoredJob> jobs) {
        if (complete.isEmpty()) {
            return;
        }
        Set<TriggerKey> withRuns = withRuns(
                work.tx(),
                complete.stream()
                        .filter(trigger -> trigger.progress().timesFired() > 0)
                        .toList());
        List<StoredTrigger> spent = complete.stream()
                .filter(trigger -> !withRuns.contains(trigger.key()))
                .toList();
        removeSpent(work, spent);
        removeOrphans(
                work,
                spent.stream()
                        .map(trigger -> jobs.get(trigger.jobKey()))
                        .filter(Objects::nonNull)
                        .toList());
    }

    /** Announces locked, complete triggers that have no run left, and deletes the undeclared ones. */
    public static void removeSpent(UnitOfWork work, Collection<StoredTrigger> spent) {
        if (!spent.isEmpty() && work.node().listeners().anyOverrides("triggerFinalized")) {
            for (StoredTrigger trigger : Payloads.ofTriggers(work.tx(), spent).values()) {
                work.tell(trigger.weight(), listener -> listener.triggerFinalized(trigger.definition()));
            }
        }
        for (StoredTrigger trigger : spent) {
            if (!trigger.declared()) {
                work.changes().triggers().delete(trigger.key());
            }
        }
    }

    /**
     * Deletes those of these jobs that go with their last trigger and have neither a trigger nor a run. It never waits,
     * since an application's open transaction may share a job: the busy ones are left to the {@link OrphanSweeper}.
     *
     * @return the busy ones
     */
    public static Set<JobKey> removeOrphans(UnitOfWork work, Collection<StoredJob> jobs) {
        Set<JobKey> keys = new LinkedHashSet<>();
        jobs.stream().filter(StoredJob::goesWithLastTrigger).forEach(job -> keys.add(job.key()));
        if (keys.isEmpty()) {
            return Set.of();
        }
        work.flush();
        Locked<JobKey, StoredJob> locked = work.tx().lockJobs(keys, LockMode.TRY);
        Map<JobKey, StoredJob> orphans = new LinkedHashMap<>(locked.rows());
        orphans.values().removeIf(job -> !job.goesWithLastTrigger());
        work.tx().jobsInUse(orphans.keySet()).forEach(orphans::remove);

        List<JobKey> withLimit = orphans.values().stream()
                .filter(job -> !job.definition().concurrent())
                .map(StoredJob::key)
                .toList();
        Set<JobKey> busy = new HashSet<>(locked.busy());
        work.tx()
                .lockLimits(limitsOf(withLimit), LockMode.TRY)
                .busy()
                .forEach(limit -> busy.add(((LimitKey.OfJob) limit).job()));
        for (StoredJob job : orphans.values()) {
            if (!busy.contains(job.key())) {
                JobKey key = job.key();
                deleteJob(work, job);
                work.tell(listener -> listener.jobDeleted(key));
            }
        }
        if (!busy.isEmpty()) {
            work.afterCommit(() -> work.node().jobsToCheck().addAll(busy));
            work.ringAfterCommit(work.node().alarms().removeJobs(), BUSY_JOB_DELAY);
        }
        return busy;
    }

    /** Deletes a locked job and its limit, but not its triggers or runs. */
    public static void deleteJob(UnitOfWork work, StoredJob job) {
        work.changes().jobs().delete(job.key());
        if (!job.definition().concurrent() || job.defect() != null) {
            work.changes().limits().delete(new LimitKey.OfJob(job.key()));
        }
    }
}
