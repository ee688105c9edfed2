package dev.rubidium.adapters.inmemory;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Sorted values under each key. A key with no value is dropped.
 *
 * @param <K> the key
 * @param <V> the value
 */
final class Index<K, V> {
    private final Comparator<? super V> order;
    private final Map<K, NavigableSet<V>> values = new HashMap<>();

    Index(Comparator<? super V> order) {
        this.order = order;
    }

    void set(K key, V value, boolean present) {
        if (present) {
            values.computeIfAbsent(key, absent -> new TreeSet<>(order)).add(value);
        } else {
            values.computeIfPresent(key, (same, under) -> under.remove(value) && under.isEmpty() ? null : under);
        }
    }

    NavigableSet<V> get(K key) {
        NavigableSet<V> under = values.get(key);
        return under != null ? under : Collections.emptyNavigableSet();
    }

    Set<K> keys() {
        return values.keySet();
    }
}
