package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.RowChanges;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.JobQuery;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs, by key and in key order. */
final class JobTable {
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

    void write(RowChanges<JobKey, StoredJob> changes) {
        changes.deleted().forEach(this::delete);
        changes.inserted().values().forEach(this::insert);
        changes.updated().values().forEach(this::update);
    }

    private void delete(JobKey key) {
        Row row = rows.remove(key);
        if (row != null) {
            byKey.remove(row);
            countType(row.job, -1);
        }
    }

    private void insert(StoredJob job) {
        Row row = new Row(job);
        rows.put(job.key(), row);
        byKey.add(row);
        countType(job, 1);
    }

    private void update(StoredJob job) {
        Row row = rows.get(job.key());
        if (row != null) {
            countType(job, 1);
            countType(row.job, -1);
            row.job = job;
        }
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
