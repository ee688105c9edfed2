package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * A transaction on a database without shared locks. The store's own transactions take turns on one row, so they need row
 * locks only against callers' transactions, which take no turn because they may stay open for long.
 */
final class TurnTakingTransaction extends TableTransaction {
    private static final KeyedRows<JobKey, JobRef> REFS_IN_JOBS =
            new KeyedRows<>(JobRows.TABLE, JobRef::key, JobRows.REF_COLUMNS, QueryMapper::jobRefs);

    private final boolean hasTurn;

    private TurnTakingTransaction(Tables tables, Mappers mappers, boolean hasTurn) {
        super(tables, mappers, mappers, QueueLocking.BY_KEY);
        this.hasTurn = hasTurn;
    }

    static TurnTakingTransaction inTurn(Tables tables, Mappers mappers, Duration wait) {
        var unused = mappers.get(MemberMapper.class).token(tables.dialect().lockPatiently(wait));
        return new TurnTakingTransaction(tables, mappers, true);
    }

    static TurnTakingTransaction ofCaller(Tables tables, Mappers mappers) {
        return new TurnTakingTransaction(tables, mappers, false);
    }

    /**
     * Whoever replaces a job locks both of its rows, so either will do. Callers take the reference, and the store's own
     * transactions the other, so that they do not wait for each other.
     */
    @Override
    public Locked<JobKey, JobRef> shareJobs(Set<JobKey> keys, LockMode mode) {
        return lock(hasTurn ? REFS_IN_JOBS : KeyedRows.JOB_REFS, keys, mode);
    }

    /** A query that has waited for a row does not find the row that replaced it, so it asks again for what is there. */
    @Override
    <K extends Comparable<K>, V> Map<K, V> take(KeyedRows<K, V> rows, Set<K> keys, LockMode mode) {
        Map<K, V> held = super.take(rows, keys, mode);
        Set<K> replaced = waits(mode) ? existing(rows, missing(keys, held)) : Set.of();
        if (!replaced.isEmpty()) {
            held.putAll(take(rows, replaced, mode));
        }
        return held;
    }
}
