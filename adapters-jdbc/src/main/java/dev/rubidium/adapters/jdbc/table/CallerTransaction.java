package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work inside a caller's InnoDB transaction, which may be at REPEATABLE READ. There a plain read sees an old snapshot,
 * and a locking read of a missing key or of a range locks a gap, which keeps others from inserting until the caller
 * commits. So it reads from outside, both what is committed and what is not yet, and locks only rows that it saw. Where
 * the two views differ, the change may be the caller's own, and a locking read by key decides.
 */
final class CallerTransaction extends TableTransaction {
    private final TableReader committed;
    private final TableReader uncommitted;
    private final Mappers uncommittedMappers;

    CallerTransaction(Tables tables, Mappers own, Mappers committed, Mappers uncommitted) {
        super(tables, own, committed, QueueLocking.BY_KEY);
        this.committed = new TableReader(tables, committed);
        this.uncommitted = new TableReader(tables, uncommitted);
        this.uncommittedMappers = uncommitted;
    }

    @Override
    Mappers latest() {
        return uncommittedMappers;
    }

    @Override
    <K extends Comparable<K>, V> Map<K, V> take(KeyedRows<K, V> rows, Set<K> keys, LockMode mode) {
        Map<K, V> seen = committed.read(rows, keys);
        seen.putAll(uncommitted.read(rows, missing(keys, seen)));
        return super.take(rows, seen.keySet(), mode);
    }

    @Override
    <K extends Comparable<K>, V> Map<K, V> read(KeyedRows<K, V> rows, Set<K> keys) {
        Map<K, V> result = committed.read(rows, keys);
        Map<K, V> latest = uncommitted.read(rows, keys);
        List<K> changing = keys.stream()
                .filter(key -> !Objects.equals(result.get(key), latest.get(key)))
                .toList();
        changing.forEach(result::remove);
        result.putAll(rows.select(tables, own, changing, LockMode.SHARE));
        return result;
    }

    @Override
    public PausedGroups pausedGroups() {
        PausedGroups pauses = committed.pausedGroups();
        return pauses.equals(uncommitted.pausedGroups())
                ? pauses
                : tables.pausedGroups(own, tables.dialect().lock(LockMode.SHARE));
    }

    @Override
    public List<TriggerKey> triggerKeys(TriggerSelection selection, @Nullable TriggerKey after, int count) {
        return page(
                after,
                count,
                (view, from) -> view.triggerKeys(selection, from, count),
                keys -> lockTriggers(keys, LockMode.WAIT));
    }

    @Override
    public List<String> runIds(RunSelection selection, @Nullable String after, int count) {
        return page(after, count, (view, from) -> view.runIds(selection, from, count), ids -> lockRuns(ids, LockMode.WAIT));
    }

    /** Goes through both views in step. Once a key is locked, only the caller's change to it can be uncommitted. */
    private <K extends Comparable<K>> List<K> page(
            @Nullable K after, int count, BiFunction<RowReader, @Nullable K, List<K>> query, Consumer<Set<K>> lock) {
        SortedSet<K> found = new TreeSet<>();
        for (K from = after; found.size() < count; ) {
            List<K> stable = query.apply(committed, from);
            List<K> latest = query.apply(uncommitted, from);
            Optional<K> end = Stream.of(stable, latest)
                    .filter(keys -> keys.size() == count)
                    .map(keys -> keys.get(count - 1))
                    .min(Comparator.naturalOrder());
            Map<K, Long> views = Stream.concat(stable.stream(), latest.stream())
                    .filter(key -> end.isEmpty() || key.compareTo(end.get()) <= 0)
                    .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
            SortedSet<K> changing = new TreeSet<>();
            views.forEach((key, seen) -> (seen == 2 ? found : changing).add(key));
            if (!changing.isEmpty()) {
                lock.accept(changing);
                found.addAll(stillThere(changing, from, count, query));
            }
            if (end.isEmpty()) {
                break;
            }
            from = end.get();
        }
        return found.stream().limit(count).toList();
    }

    private <K extends Comparable<K>> List<K> stillThere(
            SortedSet<K> keys, @Nullable K after, int count, BiFunction<RowReader, @Nullable K, List<K>> query) {
        List<K> there = new ArrayList<>();
        for (K from = after; ; ) {
            List<K> page = query.apply(uncommitted, from);
            page.stream().filter(keys::contains).forEach(there::add);
            if (page.size() < count || page.get(count - 1).compareTo(keys.last()) >= 0) {
                return there;
            }
            from = page.get(count - 1);
        }
    }

    @Override
    public Map<TriggerKey, StoredRun> firstRuns(Set<TriggerKey> keys) {
        Map<TriggerKey, StoredRun> first = committed.firstRuns(keys);
        Map<TriggerKey, StoredRun> latest = uncommitted.firstRuns(keys);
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
        Set<JobKey> before = committed.jobsInUse(jobs);
        Set<JobKey> after = uncommitted.jobsInUse(jobs);
        return jobs.stream()
                .filter(job -> before.contains(job) == after.contains(job) ? before.contains(job) : hasWork(job))
                .collect(Collectors.toSet());
    }

    private boolean hasWork(JobKey job) {
        return !triggerKeys(new TriggerSelection.OfJobs(Set.of(job)), null, 1).isEmpty()
                || !runIds(new RunSelection.OfJobs(Set.of(job)), null, 1).isEmpty();
    }
}
