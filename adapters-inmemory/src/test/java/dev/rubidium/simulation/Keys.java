package dev.rubidium.simulation;

import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Checks what a trigger's key promises: a one-off is one piece of work, and some schedules never overlap themselves. */
final class Keys {
    private final Promises promises;
    private final Map<TriggerKey, StoredTrigger> unfired = new TreeMap<>();

    Keys(Promises promises) {
        this.promises = promises;
    }

    /** The one-offs that were accepted, and have been neither fired, missed nor withdrawn. */
    Set<TriggerKey> unfired() {
        return unfired.keySet();
    }

    boolean isHeld(TriggerKey key) {
        return unfired.containsKey(key) || holder(key).isPresent();
    }

    void apply(Command command) {
        if (command instanceof Command.Replace replace) {
            unfired.remove(replace.key());
        } else if (command instanceof Command.Unschedule unschedule) {
            unfired.remove(unschedule.key());
        }
    }

    /** Follows a commit, after the ledger has. */
    void committed(Commit commit) {
        commit.triggers().forEach((key, row) -> {
            StoredTrigger before = promises.trigger(key);
            if (row == null) {
                promises.ledger().under(key).forEach(run -> {
                    run.keyWasFree = true;
                    // A deletion that is cut off may leave a run without the trigger by which it could be moved.
                    run.movable &= !run.mayBeDeleted;
                });
            }
            if (row != null && !row.isComplete() && (before == null || before.incarnation() != row.incarnation())) {
                accepted(commit.command(), row);
            } else if ((row == null || row.isComplete()) && unfired.containsKey(key)) {
                JobKey job = unfired.remove(key).jobKey();
                promises.require(
                        commit.command().equals(new Command.DeleteJob(job)), () -> "one-off " + key + " vanished");
            }
        });
    }

    void fired(StoredTrigger trigger, TrackedRun run) {
        TriggerKey key = trigger.key();
        if (trigger.isOneOff()) {
            promises.require(unfired.remove(key) != null, () -> "one-off " + key + " fired without being owed");
            requireAlone(run);
            run.movable = true;
        } else if (trigger.hasFixedDelay() || trigger.definition().options().overlap() == OverlapPolicy.SKIP) {
            promises.ledger()
                    .under(key)
                    .filter(other -> other.origin instanceof Origin.Scheduled && !other.byHand && !other.hasLeftKey())
                    .filter(other -> other.job.equals(run.job) && !other.keyWasFree)
                    .forEach(other -> promises.require(false, () -> run + " overlaps " + other));
        }
    }

    void retried(TrackedRun run) {
        if (run.isOneOff()) {
            requireAlone(run);
            StoredTrigger trigger = promises.trigger(run.occurrence.trigger());
            run.movable = trigger == null || trigger.isComplete();
        }
    }

    void missed(StoredTrigger trigger) {
        unfired.remove(trigger.key());
    }

    void takenBack(TrackedRun run, StoredTrigger trigger) {
        if (run.isOneOff() && trigger != null) {
            unfired.put(trigger.key(), trigger);
        }
    }

    private void accepted(Command command, StoredTrigger trigger) {
        TriggerKey key = trigger.key();
        promises.require(
                !isHeld(key) || command.equals(new Command.Replace(key, key)),
                () -> "key " + key + " was accepted again while it was held by "
                        + holder(key).map(String::valueOf).orElse("a one-off that has not fired"));
        if (trigger.isOneOff()) {
            unfired.put(key, trigger);
        }
    }

    private void requireAlone(TrackedRun run) {
        holder(run.occurrence.trigger())
                .ifPresent(other -> promises.require(false, () -> "one key runs twice: " + run + " and " + other));
    }

    private Optional<TrackedRun> holder(TriggerKey key) {
        return promises.ledger()
                .under(key)
                .filter(run -> run.isOneOff() && !run.hasLeftKey())
                .findFirst();
    }
}
