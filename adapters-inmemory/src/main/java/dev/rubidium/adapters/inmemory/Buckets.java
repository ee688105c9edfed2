package dev.rubidium.adapters.inmemory;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Triggers that are sorted apart, by something that they share. An empty bucket is dropped.
 *
 * @param <K> what they share
 */
final class Buckets<K> {
    private final SortedRows.Order<TriggerRow> order;
    private final Map<K, SortedRows<TriggerRow>> buckets = new HashMap<>();

    Buckets(SortedRows.Order<TriggerRow> order) {
        this.order = order;
    }

    void set(K key, TriggerRow row, boolean present) {
        if (present) {
            add(key, row);
        } else {
            remove(key, row);
        }
    }

    void add(K key, TriggerRow row) {
        buckets.computeIfAbsent(key, absent -> new SortedRows<>(order)).add(row);
    }

    void remove(K key, TriggerRow row) {
        SortedRows<TriggerRow> bucket = get(key);
        bucket.remove(row);
        if (bucket.isEmpty()) {
            buckets.remove(key);
        }
    }

    SortedRows<TriggerRow> get(K key) {
        SortedRows<TriggerRow> bucket = buckets.get(key);
        return bucket != null ? bucket : new SortedRows<>(order);
    }

    Set<K> keys() {
        return buckets.keySet();
    }
}
