package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The only transaction that is running, so a lock is a read. Its writes are kept back until it commits. */
final class MemoryTransaction extends MemoryReader implements StoreTransaction, AutoCloseable {
    private final List<ChangeSet> changeSets = new ArrayList<>(1);
    private final Map<Outcome, Integer> runsToDrop = new EnumMap<>(Outcome.class);
    private final Set<TriggerKey> deletedTriggers = new HashSet<>();
    private final Map<JobKey, TriggerKey> firstTriggerLeft = new HashMap<>();
    private int setsInDeletedTriggers;
    private boolean holdsCheckIns;

    MemoryTransaction(Tables tables, TimeSource time) {
        super(tables, time);
    }

    @Override
    public Optional<Instant> lockMember(long member, LockMode mode) {
        return tables.members.containsKey(member) ? Optional.of(now()) : Optional.empty();
    }

    @Override
    public Optional<Member> tryLockMember(long member) {
        holdsCheckIns = holdsCheckIns || tables.checkIns.tryLock();
        return holdsCheckIns ? Optional.ofNullable(tables.members.get(member)) : Optional.empty();
    }

    @Override
    public Gate lockGate(LockMode mode) {
        return new Gate(now(), pausedGroups());
    }

    @Override
    public Optional<Gate> tryShareGate() {
        return Optional.of(lockGate(LockMode.SHARE));
    }

    @Override
    public Locked<LimitKey, Limit> lockLimits(Set<LimitKey> keys, LockMode mode) {
        return Locked.of(limits(keys));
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
    public Map<FiringId, Firing> lockFirings(Set<FiringId> ids) {
        return lookUp(ids, tables.firings::get);
    }

    @Override
    public List<StoredTrigger> lockDue(Set<String> jobTypes, @Nullable Instant from, Instant until, int count) {
        long earliest = from == null ? Long.MIN_VALUE : from.toEpochMilli();
        return tables.triggers.due.first(jobTypes::contains, earliest, until.toEpochMilli(), count);
    }

    @Override
    public List<StoredTrigger> lockWaiting(Map<LimitKey, Integer> counts) {
        List<StoredTrigger> found = new ArrayList<>();
        counts.forEach((limit, count) ->
                tables.triggers.behindLimits.get(limit).all().limit(count).forEach(row -> found.add(row.trigger())));
        return found;
    }

    @Override
    public void apply(ChangeSet changes) {
        changeSets.add(changes);
    }

    @Override
    public int deleteRunsThrough(RunId last, int count) {
        int covered = tables.history.of(last.outcome()).countOldest(id -> id.compareTo(last) <= 0);
        int more = Math.max(0, Math.min(count, covered - runsToDrop.getOrDefault(last.outcome(), 0)));
        runsToDrop.merge(last.outcome(), more, Integer::sum);
        return more;
    }

    /** Leaves out what earlier writes delete, and goes on where the last look did, so a bulk command stays linear. */
    @Override
    Stream<TriggerKey> triggersOf(JobKey job) {
        if (changeSets.isEmpty()) {
            return super.triggersOf(job);
        }
        while (setsInDeletedTriggers < changeSets.size()) {
            RowChanges<TriggerKey, StoredTrigger> changes =
                    changeSets.get(setsInDeletedTriggers++).triggers();
            deletedTriggers.addAll(changes.deleted());
            changes.inserted().forEach((key, trigger) -> {
                deletedTriggers.remove(key);
                firstTriggerLeft.remove(trigger.jobKey());
            });
        }
        Supplier<Stream<TriggerKey>> left = () ->
                tables.triggers.keysOf(job, firstTriggerLeft.get(job)).filter(key -> !deletedTriggers.contains(key));
        left.get().findFirst().ifPresent(first -> firstTriggerLeft.put(job, first));
        return left.get();
    }

    void commit() {
        tables.requireFreeKeys(changeSets);
        runsToDrop.forEach(tables.history::dropOldest);
        changeSets.forEach(tables::write);
    }

    @Override
    public void close() {
        if (holdsCheckIns) {
            tables.checkIns.unlock();
        }
    }
}
