package dev.rubidium.adapters.jdbc.sql;

import java.util.function.Function;

/**
 * A table whose rows belong to a scheduler and are found by a key.
 *
 * @param name its name
 * @param key its primary key, after the scheduler
 * @param inserted what an insert writes, the key first
 * @param updated what an update writes, the key first
 * @param <K> the key
 * @param <V> the row
 */
public record Table<K, V>(String name, Columns<K> key, Columns<V> inserted, Columns<V> updated) {
    /** A table whose rows are never updated, or only as a whole. */
    public static <K, V> Table<K, V> of(String name, Columns<K> key, Function<V, K> keyOf, Columns<V> rest) {
        Columns<V> all = key.from(keyOf).then(rest);
        return new Table<>(name, key, all, all);
    }

    /** A table in which an update writes only some columns. */
    public static <K, V> Table<K, V> of(
            String name, Columns<K> key, Function<V, K> keyOf, Columns<V> fixed, Columns<V> changing) {
        Columns<V> keys = key.from(keyOf);
        return new Table<>(name, key, keys.then(fixed).then(changing), keys.then(changing));
    }

    /** This table, with an update that writes these columns instead. */
    public Table<K, V> updating(Function<V, K> keyOf, Columns<V> changing) {
        return new Table<>(name, key, inserted, key.from(keyOf).then(changing));
    }
}
