package dev.rubidium.adapters.inmemory;

import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs in the order of their ids. They are added near the end, and dropped from the start. */
final class RunLog {
    private final List<Run> slots = new ArrayList<>(1);

    /** Dropped runs stay until they are half of the list, so that dropping one does not move all the others. */
    private int dropped;

    /** The runs by job, trigger key and occurrence id. It is built by the first search, so a burst does not pay for it. */
    private @Nullable Map<Object, RunLog> index;

    /** The runs of one job, trigger key or occurrence id. */
    RunLog under(Object key) {
        Map<Object, RunLog> built = index;
        if (built == null) {
            built = new HashMap<>();
            for (int i = 0; i < size(); i++) {
                addTo(built, get(i));
            }
            index = built;
        }
        return built.getOrDefault(key, new RunLog());
    }

    int size() {
        return slots.size() - dropped;
    }

    /** The run that has so many older ones. */
    Run get(int index) {
        return slots.get(dropped + index);
    }

    /** How many of the oldest runs pass a test that holds for a leading part of them only. */
    int countOldest(Predicate<RunId> test) {
        return SortedRows.countLeading(slots.subList(dropped, slots.size()), run -> test.test(run.id()));
    }

    void add(Run run) {
        if (index != null) {
            addTo(index, run);
        }
        boolean newest = size() == 0 || get(size() - 1).id().compareTo(run.id()) < 0;
        slots.add(dropped + (newest ? size() : countOldest(id -> id.compareTo(run.id()) < 0)), run);
    }

    void dropOldest() {
        Run oldest = slots.get(dropped++);
        if (index != null) {
            for (Object key : keysOf(oldest)) {
                index.computeIfPresent(key, (same, runs) -> {
                    runs.dropOldest();
                    return runs.size() == 0 ? null : runs;
                });
            }
        }
        if (dropped >= size()) {
            slots.subList(0, dropped).clear();
            dropped = 0;
        }
    }

    List<Run> newest(@Nullable Instant from, @Nullable RunId before, Predicate<Run> wanted, int count) {
        int first = from == null ? 0 : countOldest(id -> id.endedAt().isBefore(from));
        int end = before == null ? size() : countOldest(id -> id.compareTo(before) < 0);
        List<Run> found = new ArrayList<>();
        for (int i = end - 1; i >= first && found.size() < count; i--) {
            if (wanted.test(get(i))) {
                found.add(get(i));
            }
        }
        return found;
    }

    private static void addTo(Map<Object, RunLog> index, Run run) {
        keysOf(run)
                .forEach(key ->
                        index.computeIfAbsent(key, absent -> new RunLog()).add(run));
    }

    private static List<Object> keysOf(Run run) {
        return List.of(run.job(), run.occurrence().trigger(), run.occurrence().id());
    }
}
