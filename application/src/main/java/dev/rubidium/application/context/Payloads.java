package dev.rubidium.application.context;

import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.Page;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Fetches the data that a store has left unread, and keeps the amount in hand bounded. */
public final class Payloads {
    /** The data that one transaction handles, as {@link JobDataMap#weight()} counts it. */
    public static final long BATCH_WEIGHT = 4_000_000;

    /** A database may log the whole of each row that changes, so data that is never fetched has a cost too. */
    public static final long CHANGED_WEIGHT = 2 * BATCH_WEIGHT;

    /** The data on one page of a listing. */
    public static final long PAGE_WEIGHT = 16_000_000;

    private Payloads() {}

    /** These jobs with their data, without any that has been deleted meanwhile. */
    public static Map<JobKey, StoredJob> ofJobs(RowReader reader, Collection<StoredJob> jobs) {
        return fetch(jobs, StoredJob::key, StoredJob::data, reader::wholeJobs);
    }

    /** These triggers with their data, likewise. */
    public static Map<TriggerKey, StoredTrigger> ofTriggers(RowReader reader, Collection<StoredTrigger> triggers) {
        return fetch(
                triggers, StoredTrigger::key, trigger -> trigger.definition().data(), reader::wholeTriggers);
    }

    /** These runs with their data, likewise. */
    public static Map<String, StoredRun> ofRuns(RowReader reader, Collection<StoredRun> runs) {
        return fetch(runs, StoredRun::id, run -> run.input().data(), reader::wholeRuns);
    }

    /** These entries of the history with their data, likewise. */
    public static Map<RunId, Run> ofEntries(RowReader reader, Collection<Run> entries) {
        return fetch(
                entries,
                Run::id,
                entry -> entry.input() == null
                        ? JobDataMap.empty()
                        : entry.input().data(),
                reader::wholeEntries);
    }

    /** The page of a listing that was read with one row more than its size. Large data makes it end early. */
    public static <R, T> Page<T> page(
            List<R> found, int size, ToLongFunction<R> weight, Function<List<R>, Collection<T>> fetch) {
        List<R> rows = first(found.subList(0, Math.min(size, found.size())), weight, PAGE_WEIGHT);
        return new Page<>(List.copyOf(fetch.apply(rows)), rows.size() < found.size());
    }

    /** The first rows, up to the one with which their weight reaches the limit. */
    public static <T> List<T> first(List<T> rows, ToLongFunction<T> weight, long limit) {
        int count = 0;
        for (long total = 0; count < rows.size() && total < limit; count++) {
            total += weight.applyAsLong(rows.get(count));
        }
        return rows.subList(0, count);
    }

    /** The rows in parts, of which each is about as much data as one transaction handles. */
    public static <T> List<List<T>> inParts(List<T> rows, ToLongFunction<T> weight) {
        List<List<T>> parts = new ArrayList<>();
        for (int from = 0;
                from < rows.size();
                from += parts.get(parts.size() - 1).size()) {
            parts.add(first(rows.subList(from, rows.size()), weight, BATCH_WEIGHT));
        }
        return parts;
    }

    private static <K, V> Map<K, V> fetch(
            Collection<V> rows,
            Function<V, K> keyOf,
            Function<V, JobDataMap> dataOf,
            Function<Set<K>, Map<K, V>> read) {
        Map<K, V> whole = new LinkedHashMap<>(rows.size() * 4 / 3 + 1);
        Set<K> unread = new HashSet<>();
        for (V row : rows) {
            K key = keyOf.apply(row);
            whole.put(key, row);
            if (dataOf.apply(row).isUnread()) {
                unread.add(key);
            }
        }
        Map<K, V> fetched = read.apply(unread);
        unread.forEach(key -> whole.compute(key, (same, light) -> fetched.get(key)));
        return whole;
    }
}
