package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Work inside a caller's InnoDB transaction, which may be at REPEATABLE READ. There a plain read sees the caller's own
 * changes on top of an old snapshot, and a locking read of a missing key or of a range locks a gap, which keeps others
 * from inserting until the caller commits. So this compares the snapshot with what is committed, which it reads from the
 * side, and locks only rows that one of them has. Such a row locks no gap even if it has been deleted since, because
 * the snapshot keeps it from being purged.
 *
 * <p>If callers have used up the pool, there is no view from the side. Keys are then probed, which locks no gap either,
 * and ranges are read with locks.
 */
final class CallerTransaction extends TableTransaction {
    /** So many of a job's triggers are compared, of which some have most likely not changed since the snapshot. */
    private static final int WITNESSES = 10;

    private final TableReader snapshot;
    private final TableReader locking;
    private final SideReads side;

    /** The second mappers are on the caller's connection too, and lock what they read. */
    CallerTransaction(Tables tables, Mappers own, Mappers locking, SideReads side) {
        super(tables, own, side.orElse(locking));
        this.snapshot = new TableReader(tables, own);
        this.locking = new TableReader(tables, locking);
        this.side = side;
    }

    private <R> Optional<R> committed(Function<TableReader, R> read) {
        return side.tryRead(mappers -> read.apply(new TableReader(tables, mappers)));
    }

    @Override
    public Instant now() {
        return snapshot.now();
    }

    @Override
    <K extends Comparable<K>, V> Locked<K, V> lock(KeyedRows<K, V> rows, Set<K> keys, LockMode mode) {
        Set<K> present = new HashSet<>(snapshot.read(rows, keys).keySet());
        Set<K> unseen = new TreeSet<>(keys);
        unseen.removeAll(present);
        if (!unseen.isEmpty()) {
            present.addAll(committed(reader -> reader.read(rows, unseen).keySet())
                    .orElseGet(() -> unseen.stream()
                            .filter(key -> tables.batches().probe(own, rows.table(), key))
                            .collect(Collectors.toSet())));
        }
        return super.lock(rows, present, mode);
    }

    @Override
    <K extends Comparable<K>, V> Map<K, V> read(KeyedRows<K, V> rows, Set<K> keys) {
        if (keys.isEmpty()) {
            return new HashMap<>();
        }
        Map<K, V> seen = snapshot.read(rows, keys);
        Set<K> doubtful = new HashSet<>(keys);
        Map<K, V> result = side.tryRead(mappers -> {
                    Map<K, V> latest = rows.select(tables, mappers, keys, null);
                    doubtful.removeIf(key -> Objects.equals(latest.get(key), seen.get(key)));
                    // A row that can be locked from the side has no change of the caller's.
                    doubtful.removeAll(
                            rows.select(tables, mappers, doubtful, LockMode.TRY).keySet());
                    return latest;
                })
                .orElseGet(HashMap::new);
        doubtful.forEach(result::remove);
        result.putAll(lock(rows, doubtful, LockMode.SHARE).rows());
        return result;
    }

    @Override
    public List<TriggerKey> triggerKeys(TriggerSelection selection) {
        return List.copyOf(keys(KeyedRows.TRIGGERS, reader -> reader.triggerKeys(selection)));
    }

    /** The keys that a query would find if it saw the caller's changes on top of the latest data. */
    private <K extends Comparable<K>, V> Set<K> keys(KeyedRows<K, V> rows, Function<TableReader, List<K>> query) {
        Set<K> seen = new HashSet<>(query.apply(snapshot));
        return committed(query)
                .flatMap(latest -> reconcile(rows, query, seen, new HashSet<>(latest)))
                .orElseGet(() -> new HashSet<>(query.apply(locking)));
    }

    private <K extends Comparable<K>, V> Optional<Set<K>> reconcile(
            KeyedRows<K, V> rows, Function<TableReader, List<K>> query, Set<K> seen, Set<K> latest) {
        Set<K> doubtful = Stream.concat(seen.stream(), latest.stream())
                .filter(key -> seen.contains(key) != latest.contains(key))
                .collect(Collectors.toSet());
        Set<K> found = new HashSet<>(latest);
        found.removeAll(doubtful);
        Map<K, V> locked = rows.select(tables, own, doubtful, LockMode.WAIT);
        if (locked.isEmpty()) {
            return Optional.of(found);
        }
        // A locked row differs from the committed one only if the caller has changed it, which the snapshot shows.
        return committed(reader -> {
            Map<K, V> stored = reader.read(rows, locked.keySet());
            Set<K> stillLatest = new HashSet<>(query.apply(reader));
            locked.forEach((key, row) -> {
                if ((row.equals(stored.get(key)) ? stillLatest : seen).contains(key)) {
                    found.add(key);
                }
            });
            return found;
        });
    }

    @Override
    public Set<JobKey> jobsWithTriggers(Set<JobKey> jobs, Set<TriggerKey> otherThan) {
        return jobs.stream().filter(job -> hasTrigger(job, otherThan)).collect(Collectors.toSet());
    }

    /** A trigger that both views have settles it, without reading all of the job's. */
    private boolean hasTrigger(JobKey job, Set<TriggerKey> otherThan) {
        Function<TableReader, List<TriggerKey>> first =
                reader -> reader.findTriggers(TriggerQuery.all().ofJob(job), otherThan.size() + WITNESSES).stream()
                        .map(StoredTrigger::key)
                        .filter(key -> !otherThan.contains(key))
                        .toList();
        List<TriggerKey> seen = first.apply(snapshot);
        boolean inBoth =
                !seen.isEmpty() && !Collections.disjoint(seen, committed(first).orElse(List.of()));
        return inBoth || !otherThan.containsAll(triggerKeys(new TriggerSelection.OfJobs(Set.of(job))));
    }
}
