package dev.rubidium.application.command;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.SchedulerListener;
import dev.rubidium.StoreException;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.Page;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Removes triggers and jobs on request. A deletion of usual size is one transaction. A larger one first pauses what it
 * deletes, so that it takes effect at once, and then goes in steps that hold up nothing else.
 */
public final class Deletions {
    private static final String BEING_DELETED = "it is being deleted; if that was cut off, delete it again";
    private static final String DELETED = "its job was deleted";
    private static final int JOBS_PER_STEP = 100;
    private static final int TRIES_FOR_BUSY_JOBS = 5;

    private final NodeContext node;
    private final Transactions transactions;

    /** Deletions that run in these transactions. */
    public Deletions(NodeContext node, Transactions transactions) {
        this.node = node;
        this.transactions = transactions;
    }

    /** Deletes every job, trigger, run, calendar, limit and pause. */
    public void clear() {
        TriggerSelection triggers = new TriggerSelection.All();
        RunSelection runs = new RunSelection.All();
        if (firstJobs(Pages.SIZE + 1).size() > Pages.SIZE
                || transactions.call(work -> isLarge(work, triggers, runs, 0))) {
            transactions.run(work ->
                    work.changes().setPausedGroups(work.tx().lockPausedGroups().pausingAll()));
            afterFirstStep(() -> {
                deleteInSteps(triggers, runs, false);
                for (Set<JobKey> jobs = firstJobs(Pages.SIZE); !jobs.isEmpty(); jobs = firstJobs(Pages.SIZE)) {
                    Set<JobKey> page = jobs;
                    transactions.run(work -> deleteJobs(work, page, false));
                }
                clearAtOnce(triggers, runs);
                return true;
            });
        } else {
            clearAtOnce(triggers, runs);
        }
    }

    private void clearAtOnce(TriggerSelection triggers, RunSelection runs) {
        Set<JobKey> jobs = firstJobs(Page.MAX_SIZE);
        Set<LimitKey> limits = new HashSet<>(Removals.limitsOf(jobs));
        node.store().read(StoreReader::namedLimits).forEach(limit -> limits.add(limit.key()));
        transactions.run(work -> {
            StoreTransaction tx = work.tx();
            tx.lockPausedGroups();
            work.changes().setPausedGroups(PausedGroups.NONE);
            List<String> calendars = tx.calendarNames();
            tx.lockCalendars(Set.copyOf(calendars), LockMode.WAIT);
            calendars.forEach(work.changes().calendars()::delete);
            tx.lockJobs(jobs, LockMode.WAIT)
                    .rows()
                    .keySet()
                    .forEach(work.changes().jobs()::delete);
            tx.lockLimits(limits, LockMode.WAIT)
                    .rows()
                    .keySet()
                    .forEach(work.changes().limits()::delete);
            work.forEachPage(triggers, Pages.SIZE, keys -> deleteTriggers(work, keys, triggers, false));
            Withdrawals.callOff(work, runs, run -> true, CallOff.UNSCHEDULED, null);
            work.tell(SchedulerListener::schedulingDataCleared);
        });
    }

    boolean deleteJobs(Set<JobKey> keys) {
        if (transactions.call(
                work -> isLarge(work, new TriggerSelection.OfJobs(keys), new RunSelection.OfJobs(keys), keys.size()))) {
            List<JobKey> sorted = keys.stream().sorted().toList();
            transactions.run(work -> {
                work.tx()
                        .lockJobStates(keys, LockMode.WAIT)
                        .rows()
                        .values()
                        .forEach(job -> work.changes().jobs().update(job.withPause(BEING_DELETED)));
                work.recall(run -> keys.contains(run.jobKey()));
            });
            return afterFirstStep(() -> {
                for (int from = 0; from < sorted.size(); from += JOBS_PER_STEP) {
                    Set<JobKey> some = Set.copyOf(sorted.subList(from, Math.min(sorted.size(), from + JOBS_PER_STEP)));
                    deleteInSteps(new TriggerSelection.OfJobs(some), new RunSelection.OfJobs(some), true);
                }
                return transactions.call(work -> deleteJobs(work, keys, true));
            });
        }
        return transactions.call(work -> deleteJobs(work, keys, true));
    }

    boolean unschedule(Set<TriggerKey> keys) {
        Set<JobKey> mayBeOrphans = new HashSet<>();
        boolean all = transactions.call(work -> {
            Set<TriggerKey> missing = new HashSet<>(keys);
            Set<JobKey> jobs = new HashSet<>();
            for (StoredTrigger trigger : work.lockTriggers(keys)) {
                delete(work, trigger, true);
                missing.remove(trigger.key());
                jobs.add(trigger.jobKey());
            }
            Predicate<StoredRun> noted = run -> {
                missing.remove(run.triggerKey());
                jobs.add(run.jobKey());
                return true;
            };
            Withdrawals.callOff(
                    work,
                    new RunSelection.OfTriggers(keys, true),
                    noted,
                    CallOff.UNSCHEDULED,
                    "its trigger was unscheduled");
            mayBeOrphans.clear();
            work.tx().jobs(jobs).values().stream()
                    .filter(StoredJob::goesWithLastTrigger)
                    .forEach(job -> mayBeOrphans.add(job.key()));
            removeUnused(work, mayBeOrphans);
            return missing.isEmpty();
        });
        removeOnceFree(mayBeOrphans);
        return all;
    }

    /**
     * Looks again after the commit, since another transaction may have held a job, or removed its other last trigger at
     * the same time. A caller may reuse the job's key at once, so this is not left to the sweeper.
     */
    private void removeOnceFree(Set<JobKey> jobs) {
        try {
            for (int tries = 0; !jobs.isEmpty() && tries < TRIES_FOR_BUSY_JOBS; tries++) {
                LockSupport.parkNanos(tries * 2_000_000L);
                jobs.retainAll(transactions.call(work -> removeUnused(work, jobs)));
            }
        } catch (StoreException | OutcomeUnknownException failure) {
            // The triggers are gone, which is what the caller asked for, and the sweeper finds the jobs.
            node.jobsToCheck().addAll(jobs);
        }
    }

    /** Locks no job that is still in use: an application's transaction would keep others from adding triggers to it. */
    private static Set<JobKey> removeUnused(UnitOfWork work, Set<JobKey> jobs) {
        work.flush();
        Set<JobKey> unused = new HashSet<>(jobs);
        unused.removeAll(work.tx().jobsInUse(jobs));
        return Removals.removeOrphans(work, work.tx().jobs(unused).values());
    }

    private static boolean afterFirstStep(BooleanSupplier steps) {
        try {
            return steps.getAsBoolean();
        } catch (StoreException failure) {
            throw new OutcomeUnknownException(
                    "The deletion was cut off, and what is left of it is paused. Repeat the call: "
                            + failure.getMessage(),
                    failure);
        }
    }

    private Set<JobKey> firstJobs(int count) {
        return node.store().read(reader -> reader.findJobs(JobQuery.all(), count)).stream()
                .map(StoredJob::key)
                .collect(Collectors.toSet());
    }

    private static boolean isLarge(UnitOfWork work, TriggerSelection triggers, RunSelection runs, int jobs) {
        int most = Pages.SIZE + 2 * jobs;
        List<String> ids = work.tx().runIds(runs, null, most + 1);
        return ids.size() > most
                || work.tx().triggerKeys(triggers, null, most + 1).size() > most
                || isHeavy(work, work.tx().runs(Set.copyOf(ids)).values());
    }

    private static boolean isHeavy(UnitOfWork work, Collection<StoredRun> runs) {
        return runs.stream().mapToLong(Withdrawals.weightToRecord(work, runs)).sum() > Payloads.BATCH_WEIGHT;
    }

    private void deleteInSteps(TriggerSelection triggers, RunSelection runs, boolean announced) {
        Pages.<TriggerKey>forEach(
                Pages.SIZE,
                (after, size) -> transactions.call(work -> work.tx().triggerKeys(triggers, after, size)),
                keys -> {
                    for (List<TriggerKey> left = keys; !left.isEmpty(); ) {
                        List<TriggerKey> step = left;
                        left = transactions.call(work -> deleteFirstTriggers(work, step, triggers, announced));
                    }
                });
        String last = "";
        while (last != null) {
            String after = last;
            last = transactions
                    .call(work -> {
                        List<String> ids = work.tx().runIds(runs, after, Pages.SIZE);
                        List<StoredRun> locked = Withdrawals.lock(work, ids);
                        List<StoredRun> some =
                                Payloads.first(locked, Withdrawals.weightToRecord(work, locked), Payloads.BATCH_WEIGHT);
                        Withdrawals.callOff(work, some, CallOff.UNSCHEDULED, announced ? DELETED : null);
                        return some.size() < locked.size()
                                ? Optional.of(some.get(some.size() - 1).id())
                                : ids.stream().reduce((one, next) -> next);
                    })
                    .orElse(null);
        }
    }

    private static boolean deleteJobs(UnitOfWork work, Set<JobKey> keys, boolean announced) {
        Map<JobKey, StoredJob> jobs =
                new TreeMap<>(work.tx().lockJobs(keys, LockMode.WAIT).rows());
        work.tx().lockLimits(Removals.limitsOf(keys), LockMode.WAIT);
        if (!jobs.isEmpty()) {
            TriggerSelection triggers = new TriggerSelection.OfJobs(jobs.keySet());
            work.forEachPage(
                    triggers, Pages.SIZE + 2 * keys.size(), page -> deleteTriggers(work, page, triggers, announced));
            Withdrawals.callOff(
                    work,
                    new RunSelection.OfJobs(jobs.keySet()),
                    run -> true,
                    CallOff.UNSCHEDULED,
                    announced ? DELETED : null);
        }
        jobs.forEach((key, job) -> {
            Removals.deleteJob(work, job);
            if (announced) {
                work.tell(listener -> listener.jobDeleted(key));
            }
        });
        return jobs.size() == keys.size();
    }

    /** Deletes as many as one transaction may hold the data of, and returns the keys that are left. */
    private static List<TriggerKey> deleteFirstTriggers(
            UnitOfWork work, List<TriggerKey> keys, TriggerSelection selection, boolean announced) {
        List<StoredTrigger> locked = List.copyOf(work.lockTriggers(keys));
        List<StoredTrigger> some = Payloads.first(locked, StoredTrigger::weight, Payloads.CHANGED_WEIGHT);
        deleteLocked(work, some, selection, announced);
        return locked.stream().skip(some.size()).map(StoredTrigger::key).toList();
    }

    private static void deleteTriggers(
            UnitOfWork work, List<TriggerKey> keys, TriggerSelection selection, boolean announced) {
        deleteLocked(work, work.lockTriggers(keys), selection, announced);
    }

    /** Another job may have taken a key between the listing and the lock. */
    private static void deleteLocked(
            UnitOfWork work, Collection<StoredTrigger> triggers, TriggerSelection selection, boolean announced) {
        for (StoredTrigger trigger : triggers) {
            if (!(selection instanceof TriggerSelection.OfJobs of) || of.jobs().contains(trigger.jobKey())) {
                delete(work, trigger, announced);
            }
        }
    }

    private static void delete(UnitOfWork work, StoredTrigger trigger, boolean announced) {
        TriggerKey key = trigger.key();
        work.changes().triggers().delete(key);
        BlockedQueues.sweepSoon(work, trigger);
        if (announced) {
            work.tell(listener -> listener.jobUnscheduled(key));
        }
    }
}
