package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.RunChanges;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The only transaction that is running, so a lock is a read. */
final class MemoryTransaction extends MemoryReader implements StoreTransaction, AutoCloseable {
    private final UndoLog undo = new UndoLog();
    private final List<Runnable> atCommit = new ArrayList<>();
    private final Map<Outcome, Integer> entriesToDrop = new EnumMap<>(Outcome.class);
    private boolean committed;
    private boolean holdsCheckIns;

    MemoryTransaction(Tables tables, TimeSource time) {
        super(tables, time);
    }

    @Override
    public Optional<Instant> lockMember(long member, LockMode mode) {
        return tables.admits(member) ? Optional.of(now()) : Optional.empty();
    }

    @Override
    public Optional<Member> tryLockMember(long member) {
        holdsCheckIns = holdsCheckIns || tables.checkIns.tryLock();
        return holdsCheckIns ? Optional.ofNullable(tables.members.get(member)) : Optional.empty();
    }

    @Override
    public PausedGroups lockPausedGroups() {
        return pausedGroups();
    }

    @Override
    public Map<String, Calendar> lockCalendars(Set<String> names, LockMode mode) {
        return calendars(names);
    }

    @Override
    public Locked<LimitKey, Limit> lockLimits(Set<LimitKey> keys, LockMode mode) {
        return Locked.of(limits(keys));
    }

    @Override
    public Locked<JobKey, JobRef> shareJobs(Set<JobKey> keys, LockMode mode) {
        return Locked.of(lookUp(
                keys,
                key -> Optional.ofNullable(tables.jobs.get(key))
                        .map(StoredJob::ref)
                        .orElse(null)));
    }

    @Override
    public Locked<JobKey, StoredJob> lockJobStates(Set<JobKey> keys, LockMode mode) {
        return Locked.of(jobs(keys));
    }

    @Override
    public Locked<JobKey, StoredJob> lockJobs(Set<JobKey> keys, LockMode mode) {
        return Locked.of(jobs(keys));
    }

    @Override
    public Locked<TriggerKey, StoredTrigger> lockTriggers(Set<TriggerKey> keys, LockMode mode) {
        return Locked.of(triggers(keys));
    }

    @Override
    public Locked<String, StoredRun> lockRuns(Set<String> ids, LockMode mode) {
        return Locked.of(runs(ids));
    }

    @Override
    public List<StoredTrigger> lockDueTriggers(Set<String> jobTypes, @Nullable Instant from, Instant until, int count) {
        long earliest = from == null ? Long.MIN_VALUE : from.toEpochMilli();
        return tables.triggers.due.first(jobTypes::contains, earliest, until.toEpochMilli(), trigger -> true, count);
    }

    @Override
    public List<StoredRun> lockDueRuns(
            Set<String> jobTypes, boolean backfills, @Nullable Instant from, Instant until, int count) {
        return tables.runs.due(jobTypes::contains, backfills, from, until, count);
    }

    @Override
    public List<Queued> lockBlocked(Map<Blocker, Integer> counts) {
        List<Queued> found = new ArrayList<>();
        counts.forEach((blocker, count) -> {
            tables.triggers.blocked.get(blocker).all().limit(count).forEach(row -> found.add(row.trigger()));
            tables.runs.behind(blocker).limit(count).forEach(found::add);
        });
        return found;
    }

    @Override
    public void apply(ChangeSet changes) {
        undo.write(changes.limits(), tables.limits::get, UndoLog.Table.of(tables.limits), (old, limit) -> limit);
        undo.write(changes.calendars(), tables.calendars::get, UndoLog.Table.of(tables.calendars), (old, row) -> row);
        undo.write(changes.jobs(), tables.jobs::get, tables.jobs::put, MemoryTransaction::withStateOf);
        changes.redefinedJobs().forEach(job -> undo.put(tables.jobs::put, job.key(), job));
        undo.write(changes.triggers(), tables.triggers::get, tables.triggers::put, MemoryTransaction::withStateOf);
        write(changes.runs());
        PausedGroups before = tables.pausedGroups;
        if (changes.pausedGroups() != null) {
            tables.pausedGroups = changes.pausedGroups();
            undo.onRollBack(() -> tables.pausedGroups = before);
        }
        // No transaction reads these back, and check-ins must not see a member that may yet be rolled back.
        atCommit.add(() -> {
            write(changes.members());
            changes.history()
                    .forEach(entry -> tables.history.of(entry.outcome()).add(entry));
            Optional.ofNullable(changes.activity()).ifPresent(tables.history::report);
        });
    }

    @Override
    public int deleteEntriesThrough(RunId last, int count) {
        int covered = tables.history.of(last.outcome()).countOldest(id -> id.compareTo(last) <= 0);
        int more = Math.max(0, Math.min(count, covered - entriesToDrop.getOrDefault(last.outcome(), 0)));
        entriesToDrop.merge(last.outcome(), more, Integer::sum);
        return more;
    }

    void commit() {
        committed = true;
        entriesToDrop.forEach((outcome, count) -> {
            for (int i = 0; i < count; i++) {
                tables.history.of(outcome).dropOldest();
            }
        });
        atCommit.forEach(Runnable::run);
    }

    @Override
    public void close() {
        if (!committed) {
            undo.rollBack();
        }
        if (holdsCheckIns) {
            tables.checkIns.unlock();
        }
    }

    private void write(RunChanges changes) {
        UndoLog.Table<String, StoredRun> table = tables.runs::put;
        changes.deleted().forEach(run -> undo.put(table, run.id(), null));
        changes.inserted().forEach(run -> undo.insert(table, run.id(), run));
        for (RunChanges.Update update : changes.updated()) {
            StoredRun old = tables.runs.get(update.after().id());
            if (old != null) {
                undo.put(table, old.id(), withStateOf(old, update.after()));
            }
        }
    }

    private void write(RowChanges<Long, Member> changes) {
        for (Long id : changes.deleted()) {
            tables.members.remove(id);
            tables.expelled.remove(id);
            tables.startedThrough.remove(id);
        }
        tables.members.putAll(changes.inserted());
        changes.updated().keySet().stream().filter(tables.members::containsKey).forEach(tables.expelled::add);
    }

    private static StoredJob withStateOf(StoredJob old, StoredJob changed) {
        return (changed.data().isUnread() || changed.defect() != null ? old : old.withData(changed.data()))
                .withPause(changed.pausedBy());
    }

    private static StoredTrigger withStateOf(StoredTrigger old, StoredTrigger changed) {
        StoredTrigger moved = old.with(changed.status(), changed.progress());
        return old.jobType().equals(changed.jobType()) ? moved : moved.withJobType(changed.jobType());
    }

    private static StoredRun withStateOf(StoredRun old, StoredRun changed) {
        return new StoredRun(
                old.jobKey(),
                old.jobIncarnation(),
                old.input(),
                old.place(),
                old.byHand(),
                old.defect(),
                changed.occurrence(),
                changed.jobType(),
                changed.dueAt(),
                changed.callOff(),
                changed.state());
    }
}
