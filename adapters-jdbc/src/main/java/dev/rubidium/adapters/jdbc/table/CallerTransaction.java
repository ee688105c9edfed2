package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work inside a caller's InnoDB transaction, which may be at REPEATABLE READ. There a plain read sees the caller's own
 * changes on top of an old snapshot, and a locking read of a missing key or of a range locks a gap, which keeps others
 * from inserting until the caller commits. So this compares the snapshot with what is committed, which it reads from the
 * side, and locks only rows that one of them has. Such a row locks no gap even if it has been deleted since, because
 * the snapshot keeps it from being purged.
 *
 * <p>If callers have used up the pool, the view from the side is scarce. Keys to lock are then probed instead, which
 * locks no gap either. Ranges and runs are always read from the side, since one gap lock among the first claims would
 * stop every acquisition.
 */
final class CallerTransaction extends TableTransaction {
    /** So many of a job's triggers or runs are compared, of which some have most likely not changed since the snapshot. */
    private static final int WITNESSES = 10;

    private static final Set<String> RUN_TABLES =
            Set.of(KeyedRows.FIRST_CLAIMS.table().name(), KeyedRows.RUNS.table().name());

    /** These are quick to read, and a shared lock on one would hold up work that the caller has not changed. */
    private static final Set<KeyedRows<?, ?>> SMALL_ROWS =
            Set.of(KeyedRows.LIMITS, KeyedRows.JOBS, KeyedRows.TRIGGERS, KeyedRows.FIRST_CLAIMS, KeyedRows.RUNS);

    private final TableReader snapshot;
    private final SideReads side;

    CallerTransaction(Tables tables, Mappers own, SideReads side) {
        super(tables, own, side.evenIfUsedUp(), QueueLocking.BY_KEY);
        this.snapshot = new TableReader(tables, own);
        this.side = side;
    }

    private <R> R committed(Function<TableReader, R> read) {
        return tryCommitted(read).orElseGet(() -> read.apply(new TableReader(tables, side.evenIfUsedUp())));
    }

    private <R> Optional<R> tryCommitted(Function<TableReader, R> read) {
        return side.tryRead(mappers -> read.apply(new TableReader(tables, mappers)));
    }

    @Override
    public Instant now() {
        return snapshot.now();
    }

    /** A queue that is read from an old snapshot only releases too little, which the next sweep makes up for. */
    @Override
    Mappers queueReads() {
        return side.orElse(own);
    }

    @Override
    public List<StoredRun> claimed(ClaimSelection selection) {
        return tryCommitted(reader -> reader.claimed(selection)).orElseGet(() -> snapshot.claimed(selection));
    }

    @Override
    <K extends Comparable<K>, V> Set<K> existing(KeyedRows<K, V> rows, Set<K> keys) {
        return keys.isEmpty()
                ? Set.of()
                : tryCommitted(reader -> reader.read(rows, keys))
                        .orElseGet(() -> snapshot.read(rows, keys))
                        .keySet();
    }

    @Override
    <K extends Comparable<K>, V> Map<K, V> take(KeyedRows<K, V> rows, Set<K> keys, LockMode mode) {
        Set<K> present = new HashSet<>(snapshot.read(rows, keys).keySet());
        Set<K> unseen = new TreeSet<>(keys);
        unseen.removeAll(present);
        if (!unseen.isEmpty()) {
            present.addAll(existingUnseen(rows, unseen));
        }
        return super.take(rows, present, mode);
    }

    /** Runs are not probed, because a probe leaves a gap lock behind if the call fails and is undone. */
    private <K extends Comparable<K>, V> Set<K> existingUnseen(KeyedRows<K, V> rows, Set<K> keys) {
        Function<TableReader, Set<K>> lookUp = reader -> reader.read(rows, keys).keySet();
        if (RUN_TABLES.contains(rows.table().name())) {
            return committed(lookUp);
        }
        return tryCommitted(lookUp)
                .orElseGet(() -> keys.stream()
                        .filter(key -> tables.batches().probe(own, rows.table(), key))
                        .collect(Collectors.toSet()));
    }

    @Override
    <K extends Comparable<K>, V> Map<K, V> read(KeyedRows<K, V> rows, Set<K> keys) {
        if (keys.isEmpty()) {
            return new HashMap<>();
        }
        Map<K, V> seen = snapshot.read(rows, keys);
        Set<K> doubtful = new HashSet<>(keys);
        Function<Mappers, Map<K, V>> compare = mappers -> {
            Map<K, V> latest = rows.select(tables, mappers, keys, null);
            doubtful.removeIf(key -> Objects.equals(latest.get(key), seen.get(key)));
            // A row that can be locked from the side has no change of the caller's.
            doubtful.removeAll(
                    rows.select(tables, mappers, doubtful, LockMode.TRY).keySet());
            return latest;
        };
        Map<K, V> result = side.tryRead(compare)
                .orElseGet(() -> SMALL_ROWS.contains(rows) ? compare.apply(side.evenIfUsedUp()) : new HashMap<>());
        doubtful.forEach(result::remove);
        result.putAll(take(rows, doubtful, LockMode.SHARE));
        return result;
    }

    @Override
    public List<TriggerKey> triggerKeys(TriggerSelection selection, @Nullable TriggerKey after, int count) {
        return page(
                after,
                count,
                (reader, from) -> reader.triggerKeys(selection, from, count),
                keys -> lockTriggers(keys, LockMode.WAIT).rows().values().stream()
                        .filter(selection::covers)
                        .map(StoredTrigger::key));
    }

    @Override
    public List<String> runIds(RunSelection selection, @Nullable String after, int count) {
        return page(
                after,
                count,
                (reader, from) -> reader.runIds(selection, from, count),
                ids -> lockRuns(ids, LockMode.WAIT).rows().values().stream()
                        .filter(selection::covers)
                        .map(StoredRun::id));
    }

    /**
     * The page that a query would give if it saw the caller's changes on top of the latest data. It goes through both
     * views in step, and locks the rows that only one of them has to find out which of those belong.
     */
    private <K extends Comparable<K>> List<K> page(
            @Nullable K after,
            int count,
            BiFunction<TableReader, @Nullable K, List<K>> query,
            Function<Set<K>, Stream<K>> lockAndFilter) {
        Set<K> found = new TreeSet<>();
        for (Optional<K> start = Optional.ofNullable(after); found.size() < count; ) {
            K from = start.orElse(null);
            List<List<K>> views = List.of(committed(reader -> query.apply(reader, from)), query.apply(snapshot, from));
            Optional<K> end = views.stream()
                    .filter(keys -> keys.size() == count)
                    .map(keys -> keys.get(count - 1))
                    .min(Comparator.naturalOrder());
            Set<K> doubtful = new HashSet<>();
            views.stream()
                    .flatMap(List::stream)
                    .filter(key -> end.isEmpty() || key.compareTo(end.get()) <= 0)
                    .collect(Collectors.groupingBy(key -> key, Collectors.counting()))
                    .forEach((key, sightings) -> (sightings == views.size() ? found : doubtful).add(key));
            lockAndFilter.apply(doubtful).forEach(found::add);
            if (end.isEmpty()) {
                break;
            }
            start = end;
        }
        return found.stream().limit(count).toList();
    }

    @Override
    public Map<TriggerKey, StoredRun> firstRuns(Set<TriggerKey> keys) {
        if (keys.isEmpty()) {
            return new HashMap<>();
        }
        Map<TriggerKey, StoredRun> first = snapshot.firstRuns(keys);
        Map<TriggerKey, StoredRun> latest = committed(reader -> reader.firstRuns(keys));
        for (TriggerKey key : keys) {
            if (!Objects.equals(first.get(key), latest.get(key))) {
                first.remove(key);
                List<String> lowest = runIds(new RunSelection.OfTriggers(Set.of(key), false), null, 1);
                runs(Set.copyOf(lowest)).values().forEach(run -> first.put(key, run));
            }
        }
        return first;
    }

    @Override
    public Set<JobKey> jobsInUse(Set<JobKey> jobs) {
        if (jobs.isEmpty()) {
            return Set.of();
        }
        Set<JobKey> candidates = new HashSet<>(snapshot.jobsInUse(jobs));
        candidates.addAll(committed(reader -> reader.jobsInUse(jobs)));
        return candidates.stream().filter(this::isInUse).collect(Collectors.toSet());
    }

    /** A trigger or run that both views have settles it, without a lock. */
    private boolean isInUse(JobKey job) {
        TriggerSelection triggers = new TriggerSelection.OfJobs(Set.of(job));
        RunSelection runs = new RunSelection.OfJobs(Set.of(job));
        return inBothViews(reader -> reader.triggerKeys(triggers, null, WITNESSES))
                || inBothViews(reader -> reader.runIds(runs, null, WITNESSES))
                || !triggerKeys(triggers, null, 1).isEmpty()
                || !runIds(runs, null, 1).isEmpty();
    }

    private <K> boolean inBothViews(Function<TableReader, List<K>> query) {
        List<K> seen = query.apply(snapshot);
        return !seen.isEmpty() && !Collections.disjoint(seen, committed(query));
    }
}
