package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.NamesJson;
import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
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
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The port's locks and writes, as InnoDB has them at READ COMMITTED. */
class TableTransaction extends TableReader implements StoreTransaction {
    final Mappers own;

    /** Locks and writes through the first mappers, and reads through the second. */
    TableTransaction(Tables tables, Mappers own, Mappers reads) {
        super(tables, reads);
        this.own = own;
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
    public Gate lockGate(LockMode mode) {
        return gate(own, tables.dialect().lock(mode));
    }

    @Override
    public Optional<Gate> tryShareGate() {
        return tables.gate(own, tables.dialect().lock(LockMode.SHARE).syntax(" SKIP LOCKED"));
    }

    @Override
    public Locked<LimitKey, Limit> lockLimits(Set<LimitKey> keys, LockMode mode) {
        return lock(KeyedRows.LIMITS, keys, mode);
    }

    @Override
    public Locked<JobKey, StoredJob> lockJobs(Set<JobKey> keys, LockMode mode) {
        return lock(KeyedRows.JOBS, keys, mode);
    }

    @Override
    public Locked<TriggerKey, StoredTrigger> lockTriggers(Set<TriggerKey> keys, LockMode mode) {
        return lock(KeyedRows.TRIGGERS, keys, mode);
    }

    @Override
    public Map<FiringId, Firing> lockFirings(Set<FiringId> ids) {
        return lock(KeyedRows.FIRINGS, ids, LockMode.WAIT).rows();
    }

    <K extends Comparable<K>, V> Locked<K, V> lock(KeyedRows<K, V> rows, Set<K> keys, LockMode mode) {
        Map<K, V> held = rows.select(tables, own, keys, mode);
        if (mode != LockMode.TRY || held.size() == keys.size()) {
            return Locked.of(held);
        }
        Set<K> absent = new HashSet<>(keys);
        absent.removeAll(held.keySet());
        return new Locked<>(held, super.read(rows, absent).keySet());
    }

    @Override
    public List<StoredTrigger> lockDue(Set<String> jobTypes, @Nullable Instant from, Instant until, int count) {
        long earliest = from == null ? -Long.MAX_VALUE : from.toEpochMilli();
        return jobTypes.isEmpty()
                ? List.of()
                : lockFirst(
                        count, (most, lock) -> own.get(TriggerMapper.class).due(jobTypes, earliest, until, most, lock));
    }

    /** Locks the first free rows of a queue, given a query that takes the most rows and a lock clause. */
    List<StoredTrigger> lockFirst(int count, BiFunction<Integer, Sql, List<StoredTrigger>> queue) {
        return queue.apply(count, tables.dialect().lock(LockMode.TRY));
    }

    @Override
    public List<StoredTrigger> lockWaiting(Map<LimitKey, Integer> counts) {
        List<StoredTrigger> locked = new ArrayList<>();
        Sql lock = tables.dialect().lock(LockMode.TRY);
        for (var remaining = awaited(counts).entrySet().iterator(); remaining.hasNext(); ) {
            Sql union = new Sql();
            for (int i = 0; i < Batches.MAX_ROWS && remaining.hasNext(); i++) {
                var limit = remaining.next();
                union.syntax(i == 0 ? "(" : " UNION ALL (")
                        .value(waitingFor(limit.getKey(), limit.getValue(), lock))
                        .syntax(")");
            }
            locked.addAll(own.get(TriggerMapper.class).union(union));
        }
        locked.sort(StoredTrigger.QUEUE_ORDER);
        return locked;
    }

    /** A look at each limit costs a small part of a locking query, and most limits have no queue. */
    private Map<LimitKey, Integer> awaited(Map<LimitKey, Integer> counts) {
        if (counts.size() <= 1) {
            return counts;
        }
        Map<LimitKey, Integer> awaited = new TreeMap<>();
        tables.batches()
                .asTables(
                        LimitMapper.TABLE.key(),
                        counts.keySet(),
                        keys -> own.get(TriggerMapper.class)
                                .awaited(keys)
                                .forEach(key -> awaited.put(key, counts.get(key))));
        return awaited;
    }

    Sql waitingFor(LimitKey limit, int count, Sql lock) {
        return Sql.of(
                TriggerMapper.SELECT + "FROM rb_triggers ? WHERE scheduler = ? AND state = 2 AND awaited_limit = ?"
                        + TriggerMapper.IN_ORDER + " LIMIT ? ?",
                Sql.of(tables.dialect().useIndex("rb_triggers_queue")),
                tables.scheduler(),
                KeyColumns.limitBytes(limit),
                count,
                lock);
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
            own.get(GateMapper.class).setPauses(revision, NamesJson.encodePauses(pauses));
        }
        batches.write(own, CalendarMapper.TABLE, changes.calendars());
        batches.write(own, LimitMapper.TABLE, changes.limits());
        batches.write(own, JobMapper.TABLE, changes.jobs());
        batches.write(own, TriggerRows.TABLE, changes.triggers());
        batches.write(own, FiringMapper.TABLE, changes.firings());
        batches.insert(own, HistoryMapper.TABLE, changes.runs());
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
    public int deleteRunsThrough(RunId last, int count) {
        List<RunId> oldest =
                own.get(HistoryMapper.class).oldest(HistoryMapper.OUTCOMES.of(last.outcome()), last.endedAt(), count);
        return tables.batches()
                .delete(
                        own,
                        HistoryMapper.TABLE,
                        oldest.stream().filter(id -> id.compareTo(last) <= 0).toList());
    }
}
