package dev.rubidium.adapters.inmemory;

import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.JobQuery;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The jobs, by key and in key order. */
final class JobTable {
    final NavigableSet<JobKey> paused = new TreeSet<>();

    private final Map<JobKey, Row> rows = new HashMap<>();
    private final SortedRows<Row> byKey = new SortedRows<>(
            new SortedRows.Order<>(Comparator.comparing(Row::key), row -> row.page, (row, page) -> row.page = page));
    private final Listing<Row> listing = new Listing<>(Row::key, byKey::from);
    private final Map<String, Integer> typeCounts = new HashMap<>();

    @Nullable
    StoredJob get(JobKey key) {
        Row row = rows.get(key);
        return row == null ? null : row.job;
    }

    List<StoredJob> find(JobQuery query, int count) {
        return listing.find(query.groups(), query.namePrefix(), query.afterKey())
                .limit(count)
                .map(row -> row.job)
                .toList();
    }

    List<String> groups() {
        return listing.groups();
    }

    Set<String> types() {
        return Set.copyOf(typeCounts.keySet());
    }

    /** Writes a job or, given null, deletes it. Returns what was there. */
    @Nullable
    StoredJob put(JobKey key, @Nullable StoredJob job) {
        Row row = job == null ? rows.remove(key) : rows.get(key);
        StoredJob old = row == null ? null : row.job;
        if (row != null) {
            countType(row.job, -1);
            paused.remove(key);
        }
        if (job == null) {
            Optional.ofNullable(row).ifPresent(byKey::remove);
            return old;
        }
        if (row == null) {
            row = new Row(job);
            rows.put(key, row);
            byKey.add(row);
        }
        row.job = job;
        countType(job, 1);
        if (job.pausedBy() != null) {
            paused.add(key);
        }
        return old;
    }

    private void countType(StoredJob job, int change) {
        String type = job.definition().type().name();
        typeCounts.merge(type, change, Integer::sum);
        typeCounts.remove(type, 0);
    }

    private static final class Row {
        private StoredJob job;
        private List<Row> page = List.of();

        Row(StoredJob job) {
            this.job = job;
        }

        JobKey key() {
            return job.key();
        }
    }
}
