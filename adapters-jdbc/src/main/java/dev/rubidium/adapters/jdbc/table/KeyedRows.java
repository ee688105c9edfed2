package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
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
 * A table whose rows are read and locked by key, and what is read of them.
 *
 * @param table the table
 * @param keyOf a row's key
 * @param columns what is selected
 * @param query runs a query for such rows
 */
record KeyedRows<K extends Comparable<K>, V>(
        Table<K, ?> table, Function<V, K> keyOf, String columns, BiFunction<QueryMapper, Sql, List<V>> query) {

    static final KeyedRows<LimitKey, Limit> LIMITS =
            new KeyedRows<>(LimitRows.TABLE, Limit::key, LimitRows.COLUMNS, QueryMapper::limits);
    static final KeyedRows<String, CalendarRows.Stored> CALENDARS = new KeyedRows<>(
            CalendarRows.TABLE, CalendarRows.Stored::name, CalendarRows.COLUMNS, QueryMapper::calendars);
    static final KeyedRows<JobKey, JobRef> JOB_REFS =
            new KeyedRows<>(JobRows.REFS, JobRef::key, JobRows.REF_COLUMNS, QueryMapper::jobRefs);
    static final KeyedRows<JobKey, StoredJob> JOBS = jobs(DataColumns.SMALL);
    static final KeyedRows<TriggerKey, StoredTrigger> TRIGGERS = triggers(DataColumns.SMALL);
    static final KeyedRows<String, StoredRun> FIRST_CLAIMS = firstClaims(DataColumns.SMALL);
    static final KeyedRows<String, StoredRun> RUNS = runs(DataColumns.SMALL);

    static KeyedRows<JobKey, StoredJob> jobs(DataColumns data) {
        return new KeyedRows<>(JobRows.TABLE, StoredJob::key, JobRows.columns(data), QueryMapper::jobs);
    }

    static KeyedRows<TriggerKey, StoredTrigger> triggers(DataColumns data) {
        return new KeyedRows<>(TriggerRows.TABLE, StoredTrigger::key, TriggerRows.columns(data), QueryMapper::triggers);
    }

    static KeyedRows<String, StoredRun> firstClaims(DataColumns data) {
        return new KeyedRows<>(RunRows.FIRST_CLAIMS, StoredRun::id, RunRows.firstClaimColumns(data), QueryMapper::runs);
    }

    static KeyedRows<String, StoredRun> runs(DataColumns data) {
        return new KeyedRows<>(RunRows.TABLE, StoredRun::id, RunRows.columns(data), QueryMapper::runs);
    }

    static KeyedRows<RunId, Run> entries(DataColumns data) {
        return new KeyedRows<>(HistoryRows.TABLE, Run::id, HistoryRows.columns(data), QueryMapper::entries);
    }

    /** The rows that exist, taken in key order. */
    Map<K, V> select(Tables tables, Mappers mappers, Collection<K> keys, @Nullable LockMode mode) {
        Map<K, V> rows = new LinkedHashMap<>();
        Sql lock = mode == null ? new Sql() : tables.dialect().lock(mode);
        tables.batches()
                .select(table, keys.stream().sorted().toList(), from -> list(mappers, Sql.of("? ?", from, lock)))
                .forEach(row -> rows.put(keyOf.apply(row), row));
        return rows;
    }

    /** The rows of a query, given what follows its FROM. */
    List<V> list(Mappers mappers, Sql from) {
        return query.apply(mappers.get(QueryMapper.class), statement(from));
    }

    /** The rows of several queries for such rows, which share one statement. */
    List<V> union(Mappers mappers, List<Sql> statements) {
        Sql union = new Sql();
        for (int i = 0; i < statements.size(); i++) {
            union.syntax(i == 0 ? "(" : " UNION ALL (").value(statements.get(i)).syntax(")");
        }
        return query.apply(mappers.get(QueryMapper.class), union);
    }

    /** A whole query, given what follows its FROM. */
    Sql statement(Sql from) {
        return new Sql().syntax("SELECT ").syntax(columns).syntax(" FROM ").value(from);
    }
}
