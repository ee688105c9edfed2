package dev.rubidium.application.complete;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stores the ends of attempts, whether they completed, were handed back or were cut off. It only tries its locks, and
 * leaves out an ending whose rows are busy, so that one long transaction elsewhere holds up nothing else.
 */
public final class Settlement {
    private final UnitOfWork work;
    private final StoreTransaction tx;
    private final Instant now;
    private final Set<Object> busy = new HashSet<>();
    private final List<Ending> left = new ArrayList<>();
    private Map<TriggerKey, StoredTrigger> triggers = Map.of();
    private Map<LimitKey, Limit> limits = Map.of();

    private Settlement(UnitOfWork work, Instant now) {
        this.work = work;
        this.tx = work.tx();
        this.now = now;
    }

    /** Stores the endings, and returns those that it had to leave out. */
    public static List<Ending> settle(UnitOfWork work, List<Ending> endings, Instant now) {
        if (endings.isEmpty()) {
            return List.of();
        }
        work.flush();
        Settlement settlement = new Settlement(work, now);
        settlement.lockAndWrite(settlement.plan(endings));
        return settlement.left;
    }

    /** The end of a waiting run that is to have no further attempt. */
    public static Ending endingWithoutAttempt(
            UnitOfWork work, StoredRun run, Outcome outcome, String reason, Instant now) {
        NodeContext node = work.node();
        return Ending.of(
                run,
                new RunId(outcome, now, node.ids().entry()),
                now,
                node.settings().nodeName(),
                reason);
    }

    /** Locks the runs' triggers and the runs themselves, and decides what follows from each ending. */
    private List<RunEnd> plan(List<Ending> endings) {
        Set<TriggerKey> keys = new LinkedHashSet<>(endings.size() * 2);
        Set<JobKey> jobKeys = new LinkedHashSet<>();
        for (Ending ending : endings) {
            jobKeys.add(ending.run().jobKey());
            if (ending.run().hasTrigger()) {
                keys.add(ending.run().triggerKey());
            }
        }
        triggers = new HashMap<>(noteBusy(tx.lockTriggers(keys, LockMode.TRY)));
        Set<String> toLock = new LinkedHashSet<>();
        endings.stream()
                .filter(this::needsItsRow)
                .forEach(ending -> toLock.add(ending.run().id()));
        Map<String, StoredRun> stored = noteBusy(tx.lockRuns(toLock, LockMode.TRY));
        // Read after the locks, since a command that deletes or retypes a job takes the same ones.
        Map<JobKey, StoredJob> jobs = tx.jobs(jobKeys);

        List<RunEnd> ends = new ArrayList<>(endings.size());
        for (Ending ending : endings) {
            StoredRun run = ending.run();
            StoredRun row = toLock.contains(run.id()) ? stored.get(run.id()) : run;
            if (!busy.isEmpty() && (busy.contains(run.triggerKey()) || busy.contains(run.id()))) {
                left.add(ending);
            } else if (row != null && row.isAtSameAttemptAs(run)) {
                ends.add(RunEnd.of(
                        ending,
                        row,
                        jobs.get(run.jobKey()),
                        work.node().settings().nodeName(),
                        now));
            }
        }
        return ends;
    }

    /**
     * A success needs no lock on the run if its trigger is locked: no cancellation changes what follows from it, and a
     * command that could make the delete wait for long would have locked the trigger first.
     */
    private boolean needsItsRow(Ending ending) {
        StoredTrigger trigger = triggers.get(ending.run().triggerKey());
        return !ending.succeeded() || trigger == null || !ending.run().wasFiredBy(trigger);
    }

    private void lockAndWrite(List<RunEnd> planned) {
        List<RunEnd> ends = Payloads.first(planned, RunEnd::weightToFetch, Payloads.BATCH_WEIGHT);
        planned.subList(ends.size(), planned.size()).forEach(end -> left.add(end.original()));

        Set<LimitKey> limitKeys = new LinkedHashSet<>();
        Set<JobKey> saving = new LinkedHashSet<>();
        for (RunEnd end : ends) {
            limitKeys.addAll(end.limits());
            if (end.savesData()) {
                saving.add(end.run().jobKey());
            }
        }
        limits = noteBusy(tx.lockLimits(limitKeys, LockMode.TRY));
        Map<JobKey, StoredJob> savingJobs = noteBusy(tx.lockJobStates(saving, LockMode.TRY));
        FollowUps followUps = new FollowUps(work, ends, now);
        TriggerEffects effects = new TriggerEffects(work, triggers, now);

        List<RunEnd> ready = new ArrayList<>(ends.size());
        for (RunEnd end : ends) {
            boolean free = busy.isEmpty()
                    || (Collections.disjoint(busy, end.limits())
                            && !(end.savesData() && busy.contains(end.run().jobKey())));
            if (free && followUps.canStore(end) && effects.lockFor(end)) {
                ready.add(end);
            } else {
                left.add(end.original());
            }
        }
        write(ready, savingJobs, followUps, effects);
    }

    private void write(
            List<RunEnd> ends, Map<JobKey, StoredJob> savingJobs, FollowUps followUps, TriggerEffects effects) {
        Map<JobKey, StoredJob> needed = new HashMap<>();
        List<StoredRun> runsNeeded = new ArrayList<>();
        for (RunEnd end : ends) {
            StoredJob job = end.job();
            if (job != null && end.needsData()) {
                needed.put(job.key(), job);
            }
            if (end.needsData()) {
                runsNeeded.add(end.run());
            }
        }
        needed.putAll(savingJobs);
        Map<JobKey, StoredJob> wholeJobs = Payloads.ofJobs(tx, needed.values());
        Map<String, StoredRun> wholeRuns = Payloads.ofRuns(tx, runsNeeded);

        Set<String> takenBack = effects.takeBackFirings(ends);
        Set<LimitKey> freed = new LinkedHashSet<>();
        Map<JobKey, StoredJob> mayBeOrphans = new LinkedHashMap<>();
        for (RunEnd end : ends) {
            StoredRun again = end.next().again();
            if (again == null || takenBack.contains(end.run().id())) {
                work.changes().runs().delete(end.run());
            } else {
                work.changes().runs().update(end.run(), again);
            }
            StoredJob job = end.job() == null ? null : saveData(end, wholeJobs);
            Run entry = end.ending().entry();
            if (entry != null) {
                StoredRun whole = wholeRuns.getOrDefault(end.run().id(), end.run());
                work.record(
                        entry.input() == null
                                ? entry
                                : entry.keeping(
                                        whole.defect() == null ? whole.input() : null,
                                        job == null ? null : job.copyForHistory()));
                followUps.store(end, whole, entry, job);
            }
            freed.addAll(end.limits());
        }
        effects.apply(ends, takenBack);
        BlockedQueues.releaseBehind(work, freed, limits);
        for (RunEnd end : ends) {
            StoredJob job = end.job();
            if (job != null && end.next().again() == null && !effects.keepsTriggerOf(end.run())) {
                mayBeOrphans.put(job.key(), job);
            }
        }
        Removals.removeOrphans(work, mayBeOrphans.values());
    }

    /** Saves only what the run changed, so that it does not undo a declaration or another run. Returns the job afterwards. */
    private @Nullable StoredJob saveData(RunEnd end, Map<JobKey, StoredJob> wholeJobs) {
        Ending.DataChange change = end.ending().dataChange();
        StoredJob job = wholeJobs.get(end.run().jobKey());
        if (job == null || job.defect() != null || !end.run().isOf(job)) {
            return null;
        }
        if (change == null) {
            return job;
        }
        JobDataMap data = job.data().withChanges(change.before(), change.after());
        if (!data.isWithinLimit()) {
            work.report("The data of job " + job.key() + " was not saved: with another run's changes it is too large");
            return job;
        }
        StoredJob saved = job.withData(data);
        wholeJobs.put(job.key(), saved);
        work.changes().jobs().update(saved);
        return saved;
    }

    private <K, V> Map<K, V> noteBusy(Locked<K, V> locked) {
        busy.addAll(locked.busy());
        return locked.rows();
    }
}
