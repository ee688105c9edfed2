package dev.rubidium.application.removal;

import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes the triggers that are spent, and the jobs that go with their last trigger. */
public final class Removals {
    private Removals() {}

    /** The limits that must be locked, before the jobs themselves, to write or delete these jobs. */
    public static Set<LimitKey> limitsOf(Collection<JobKey> jobs) {
        return jobs.stream().map(LimitKey.OfJob::new).collect(Collectors.toSet());
    }

    /**
     * Deletes triggers that have ended without a run, such as by a misfire, and the jobs that this leaves empty. The
     * jobs come out of order, so they are only tried.
     *
     * @return the triggers that had to be left alone because their jobs are busy
     */
    public static List<StoredTrigger> tryRemove(
            UnitOfWork work, List<StoredTrigger> complete, Map<JobKey, StoredJob> jobs) {
        if (complete.isEmpty()) {
            return List.of();
        }
        Set<JobKey> atRisk = complete.stream()
                .map(trigger -> jobs.get(trigger.jobKey()))
                .filter(job -> job != null && job.goesWithLastTrigger())
                .map(StoredJob::key)
                .collect(Collectors.toSet());
        Set<LimitKey> busyLimits =
                work.tx().lockLimits(limitsOf(atRisk), LockMode.TRY).busy();
        atRisk.removeIf(job -> busyLimits.contains(new LimitKey.OfJob(job)));
        Locked<JobKey, StoredJob> locked = work.tx().lockJobs(atRisk, LockMode.TRY);
        Map<Boolean, List<StoredTrigger>> busy = complete.stream()
                .collect(Collectors.partitioningBy(trigger -> locked.busy().contains(trigger.jobKey())
                        || busyLimits.contains(new LimitKey.OfJob(trigger.jobKey()))));
        List<StoredTrigger> free = busy.getOrDefault(false, List.of());

        removeSpent(work, free, Set.of());
        removeOrphans(work, locked.rows().values());
        return busy.getOrDefault(true, List.of());
    }

    /**
     * Announces the complete triggers, of these locked ones, that have no run left, and deletes the undeclared ones.
     *
     * @param justRan the triggers of which this work ends a run
     */
    public static void removeSpent(UnitOfWork work, Collection<StoredTrigger> triggers, Set<TriggerKey> justRan) {
        List<StoredTrigger> spent = new ArrayList<>();
        Set<JobKey> mayBeRunning = new HashSet<>();
        for (StoredTrigger trigger : triggers) {
            if (trigger.isComplete()) {
                spent.add(trigger);
                if (trigger.progress().timesFired() > (justRan.contains(trigger.key()) ? 1 : 0)) {
                    mayBeRunning.add(trigger.jobKey());
                }
            }
        }
        Set<Long> running = LimitQueues.holders(work, Set.of(), mayBeRunning).stream()
                .map(Firing::triggerIncarnation)
                .collect(Collectors.toSet());
        for (StoredTrigger trigger : spent) {
            if (running.contains(trigger.incarnation())) {
                continue;
            }
            if (trigger.carried() == null) {
                work.tell(listener -> listener.triggerFinalized(trigger.definition()));
            }
            if (!trigger.declared()) {
                work.changes().triggers().delete(trigger.key());
            }
        }
    }

    /** Deletes those of these jobs, locked with their limits, that nothing needs once this work has committed. */
    public static void removeOrphans(UnitOfWork work, Collection<StoredJob> jobs) {
        Map<JobKey, StoredJob> orphans = new LinkedHashMap<>();
        jobs.stream().filter(StoredJob::goesWithLastTrigger).forEach(job -> orphans.put(job.key(), job));
        RowChanges<TriggerKey, StoredTrigger> triggers = work.changes().triggers();
        triggers.inserted().values().forEach(trigger -> orphans.remove(trigger.jobKey()));
        if (orphans.isEmpty()) {
            return;
        }
        work.tx()
                .jobsWithTriggers(new LinkedHashSet<>(orphans.keySet()), triggers.deleted())
                .forEach(orphans::remove);
        Set<JobKey> neededByRuns = orphans.values().stream()
                .filter(job -> job.definition().isNeededAfterRun())
                .map(StoredJob::key)
                .collect(Collectors.toSet());
        LimitQueues.holders(work, Set.of(), neededByRuns).forEach(firing -> orphans.remove(firing.job()));
        orphans.values().forEach(job -> deleteJob(work, job));
    }

    /** Deletes a locked job and its limit, but not its triggers. */
    public static void deleteJob(UnitOfWork work, StoredJob job) {
        work.changes().jobs().delete(job.key());
        if (!job.definition().concurrent() || job.defect() != null) {
            work.changes().limits().delete(new LimitKey.OfJob(job.key()));
        }
        work.tell(listener -> listener.jobDeleted(job.key()));
    }
}
