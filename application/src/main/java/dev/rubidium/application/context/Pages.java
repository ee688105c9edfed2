package dev.rubidium.application.context;

import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.key.TriggerKey;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks through any number of keys in constant memory. */
public final class Pages {
    /** The rows that one statement, and one step of a large command, handles. */
    public static final int SIZE = 1000;

    private Pages() {}

    /** Reads pages of so many keys, each after the last key of the one before, and passes on those that are not empty. */
    public static <K> void forEach(int size, BiFunction<@Nullable K, Integer, List<K>> read, Consumer<List<K>> action) {
        for (List<K> page = read.apply(null, size);
                !page.isEmpty();
                page = read.apply(page.get(page.size() - 1), size)) {
            action.accept(page);
            if (page.size() < size) {
                return;
            }
        }
    }

    /** The keys of a selection, each page read outside any transaction. */
    public static void ofTriggers(JobStore store, TriggerSelection selection, Consumer<List<TriggerKey>> action) {
        Pages.<TriggerKey>forEach(
                SIZE, (after, size) -> store.read(reader -> reader.triggerKeys(selection, after, size)), action);
    }
}
