package dev.rubidium.application.context;

import dev.rubidium.SchedulerListener;
import dev.rubidium.application.duty.Alarm;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.decision.Skip;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt at a transaction: its writes, and the news to give once they are committed. */
public final class UnitOfWork {
    private static final int CHUNK = 1000;

    private final NodeContext node;
    private final StoreTransaction tx;
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private final Set<Alarm> alarms = new HashSet<>();
    private ChangeSet changes = new ChangeSet();
    private @Nullable Instant earliestDue;

    UnitOfWork(NodeContext node, StoreTransaction tx) {
        this.node = node;
        this.tx = tx;
    }

    /** The node. */
    public NodeContext node() {
        return node;
    }

    /** Reads and locks. */
    public StoreTransaction tx() {
        return tx;
    }

    /** What is to be written. */
    public ChangeSet changes() {
        return changes;
    }

    /** Takes the fence, and returns the store's time. Throws a {@link FencedException} if the member is gone. */
    public Instant fence(long member, LockMode mode) {
        Instant now = tx.lockMember(member, mode).orElseThrow(() -> new FencedException(member));
        node.clock().sync(now);
        return now;
    }

    /** The calendars that these triggers name. */
    public Map<String, Calendar> calendarsOf(Collection<StoredTrigger> triggers) {
        Set<String> names = new HashSet<>();
        for (StoredTrigger trigger : triggers) {
            String name = trigger.definition().options().calendar();
            if (name != null) {
                names.add(name);
            }
        }
        return tx.calendars(names);
    }

    /** Writes a trigger if it has changed, and tells of what that means. */
    public void update(StoredTrigger before, StoredTrigger after) {
        if (before.equals(after)) {
            return;
        }
        changes.triggers().update(after);
        TriggerStatus was = before.status();
        TriggerStatus is = after.status();
        if (was.error() == null && is.error() != null) {
            report("Trigger " + after.key() + " is in ERROR: " + is.error());
        } else if (!was.state().isPaused() && is.state().isPaused()) {
            tell(listener -> listener.triggerPaused(after.key()));
        } else if (was.state().isPaused() && is.pausedBy() == null) {
            tell(listener -> listener.triggerResumed(after.key()));
        }
    }

    /** Locks triggers in key order, a chunk at a time, so that a command over millions needs little memory. */
    public void forEachLocked(Collection<TriggerKey> keys, Consumer<Collection<StoredTrigger>> edit) {
        List<TriggerKey> sorted = keys.stream().sorted().toList();
        for (int from = 0; from < sorted.size(); from += CHUNK) {
            if (from > 0) {
                flush();
            }
            Set<TriggerKey> chunk = new LinkedHashSet<>(sorted.subList(from, Math.min(sorted.size(), from + CHUNK)));
            edit.accept(new TreeMap<>(tx.lockTriggers(chunk, LockMode.WAIT).rows()).values());
        }
    }

    /** Adds an entry to the history. */
    public void record(Run run) {
        runs.add(run);
        if (node.historySize() > 0) {
            changes.runs().add(run);
        }
    }

    /** Records what a trigger has passed over. */
    public void record(Skip skip, JobDetail job, Instant now) {
        if (skip.count() > 0) {
            record(skip.toRun(node.ids().entry(), job, node.settings().nodeName(), now));
        }
        if (skip.misfire()) {
            Trigger trigger = skip.trigger().definition();
            afterCommit(() -> node.listeners()
                    .tellOfTrigger(trigger.key(), listener -> listener.triggerMisfired(trigger, skip.count())));
        }
    }

    /** Tells the scheduler's listeners, after the commit. */
    public void tell(Consumer<SchedulerListener> call) {
        if (node.listeners().hasSchedulerListeners()) {
            afterCommit(() -> node.listeners().tell(call));
        }
    }

    /** Reports an error, after the commit. */
    public void report(String message) {
        afterCommit(() -> node.listeners().report(message, null));
    }

    /** Wakes a duty after the commit, once however often it is asked for. */
    public void ringAfterCommit(Alarm alarm, Duration within) {
        if (alarms.add(alarm)) {
            afterCommit(() -> alarm.ringWithin(within));
        }
    }

    /** Does something after the commit. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Sends what is to be written so far. */
    public void flush() {
        RowChanges<TriggerKey, StoredTrigger> triggers = changes.triggers();
        triggers.inserted().values().forEach(this::noteDueTime);
        triggers.updated().values().forEach(this::noteDueTime);
        tx.apply(changes);
        changes = new ChangeSet();
    }

    List<Runnable> actions() {
        return afterCommit;
    }

    List<Run> runs() {
        return runs;
    }

    @Nullable
    Instant earliestDue() {
        return earliestDue;
    }

    private void noteDueTime(StoredTrigger trigger) {
        Instant due = trigger.dueAt();
        if (due != null && (earliestDue == null || due.isBefore(earliestDue))) {
            earliestDue = due;
        }
    }
}
