package dev.rubidium.application.command;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.application.context.OwnRuns;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes triggers, new or in place of locked ones. The key of a one-off stands for one piece of work: a replacement
 * takes over a run that has not begun, and waits for one that has. A repeating trigger's earlier runs simply go on.
 */
final class TriggerWriter {
    private final UnitOfWork work;
    private final List<Change> changes = new ArrayList<>();
    private final List<StoredTrigger> dropped = new ArrayList<>();

    private record Change(@Nullable StoredTrigger old, StoredTrigger next) {}

    TriggerWriter(UnitOfWork work) {
        this.work = work;
    }

    /** Adds a trigger, in place of the given one if there is one. It keeps that one's pause. */
    void put(@Nullable StoredTrigger old, StoredTrigger next) {
        if (old != null && !old.jobKey().equals(next.jobKey())) {
            throw new AlreadyExistsException(
                    "Trigger " + old.key() + " belongs to job " + old.jobKey() + ", not " + next.jobKey()
                            + ". Give it another name, or unschedule it first",
                    null);
        }
        changes.add(
                new Change(old, old == null ? next : next.paused(old.status().pausedBy())));
        if (old != null && !old.key().equals(next.key())) {
            drop(old);
        }
    }

    /** Removes a trigger and leaves its runs owed, so that renaming a trigger loses no work. */
    void drop(StoredTrigger old) {
        TriggerKey key = old.key();
        dropped.add(old);
        work.tell(listener -> listener.jobUnscheduled(key));
    }

    void write() {
        Map<TriggerKey, StoredTrigger> olds = new HashMap<>();
        Map<TriggerKey, StoredTrigger> movedOneOffs = new HashMap<>();
        dropped.forEach(old -> olds.put(old.key(), old));
        for (Change change : changes) {
            StoredTrigger old = change.old();
            if (old != null) {
                olds.put(old.key(), old);
                if (old.isOneOff() && isAfresh(change) && old.progress().timesFired() > 0) {
                    movedOneOffs.put(old.key(), old);
                }
            }
        }
        if (!movedOneOffs.isEmpty()) {
            callOffRunsOf(movedOneOffs);
        }
        Map<TriggerKey, StoredRun> firstRuns = OwnRuns.first(work.tx(), olds.values());
        if (!firstRuns.isEmpty()) {
            work.recall(run -> firstRuns.containsKey(run.triggerKey()));
        }
        Set<TriggerKey> holding = Removals.withRuns(
                work.tx(),
                dropped.stream()
                        .filter(old -> holdsKeyForRuns(old) || old.status().pausedBy() != null)
                        .toList());
        for (StoredTrigger old : olds.values()) {
            work.changes().triggers().delete(old.key());
            BlockedQueues.sweepSoon(work, old);
        }
        for (StoredTrigger old : dropped) {
            // The row is what holds a pause or a key, so it stays for as long as there is a run under it.
            if (holding.contains(old.key()) && old.defect() == null) {
                StoredTrigger whole = Objects.requireNonNull(
                        Payloads.ofTriggers(work.tx(), List.of(old)).get(old.key()));
                work.changes()
                        .triggers()
                        .insert(whole.withDefinition(whole.definition(), false).finished());
            }
        }
        for (Change change : changes) {
            StoredTrigger old = change.old();
            StoredTrigger next = change.next();
            boolean waits = old != null
                    && isAfresh(change)
                    && firstRuns.containsKey(next.key())
                    && (holdsKeyForRuns(old) || next.hasFixedDelay());
            work.changes().triggers().insert(waits ? next.with(next.status().blockedBy(null)) : next);
            work.tell(next.weight(), listener -> listener.jobScheduled(next.definition()));
        }
    }

    private void callOffRunsOf(Map<TriggerKey, StoredTrigger> oneOffs) {
        Function<StoredRun, StoredTrigger> triggerOf = run -> Objects.requireNonNull(oneOffs.get(run.triggerKey()));
        work.forEachPage(new RunSelection.OfTriggers(oneOffs.keySet(), false), page -> {
            // The job's own runs may be locked already, so to wait for another job's would break the lock order.
            List<String> ids = new ArrayList<>(page);
            Set<String> foreign = work.tx().runs(Set.copyOf(page)).values().stream()
                    .filter(run -> !triggerOf.apply(run).owns(run))
                    .map(StoredRun::id)
                    .collect(Collectors.toSet());
            ids.removeAll(foreign);
            List<StoredRun> fired = Withdrawals.lock(work, ids).stream()
                    .filter(run -> run.wasFiredBy(triggerOf.apply(run)))
                    .toList();
            Withdrawals.callOff(work, fired, CallOff.REPLACED, "its trigger was replaced");
        });
    }

    /** Whether nothing new may fire under its key until the runs there have ended. */
    private static boolean holdsKeyForRuns(StoredTrigger trigger) {
        return trigger.isOneOff() || trigger.isComplete() || trigger.status().awaitsOwnRun();
    }

    private static boolean isAfresh(Change change) {
        return change.old() == null
                || change.old().incarnation() != change.next().incarnation();
    }
}
