package dev.rubidium.application.store;

import java.util.Map;
import java.util.Set;

/**
 * The result of locking rows by key. A key that is in neither part has no row.
 *
 * @param rows the rows that are now held
 * @param busy the keys whose rows another transaction holds, which only the modes that try report
 * @param <K> the key
 * @param <V> the row
 */
public record Locked<K, V>(Map<K, V> rows, Set<K> busy) {
    /** Rows of which none was busy. */
    public static <K, V> Locked<K, V> of(Map<K, V> rows) {
        return new Locked<>(rows, Set.of());
    }
}
