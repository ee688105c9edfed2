package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows are read and locked by key.
 *
 * @param table the table
 * @param keyOf a row's key
 * @param query selects rows, given the keys and a lock clause
 */
record KeyedRows<K extends Comparable<K>, V>(
        Table<K, V> table, Function<V, K> keyOf, Function<Mappers, BiFunction<Sql, Sql, List<V>>> query) {
    static final KeyedRows<LimitKey, Limit> LIMITS =
            new KeyedRows<>(LimitMapper.TABLE, Limit::key, mappers -> mappers.get(LimitMapper.class)::byKey);
    static final KeyedRows<JobKey, StoredJob> JOBS =
            new KeyedRows<>(JobMapper.TABLE, StoredJob::key, mappers -> mappers.get(JobMapper.class)::byKey);
    static final KeyedRows<TriggerKey, StoredTrigger> TRIGGERS =
            new KeyedRows<>(TriggerRows.TABLE, StoredTrigger::key, mappers -> mappers.get(TriggerMapper.class)::byKey);
    static final KeyedRows<FiringId, Firing> FIRINGS =
            new KeyedRows<>(FiringMapper.TABLE, Firing::id, mappers -> mappers.get(FiringMapper.class)::byKey);

    /** The rows that exist, taken in key order. */
    Map<K, V> select(Tables tables, Mappers mappers, Collection<K> keys, @Nullable LockMode mode) {
        Map<K, V> rows = new LinkedHashMap<>();
        Sql lock = mode == null ? new Sql() : tables.dialect().lock(mode);
        tables.batches()
                .select(
                        table,
                        keys.stream().sorted().toList(),
                        from -> query.apply(mappers).apply(from, lock))
                .forEach(row -> rows.put(keyOf.apply(row), row));
        return rows;
    }
}
