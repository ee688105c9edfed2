package dev.rubidium.adapters.inmemory;

import dev.rubidium.adapters.inmemory.SortedRows.Order;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Comparator;
import java.util.List;

/** A stored trigger, with its place in each index. */
final class TriggerRow {
    private static final Comparator<TriggerRow> KEYS =
            (left, right) -> left.key().compareTo(right.key());

    static final Order<TriggerRow> BY_KEY = new Order<>(KEYS, row -> row.keyPage, (row, page) -> row.keyPage = page);
    static final Order<TriggerRow> BY_KEY_IN_STATE =
            new Order<>(KEYS, row -> row.statePage, (row, page) -> row.statePage = page);
    static final Order<TriggerRow> BY_JOB =
            new Order<>(TriggerRow::compareByJob, row -> row.jobPage, (row, page) -> row.jobPage = page);
    static final Order<TriggerRow> QUEUED =
            new Order<>(TriggerRow::compareInQueue, row -> row.queuePage, (row, page) -> row.queuePage = page);

    private StoredTrigger trigger;
    private long queuedAt;
    private List<TriggerRow> keyPage = List.of();
    private List<TriggerRow> statePage = List.of();
    private List<TriggerRow> jobPage = List.of();
    private List<TriggerRow> queuePage = List.of();

    TriggerRow(StoredTrigger trigger) {
        this.trigger = trigger;
        this.queuedAt = trigger.queuedAt().toEpochMilli();
    }

    StoredTrigger trigger() {
        return trigger;
    }

    TriggerKey key() {
        return trigger.key();
    }

    JobKey jobKey() {
        return trigger.jobKey();
    }

    long queuedAt() {
        return queuedAt;
    }

    /** Takes a trigger with the same key and job. The row must be in no queue meanwhile. */
    void update(StoredTrigger changed) {
        trigger = changed;
        queuedAt = trigger.queuedAt().toEpochMilli();
    }

    private int compareByJob(TriggerRow other) {
        int byJob = jobKey().equals(other.jobKey()) ? 0 : jobKey().compareTo(other.jobKey());
        return byJob != 0 ? byJob : key().compareTo(other.key());
    }

    private int compareInQueue(TriggerRow other) {
        return queuedAt != other.queuedAt
                ? Long.compare(queuedAt, other.queuedAt)
                : Queued.compareTies(trigger, other.trigger);
    }
}
