package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.DuplicateKeyException;
import dev.rubidium.application.store.RowChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a transaction's writes at once, so that its reads see them, and can take them all back. */
final class UndoLog {
    private final List<Runnable> steps = new ArrayList<>();

    /**
     * Writes one row of a table or, given null, deletes it, and returns what was there.
     *
     * @param <K> the key
     * @param <V> the row
     */
    interface Table<K, V> {
        @Nullable
        V put(K key, @Nullable V row);

        static <K, V> Table<K, V> of(Map<K, V> map) {
            return (key, row) -> row == null ? map.remove(key) : map.put(key, row);
        }
    }

    /** Makes the changes to a table. An update writes what {@code merge} makes of the stored row and the given one. */
    <K, V> void write(
            RowChanges<K, V> changes, Function<K, @Nullable V> read, Table<K, V> table, BinaryOperator<V> merge) {
        changes.deleted().forEach(key -> put(table, key, null));
        changes.inserted().forEach((key, row) -> insert(table, key, row));
        changes.updated().forEach((key, row) -> {
            V old = read.apply(key);
            if (old != null) {
                put(table, key, merge.apply(old, row));
            }
        });
    }

    <K, V> void insert(Table<K, V> table, K key, V row) {
        if (put(table, key, row)) {
            throw new DuplicateKeyException(key + " is stored already", null);
        }
    }

    /** Says whether a row had the key. */
    <K, V> boolean put(Table<K, V> table, K key, @Nullable V row) {
        V old = table.put(key, row);
        onRollBack(() -> table.put(key, old));
        return old != null;
    }

    void onRollBack(Runnable step) {
        steps.add(step);
    }

    void rollBack() {
        for (int i = steps.size() - 1; i >= 0; i--) {
            steps.get(i).run();
        }
    }
}
