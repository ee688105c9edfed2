package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.NamesJson;
import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.table.QueueLocking.Stretch;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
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
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The port's locks and writes, as InnoDB has them at READ COMMITTED. */
class TableTransaction extends TableReader implements StoreTransaction {
    final Mappers own;
    private final QueueLocking queueLocking;

    /** Locks and writes through the first mappers, and reads through the second. */
    TableTransaction(Tables tables, Mappers own, Mappers reads, QueueLocking queueLocking) {
        super(tables, reads);
        this.own = own;
        this.queueLocking = queueLocking;
    }

    /** The mappers that look at a queue before its rows are locked. */
    Mappers queueReads() {
        return own;
    }

    @Override
    public Optional<Instant> lockMember(long member, LockMode mode) {
        return own.get(MemberMapper.class)
                .fence(member, tables.dialect().lock(mode))
                .map(tables::time);
    }

    @Override
    public Optional<Member> tryLockMember(long member) {
        return own.get(MemberMapper.class).tryLock(member).map(MemberMapper.Sighting::member);
    }

    @Override
    public PausedGroups lockPausedGroups() {
        return tables.pausedGroups(own, tables.dialect().lock(LockMode.WAIT));
    }

    @Override
    public Map<String, Calendar> lockCalendars(Set<String> names, LockMode mode) {
        return CalendarRows.readable(take(KeyedRows.CALENDARS, names, mode));
    }

    @Override
    public Locked<LimitKey, Limit> lockLimits(Set<LimitKey> keys, LockMode mode) {
        return lock(KeyedRows.LIMITS, keys, mode);
    }

    @Override
    public Locked<JobKey, JobRef> shareJobs(Set<JobKey> keys, LockMode mode) {
        return lock(KeyedRows.JOB_REFS, keys, mode);
    }

    @Override
    public Locked<JobKey, StoredJob> lockJobStates(Set<JobKey> keys, LockMode mode) {
        return lock(KeyedRows.JOBS, keys, mode);
    }

    @Override
    public Locked<JobKey, StoredJob> lockJobs(Set<JobKey> keys, LockMode mode) {
        Locked<JobKey, JobRef> refs = lock(KeyedRows.JOB_REFS, keys, mode);
        Locked<JobKey, StoredJob> jobs = lock(KeyedRows.JOBS, refs.rows().keySet(), mode);
        Set<JobKey> busy = new HashSet<>(refs.busy());
        busy.addAll(jobs.busy());
        return new Locked<>(jobs.rows(), busy);
    }

    @Override
    public Locked<TriggerKey, StoredTrigger> lockTriggers(Set<TriggerKey> keys, LockMode mode) {
        return lock(KeyedRows.TRIGGERS, keys, mode);
    }

    @Override
    public Locked<String, StoredRun> lockRuns(Set<String> ids, LockMode mode) {
        Map<String, StoredRun> held = take(KeyedRows.FIRST_CLAIMS, ids, mode);
        held.putAll(take(KeyedRows.RUNS, missing(ids, held), mode));
        if (waits(mode)) {
            return Locked.of(held);
        }
        Set<String> absent = missing(ids, held);
        Set<String> busy = new HashSet<>(existing(KeyedRows.FIRST_CLAIMS, absent));
        busy.addAll(existing(KeyedRows.RUNS, absent));
        return new Locked<>(held, busy);
    }

    <K extends Comparable<K>, V> Locked<K, V> lock(KeyedRows<K, V> rows, Set<K> keys, LockMode mode) {
        Map<K, V> held = take(rows, keys, mode);
        return waits(mode) ? Locked.of(held) : new Locked<>(held, existing(rows, missing(keys, held)));
    }

    /** Locks rows by key, and returns those that it got. */
    <K extends Comparable<K>, V> Map<K, V> take(KeyedRows<K, V> rows, Set<K> keys, LockMode mode) {
        return rows.select(tables, own, keys, mode);
    }

    /** Those of the keys that have a row, found without locking or waiting. */
    <K extends Comparable<K>, V> Set<K> existing(KeyedRows<K, V> rows, Set<K> keys) {
        return read(rows, keys).keySet();
    }

    static boolean waits(LockMode mode) {
        return mode == LockMode.WAIT || mode == LockMode.SHARE;
    }

    @Override
    public List<StoredTrigger> lockDueTriggers(Set<String> jobTypes, @Nullable Instant from, Instant until, int count) {
        return jobTypes.isEmpty()
                ? List.of()
                : lockBetween(KeyedRows.TRIGGERS, queues.dueTriggers(jobTypes), from, until, count);
    }

    @Override
    public List<StoredRun> lockDueRuns(
            Set<String> jobTypes, boolean backfills, @Nullable Instant from, Instant until, int count) {
        return jobTypes.isEmpty()
                ? List.of()
                : lockBetween(KeyedRows.RUNS, queues.dueRuns(jobTypes, backfills), from, until, count);
    }

    private <K extends Comparable<K>, V> List<V> lockBetween(
            KeyedRows<K, V> rows, Route queue, @Nullable Instant from, Instant until, int count) {
        Route due =
                queue.where("queued_at BETWEEN ? AND ?", from == null ? -Long.MAX_VALUE : from.toEpochMilli(), until);
        return queueLocking.lockFirst(this, rows, List.of(new Stretch(due, count)));
    }

    @Override
    public List<Queued> lockBlocked(Map<Blocker, Integer> counts) {
        List<Stretch> triggers = new ArrayList<>();
        List<Stretch> runs = new ArrayList<>();
        for (Queues.Heads heads : queues.heads(queueReads(), counts.keySet())) {
            int count = counts.getOrDefault(heads.blocker(), 0);
            if (heads.triggers()) {
                triggers.add(new Stretch(queues.triggers(heads.blocker()), count));
            }
            if (heads.runs()) {
                runs.add(new Stretch(queues.runs(heads.blocker()), count));
            }
        }
        List<Queued> locked = new ArrayList<>(queueLocking.lockFirst(this, KeyedRows.TRIGGERS, triggers));
        locked.addAll(queueLocking.lockFirst(this, KeyedRows.RUNS, runs));
        return locked;
    }

    @Override
    public void apply(ChangeSet changes) {
        Batches batches = tables.batches();
        batches.write(own, MemberMapper.MEMBERS, changes.members());
        batches.write(own, MemberMapper.CHECK_INS, changes.members());
        PausedGroups pauses = changes.pausedGroups();
        if (pauses != null) {
            // Random, because a count could come round again after a rollback. Only a new row has 0.
            long revision = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
            own.get(PauseMapper.class).setPauses(revision, NamesJson.encodePauses(pauses));
        }
        batches.write(own, CalendarRows.TABLE, changes.calendars());
        batches.write(own, LimitRows.TABLE, changes.limits());
        JobRows.write(batches, own, changes.jobs());
        batches.update(own, JobRows.WHOLE, changes.redefinedJobs());
        batches.write(own, TriggerRows.TABLE, changes.triggers());
        RunRows.write(batches, own, changes.runs());
        batches.insert(own, HistoryRows.TABLE, changes.history());
        ChangeSet.ActivityReport activity = changes.activity();
        if (activity != null) {
            report(activity);
        }
    }

    private void report(ChangeSet.ActivityReport report) {
        Instant cutOff = report.deleteBefore();
        Set<ActivityMapper.Slot> outdated = new LinkedHashSet<>();
        if (cutOff != null) {
            outdated.addAll(own.get(ActivityMapper.class).before(cutOff));
        }
        List<ActivityMapper.Minute> minutes = report.minutes().stream()
                .filter(totals -> cutOff == null || !totals.minute().isBefore(cutOff))
                .map(totals -> new ActivityMapper.Minute(report.node(), totals))
                .toList();
        minutes.forEach(minute -> outdated.add(minute.slot()));
        tables.batches().delete(own, ActivityMapper.TABLE, outdated);
        tables.batches().insert(own, ActivityMapper.TABLE, minutes);
    }

    @Override
    public int deleteEntriesThrough(RunId last, int count) {
        Route ended =
                HistoryRows.ofOutcome(tables, Index.HISTORY, last.outcome()).where("ended_at <= ?", last.endedAt());
        List<RunId> oldest = own.get(QueryMapper.class).entryIds(ended.first(count));
        return tables.batches()
                .delete(
                        own,
                        HistoryRows.TABLE,
                        oldest.stream().filter(id -> id.compareTo(last) <= 0).toList());
    }
}
