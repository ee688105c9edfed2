package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.LockMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The two ways to lock the first free rows of a queue. */
enum QueueLocking {
    /** The query that finds the rows locks them. */
    IN_QUERY {
        @Override
        <K extends Comparable<K>, V> List<V> lockFirst(
                TableTransaction transaction, KeyedRows<K, V> rows, List<Stretch> stretches) {
            Sql lock = transaction.tables.dialect().lock(LockMode.TRY);
            List<Sql> queries = stretches.stream()
                    .map(stretch -> Sql.of("? ?", stretch.queue().first(stretch.count()), lock))
                    .toList();
            if (queries.size() == 1) {
                return rows.list(transaction.own, queries.get(0));
            }
            List<V> locked = new ArrayList<>();
            for (int i = 0; i < queries.size(); i += MOST_QUEUES) {
                List<Sql> some = queries.subList(i, Math.min(i + MOST_QUEUES, queries.size()));
                locked.addAll(rows.union(
                        transaction.own, some.stream().map(rows::statement).toList()));
            }
            return locked;
        }
    },

    /** The rows are read first and then locked by key, for where the query would lock more than it returns. */
    BY_KEY {
        @Override
        <K extends Comparable<K>, V> List<V> lockFirst(
                TableTransaction transaction, KeyedRows<K, V> rows, List<Stretch> stretches) {
            return stretches.stream()
                    .flatMap(stretch -> readAndLock(transaction, rows, stretch).stream())
                    .toList();
        }
    };

    /** Each queue takes up to 4 KB of a statement. */
    private static final int MOST_QUEUES = 200;

    /** The first so many free rows of a queue. */
    record Stretch(Route queue, int count) {}

    /** Locks the rows, and returns those of each stretch in the order of its queue. */
    abstract <K extends Comparable<K>, V> List<V> lockFirst(
            TableTransaction transaction, KeyedRows<K, V> rows, List<Stretch> stretches);

    private static <K extends Comparable<K>, V> Collection<V> readAndLock(
            TableTransaction transaction, KeyedRows<K, V> rows, Stretch stretch) {
        // By key, because a commit between two reads can shift a row into both.
        Map<K, V> locked = new LinkedHashMap<>();
        for (int seen = 0; locked.size() < stretch.count(); ) {
            int wanted = stretch.count() - locked.size();
            List<V> next = rows.list(
                    transaction.queueReads(),
                    Sql.of("? OFFSET ?", stretch.queue().first(wanted), seen));
            Map<K, V> held = rows.select(
                    transaction.tables,
                    transaction.own,
                    next.stream().map(rows.keyOf()).toList(),
                    LockMode.TRY);
            for (V row : next) {
                K key = rows.keyOf().apply(row);
                if (row.equals(held.get(key))) {
                    locked.put(key, row);
                }
            }
            if (next.size() < wanted) {
                break;
            }
            seen += wanted;
        }
        return locked.values();
    }
}
