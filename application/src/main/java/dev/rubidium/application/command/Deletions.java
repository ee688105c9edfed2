package dev.rubidium.application.command;

import dev.rubidium.SchedulerListener;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.Page;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Removes triggers and jobs on request. */
public final class Deletions {
    private Deletions() {}

    /** Deletes every job, trigger, calendar, limit and remembered pause. */
    public static void clear(UnitOfWork work) {
        StoreTransaction tx = work.tx();
        tx.lockGate(LockMode.WAIT);
        Set<JobKey> jobs = new HashSet<>();
        List<StoredJob> page = tx.findJobs(JobQuery.all(), Page.MAX_SIZE);
        while (!page.isEmpty()) {
            page.forEach(job -> jobs.add(job.key()));
            page = tx.findJobs(JobQuery.all().after(page.get(page.size() - 1).key()), Page.MAX_SIZE);
        }
        Set<LimitKey> limits = new HashSet<>(Removals.limitsOf(jobs));
        tx.namedLimits().forEach(limit -> limits.add(limit.key()));
        tx.lockLimits(limits, LockMode.WAIT)
                .rows()
                .keySet()
                .forEach(work.changes().limits()::delete);
        tx.lockJobs(jobs, LockMode.WAIT).rows().keySet().forEach(work.changes().jobs()::delete);
        tx.calendarNames().forEach(work.changes().calendars()::delete);
        work.changes().setPausedGroups(PausedGroups.NONE);
        work.forEachLocked(
                tx.triggerKeys(new TriggerSelection.All()),
                triggers ->
                        triggers.forEach(trigger -> work.changes().triggers().delete(trigger.key())));
        work.tell(SchedulerListener::schedulingDataCleared);
    }

    static boolean deleteJobs(UnitOfWork work, Set<JobKey> keys) {
        StoreTransaction tx = work.tx();
        tx.lockLimits(Removals.limitsOf(keys), LockMode.WAIT);
        Map<JobKey, StoredJob> jobs = tx.lockJobs(keys, LockMode.WAIT).rows();
        if (!jobs.isEmpty()) {
            work.forEachLocked(
                    tx.triggerKeys(new TriggerSelection.OfJobs(jobs.keySet())),
                    triggers -> triggers.stream()
                            .filter(trigger -> jobs.containsKey(trigger.jobKey()))
                            .forEach(trigger -> unschedule(work, trigger)));
        }
        new TreeMap<>(jobs).values().forEach(job -> Removals.deleteJob(work, job));
        return jobs.size() == keys.size();
    }

    static boolean unschedule(UnitOfWork work, Set<TriggerKey> keys) {
        TriggerFamily family = TriggerFamily.lockJobsOf(work, keys, true);
        Set<TriggerKey> missing = new HashSet<>(keys);
        for (StoredTrigger trigger : family.lock(work)) {
            unschedule(work, trigger);
            missing.remove(trigger.key());
            missing.remove(trigger.origin());
        }
        Removals.removeOrphans(work, family.jobs().values());
        return missing.isEmpty();
    }

    static void unschedule(UnitOfWork work, StoredTrigger trigger) {
        TriggerKey key = trigger.key();
        work.changes().triggers().delete(key);
        work.tell(listener -> listener.jobUnscheduled(key));
        LimitQueues.sweepSoon(work, trigger);
    }
}
