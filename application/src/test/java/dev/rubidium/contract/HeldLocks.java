package dev.rubidium.contract;

import dev.rubidium.application.store.LockMode;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The locks of one transaction. A key that was asked for and has no row counts as locked. */
final class HeldLocks {
    /** In the order in which they may be waited for. */
    enum Table {
        MEMBER,
        PAUSES,
        CALENDAR,
        JOB,
        JOB_STATE,
        LIMIT,
        TRIGGER,
        RUN
    }

    static final String THE_PAUSES = "pauses";

    private final Consumer<AssertionError> breaches;
    private final Map<Row, Boolean> exclusive = new HashMap<>();
    private Row furthest;

    HeldLocks(Consumer<AssertionError> breaches) {
        this.breaches = breaches;
    }

    /** Checks a request, before the store sees it. */
    void ask(Table table, Collection<?> keys, LockMode mode, boolean waits) {
        for (Object key : keys) {
            Row row = new Row(table, key);
            Boolean held = exclusive.get(row);
            require(held == null || held || !waits || mode == LockMode.SHARE, "Upgraded the shared lock on " + row);
            require(
                    held != null || !waits || furthest == null || furthest.compareTo(row) < 0,
                    "Waited for " + row + " while holding " + furthest);
        }
    }

    void got(Table table, Collection<?> keys, LockMode mode) {
        for (Object key : keys) {
            Row row = new Row(table, key);
            exclusive.merge(row, mode == LockMode.WAIT || mode == LockMode.TRY, Boolean::logicalOr);
            if (furthest == null || furthest.compareTo(row) < 0) {
                furthest = row;
            }
        }
    }

    /** New rows belong to the transaction, and take no place in the order. */
    void inserted(Table table, Collection<?> keys) {
        keys.forEach(key -> exclusive.put(new Row(table, key), true));
    }

    boolean owns(Table table, Object key) {
        return exclusive.getOrDefault(new Row(table, key), false);
    }

    void requireShared(Table table, Object key, String action) {
        Row row = new Row(table, key);
        require(exclusive.containsKey(row), action + " without a lock on " + row);
    }

    void requireExclusive(Table table, Object key, String action) {
        Row row = new Row(table, key);
        require(exclusive.getOrDefault(row, false), action + " without an exclusive lock on " + row);
    }

    private void require(boolean kept, String breach) {
        if (!kept) {
            AssertionError error = new AssertionError(breach);
            breaches.accept(error);
            throw error;
        }
    }

    private record Row(Table table, Object key) implements Comparable<Row> {
        @Override
        @SuppressWarnings("unchecked") // The keys of one table are of one comparable type.
        public int compareTo(Row other) {
            return table != other.table
                    ? table.compareTo(other.table)
                    : ((Comparable<Object>) key).compareTo(other.key);
        }

        @Override
        public String toString() {
            return table + " " + key;
        }
    }
}
