package dev.rubidium.application.context;

import dev.rubidium.SchedulerListener;
import dev.rubidium.application.duty.Alarm;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.TriggerKey;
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
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at a transaction: its writes, and the news to give once they are committed. */
public final class UnitOfWork {
    private final NodeContext node;
    private final StoreTransaction tx;
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final List<Run> entries = new ArrayList<>();
    private final List<Predicate<StoredRun>> recalls = new ArrayList<>();
    private final Set<Alarm> alarms = new HashSet<>();
    private ChangeSet changes = new ChangeSet();
    private @Nullable Instant earliestDue;
    private long weightOfEntries;

    UnitOfWork(NodeContext node, StoreTransaction tx) {
        this.node = node;
        this.tx = tx;
    }

    /** The node. */
    public NodeContext node() {
        return node;
    }

    /** Reads and locks. They see what has been {@linkplain #flush() flushed}. */
    public StoreTransaction tx() {
        return tx;
    }

    /** What is to be written. */
    public ChangeSet changes() {
        return changes;
    }

    /** Asks for the store's time. */
    public Instant now() {
        return timed(tx::now);
    }

    /** Takes the fence, and returns the store's time. Throws a {@link FencedException} if the member is gone. */
    public Instant fence(long member, LockMode mode) {
        return timed(() -> tx.lockMember(member, mode).orElseThrow(() -> new FencedException(member)));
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

    /** Locks triggers, waiting for them, and returns those that are there in key order. */
    public Collection<StoredTrigger> lockTriggers(Collection<TriggerKey> keys) {
        return new TreeMap<>(tx.lockTriggers(new LinkedHashSet<>(keys), LockMode.WAIT)
                        .rows())
                .values();
    }

    /** Reads the keys of a selection a page at a time, and flushes after each page. */
    public void forEachPage(TriggerSelection selection, int size, Consumer<List<TriggerKey>> edit) {
        Pages.<TriggerKey>forEach(
                size, (after, count) -> tx.triggerKeys(selection, after, count), edit.andThen(page -> flush()));
    }

    /** The same for the ids of runs. */
    public void forEachPage(RunSelection selection, Consumer<List<String>> edit) {
        Pages.<String>forEach(
                Pages.SIZE, (after, count) -> tx.runIds(selection, after, count), edit.andThen(page -> flush()));
    }

    /** Writes a trigger if it has changed, and tells of what that means. */
    public void update(StoredTrigger before, StoredTrigger after) {
        if (before.equals(after)) {
            return;
        }
        changes.triggers().update(after);
        TriggerKey key = after.key();
        TriggerStatus was = before.status();
        TriggerStatus is = after.status();
        if (was.error() == null && is.error() != null) {
            report("Trigger " + key + " is in ERROR: " + is.error());
        } else if (!was.state().isPaused() && is.state().isPaused()) {
            tell(listener -> listener.triggerPaused(key));
        } else if (was.state().isPaused() && is.pausedBy() == null) {
            tell(listener -> listener.triggerResumed(key));
        }
    }

    /** Writes a run if it has changed. */
    public void update(StoredRun before, StoredRun after) {
        if (!before.equals(after)) {
            changes.runs().update(before, after);
            if (after.state() instanceof RunState.Waiting waiting && waiting.error() != null) {
                report("Run " + after.id() + " of job " + after.jobKey() + " is in ERROR: " + waiting.error());
            }
        }
    }

    /** Adds an entry to the history. Beyond a page of data in one transaction, listeners get entries without theirs. */
    public void record(Run entry) {
        weightOfEntries += entry.weight();
        entries.add(weightOfEntries <= Payloads.PAGE_WEIGHT ? entry : entry.keeping(null, null));
        if (node.historySize() > 0) {
            changes.history().add(entry);
        }
    }

    /** Tells the scheduler's listeners, after the commit. */
    public void tell(Consumer<SchedulerListener> call) {
        tell(0, call);
    }

    /** The same, for news that holds data of this weight. */
    public void tell(long weight, Consumer<SchedulerListener> call) {
        if (node.listeners().hasSchedulerListeners()) {
            afterCommit(() -> node.listeners().tell(weight, call));
        }
    }

    /** Reports an error, after the commit. */
    public void report(String message) {
        afterCommit(() -> node.listeners().report(message, null));
    }

    /** After the commit, hands back those of this node's runs that match and have not begun. */
    public void recall(Predicate<StoredRun> which) {
        recalls.add(which);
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
        changes.triggers().inserted().values().forEach(this::noteDueTime);
        changes.triggers().updated().values().forEach(this::noteDueTime);
        changes.runs().inserted().forEach(this::noteDueTime);
        changes.runs().updated().forEach(update -> noteDueTime(update.after()));
        tx.apply(changes);
        changes = new ChangeSet();
    }

    List<Runnable> actions() {
        return afterCommit;
    }

    List<Run> entries() {
        return entries;
    }

    List<Predicate<StoredRun>> recalls() {
        return recalls;
    }

    @Nullable
    Instant earliestDue() {
        return earliestDue;
    }

    private Instant timed(Supplier<Instant> question) {
        long askedAt = node.time().monotonicMicros();
        Instant now = question.get();
        node.clock().sync(now, askedAt);
        return now;
    }

    private void noteDueTime(Queued queued) {
        Instant due = queued.acquirableAt();
        if (due != null && (earliestDue == null || due.isBefore(earliestDue))) {
            earliestDue = due;
        }
    }
}
