package dev.rubidium.application.complete;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.decision.Sequel;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the ends of firings, whether they completed, were handed back or were cut off.
 *
 * <p>It only tries its locks, and leaves out an ending whose rows are busy, so that one long transaction elsewhere
 * holds up nothing else. A caller that can afford to wait takes the locks first, with {@link #awaitLocks}.
 */
public final class Settlement {
    private final UnitOfWork work;
    private final StoreTransaction tx;
    private final Instant now;
    private final Map<TriggerKey, StoredTrigger> triggers = new HashMap<>();
    private final Map<JobKey, StoredJob> jobs = new HashMap<>();
    private final Set<Object> busy = new HashSet<>();
    private Map<LimitKey, Limit> limits = Map.of();
    private @Nullable PausedGroups pausedGroups;

    private Settlement(UnitOfWork work, Instant now) {
        this.work = work;
        this.tx = work.tx();
        this.now = now;
    }

    /**
     * Waits, in order, for the rows that these endings appear to need: on one attempt for their limits, and on the next
     * for the rest. An application's open transaction may hold a job for long, and a limit that was held all that time
     * would stall the other jobs under it.
     */
    public static void awaitLocks(UnitOfWork work, List<Ending> endings, int attempt) {
        StoreTransaction tx = work.tx();
        Set<TriggerKey> triggers = firedTriggers(endings);
        List<Plan> plans = Plan.of(tx, endings, tx.triggers(triggers));
        if (attempt % 2 == 1) {
            tx.lockLimits(Plan.union(plans, Plan::limits), LockMode.WAIT);
            return;
        }
        if (plans.stream().anyMatch(Plan::insertsTriggers)) {
            tx.lockGate(LockMode.SHARE);
        }
        tx.lockJobs(Plan.union(plans, Plan::jobs), LockMode.WAIT);
        triggers.addAll(Plan.union(plans, Plan::furtherTriggers));
        tx.lockTriggers(triggers, LockMode.WAIT);
    }

    /** Stores the endings, and returns those that it had to leave out. */
    public static List<Ending> settle(UnitOfWork work, List<Ending> endings, Instant now) {
        Settlement settlement = new Settlement(work, now);
        List<Plan> ready = new ArrayList<>(endings.size());
        List<Ending> deferred = new ArrayList<>();
        List<Plan> plans = settlement.lock(endings);
        for (int i = 0; i < plans.size(); i++) {
            if (settlement.holdsAll(plans.get(i))) {
                ready.add(plans.get(i));
            } else {
                deferred.add(endings.get(i));
            }
        }
        settlement.write(ready);
        return deferred;
    }

    private static Set<TriggerKey> firedTriggers(List<Ending> endings) {
        Set<TriggerKey> keys = new LinkedHashSet<>(endings.size() * 2);
        endings.forEach(ending -> keys.add(ending.firing().trigger()));
        return keys;
    }

    private List<Plan> lock(List<Ending> endings) {
        triggers.putAll(noteBusy(tx.lockTriggers(firedTriggers(endings), LockMode.TRY)));
        Set<TriggerKey> remnants = new HashSet<>();
        for (Ending ending : endings) {
            TriggerKey remnant = Plan.remnantKey(ending.firing(), triggers);
            if (remnant != null) {
                remnants.add(remnant);
            }
        }
        triggers.putAll(noteBusy(tx.lockTriggers(remnants, LockMode.TRY)));
        List<Plan> plans = heedingCancellations(Plan.of(tx, endings, triggers));
        if (plans.stream().anyMatch(Plan::insertsTriggers)) {
            pausedGroups =
                    tx.tryShareGate().map(StoreTransaction.Gate::pausedGroups).orElse(null);
        }
        limits = noteBusy(tx.lockLimits(Plan.union(plans, Plan::limits), LockMode.TRY));
        jobs.putAll(noteBusy(tx.lockJobs(Plan.union(plans, Plan::jobs), LockMode.TRY)));
        Set<TriggerKey> further = Plan.union(plans, Plan::furtherTriggers);
        further.removeAll(triggers.keySet());
        triggers.putAll(noteBusy(tx.lockTriggers(further, LockMode.TRY)));
        return plans;
    }

    /** A cancellation that its node has yet to hear of still keeps an occurrence from running again. */
    private List<Plan> heedingCancellations(List<Plan> plans) {
        Set<FiringId> again = plans.stream()
                .filter(plan -> plan.sequel().again() != null)
                .map(plan -> plan.firing().id())
                .collect(Collectors.toSet());
        Set<FiringId> cancelled = tx.lockFirings(again).values().stream()
                .filter(firing -> firing.status().isCancelled())
                .map(Firing::id)
                .collect(Collectors.toSet());
        if (cancelled.isEmpty()) {
            return plans;
        }
        String node = work.node().settings().nodeName();
        List<Ending> endings = plans.stream()
                .map(plan ->
                        cancelled.contains(plan.firing().id()) ? plan.ending().cancelled(node, now) : plan.ending())
                .toList();
        return Plan.of(tx, endings, triggers);
    }

    private <K, V> Map<K, V> noteBusy(Locked<K, V> locked) {
        busy.addAll(locked.busy());
        return locked.rows();
    }

    private boolean holdsAll(Plan plan) {
        if (plan.insertsTriggers() && pausedGroups == null) {
            return false;
        }
        StoredJob planned = plan.job();
        if (planned != null && plan.jobs().contains(planned.key())) {
            // The plan was made from an unlocked read, which a command may have overtaken.
            StoredJob locked = jobs.get(planned.key());
            if (locked == null
                    || locked.incarnation() != planned.incarnation()
                    || !locked.definition().equals(planned.definition())) {
                return false;
            }
        }
        return busy.isEmpty()
                || (!busy.contains(plan.firing().trigger())
                        && Stream.of(plan.limits(), plan.jobs(), plan.furtherTriggers())
                                .flatMap(List::stream)
                                .noneMatch(busy::contains));
    }

    private void write(List<Plan> plans) {
        for (Plan plan : plans) {
            work.changes().firings().delete(plan.firing().id());
            Run run = plan.ending().run();
            if (run != null) {
                work.record(run);
            }
            StoredTrigger remnant = plan.remnant();
            if (remnant != null) {
                work.changes().triggers().delete(remnant.key());
            }
            saveData(plan);
        }
        LimitQueues.release(work, Plan.union(plans, Plan::limits), limits)
                .forEach(trigger -> triggers.put(trigger.key(), trigger));
        new TriggerAftermath(work, triggers, now).apply(plans);
        PausedGroups paused = pausedGroups;
        if (paused != null) {
            plans.forEach(plan -> plan.sequel().nextRuns().forEach(next -> carry(plan, next, paused)));
        }
        Map<JobKey, StoredJob> ownJobs = new LinkedHashMap<>();
        for (Plan plan : plans) {
            StoredJob job = plan.job();
            if (job != null && plan.jobs().contains(job.key())) {
                ownJobs.put(job.key(), job);
            }
        }
        Removals.removeOrphans(work, ownJobs.values());
    }

    /** Saves only what the run changed, so that it does not undo a declaration or another run. */
    private void saveData(Plan plan) {
        Ending.DataChange change = plan.ending().dataChange();
        StoredJob job = plan.job() == null ? null : jobs.get(plan.firing().job());
        if (change == null || job == null || job.defect() != null) {
            return;
        }
        JobDataMap data = job.data().withChanges(change.before(), change.after());
        if (data.isWithinLimit()) {
            StoredJob saved = job.withData(data);
            jobs.put(job.key(), saved);
            work.changes().jobs().update(saved);
        } else {
            work.report("The data of job " + job.key() + " was not saved: with another run's changes it is too large");
        }
    }

    private void carry(Plan plan, Sequel.NextRun next, PausedGroups paused) {
        StoredJob job = jobs.get(next.job());
        if (job == null) {
            recordMissingFollowUp(plan, next);
            return;
        }
        StoredTrigger carrier = StoredTrigger.carrying(
                next.occurrence(),
                job.definition(),
                next.input(),
                next.at(),
                work.node().ids().token());
        RowChanges<TriggerKey, StoredTrigger> changes = work.changes().triggers();
        if (triggers.containsKey(carrier.key()) && !changes.deleted().contains(carrier.key())) {
            // A backfill or a rerun already carries this occurrence.
            return;
        }
        Firing firing = plan.firing();
        StoredTrigger source =
                next.equals(plan.sequel().again()) ? triggers.getOrDefault(firing.trigger(), plan.remnant()) : null;
        String pausedBy = source != null
                ? source.status().pausedBy()
                : paused.covering(carrier.key(), job.key()).orElse(null);
        carrier = pausedBy == null ? carrier : carrier.paused(pausedBy);
        changes.insert(
                firing.defect() == null
                        ? carrier
                        : carrier.with(carrier.status()
                                .failed("the data of the run that it follows cannot be read: " + firing.defect())));
    }

    private void recordMissingFollowUp(Plan plan, Sequel.NextRun next) {
        String problem = "Job " + next.job() + " should follow " + plan.firing().job() + ", but is not stored";
        NodeContext node = work.node();
        work.record(new Run(
                new RunId(Outcome.FAILED, now, node.ids().entry()),
                next.job(),
                next.occurrence(),
                next.at(),
                now,
                node.settings().nodeName(),
                problem,
                0,
                next.input()));
        work.report(problem);
    }
}
