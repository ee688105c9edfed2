package dev.rubidium.adapters.jdbc.sql;

import dev.rubidium.application.store.RowChanges;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads and writes one scheduler's rows by key, with one statement for each thousand rows. */
public final class Batches {
    /** The most rows of one statement. */
    public static final int MAX_ROWS = 1000;

    private final SqlDialect dialect;
    private final long mostBytes;
    private final int scheduler;

    /** For the scheduler with this id. */
    public Batches(SqlDialect dialect, SizeLimit sizeLimit, int scheduler) {
        this.mostBytes = sizeLimit.batchBytes();
        this.dialect = dialect;
        this.scheduler = scheduler;
    }

    /** Runs a query, which is given what follows its FROM, over the rows with these keys and in their order. */
    public <K, R> List<R> select(Table<K, ?> table, Collection<K> keys, Function<Sql, List<R>> query) {
        List<R> found = new ArrayList<>();
        Grid.forEach(table.key(), keys, mostBytes, grid -> found.addAll(query.apply(matching(table, grid))));
        return found;
    }

    /** Deletes, inserts and updates, in that order. Inserts go in key order, so that two of them cannot deadlock. */
    public <K extends Comparable<K>, V> void write(Mappers mappers, Table<K, V> table, RowChanges<K, V> changes) {
        if (!changes.isEmpty()) {
            deleteAndInsert(mappers, table, changes);
            update(mappers, table, new TreeMap<>(changes.updated()).values());
        }
    }

    /** The same without the updates. */
    public <K extends Comparable<K>, V> void deleteAndInsert(
            Mappers mappers, Table<K, V> table, RowChanges<K, V> changes) {
        delete(mappers, table, changes.deleted().stream().sorted().toList());
        insert(mappers, table, new TreeMap<>(changes.inserted()).values());
    }

    /**
     * Copies rows from another table within the server. What an update would write is taken from the given values, and
     * the rest from the other table. A row that the other table lacks is not written.
     */
    public <V> void copy(Mappers mappers, Table<?, V> from, Table<?, V> to, Collection<V> rows) {
        List<String> names = to.inserted().names();
        Grid.forEach(to.updated(), rows, mostBytes, grid -> {
            Sql cells = Sql.of("?", scheduler);
            for (String name : names) {
                int column = to.updated().names().indexOf(name);
                cells.syntax(",").value(column < 0 ? Sql.of(name) : grid.cell(column));
            }
            Sql source = Sql.of("SELECT ? FROM ?", cells, matching(from, grid));
            mappers.get(BatchMapper.class).insert(Sql.of(to.name()), Sql.of(String.join(",", names)), source);
        });
    }

    /** Inserts rows. */
    public <V> void insert(Mappers mappers, Table<?, V> table, Collection<V> rows) {
        List<String> names = table.inserted().names();
        Grid.forEach(table.inserted(), rows, mostBytes, grid -> {
            Sql cells = Sql.of("?", scheduler);
            for (int column = 0; column < names.size(); column++) {
                cells.syntax(",").value(grid.cell(column));
            }
            Sql source = grid.rows() == 1
                    ? Sql.of("VALUES (?)", cells)
                    : Sql.of("SELECT ? FROM ?", cells, grid.table(dialect, 1));
            mappers.get(BatchMapper.class).insert(Sql.of(table.name()), Sql.of(String.join(",", names)), source);
        });
    }

    /** Deletes the rows with these keys, and counts them. */
    public <K> int delete(Mappers mappers, Table<K, ?> table, Collection<K> keys) {
        AtomicInteger deleted = new AtomicInteger();
        Grid.forEach(table.key(), keys, mostBytes, grid -> {
            BatchMapper mapper = mappers.get(BatchMapper.class);
            deleted.addAndGet(
                    canList(table, grid)
                            ? mapper.deleteListed(hint(table), Sql.of(table.name()), listed(table, grid))
                            : mapper.write(dialect.deleteMatching(table.name(), keyed(table, grid), joined(table))));
        });
        return deleted.get();
    }

    /**
     * Says whether a row exists, whatever the transaction's snapshot, by trying to insert its key and deleting it again.
     * That locks the one key, whereas a locking read of a missing key locks the gap around it.
     */
    public <K> boolean probe(Mappers mappers, Table<K, ?> table, K key) {
        List<String> names = table.key().names();
        Sql insert = Sql.of(
                dialect.insertIgnoring() + " INTO " + table.name() + " (scheduler," + String.join(",", names)
                        + ") VALUES (?",
                scheduler);
        Grid.forEach(table.key(), List.of(key), mostBytes, grid -> {
            for (int column = 0; column < names.size(); column++) {
                insert.syntax(",").value(grid.cell(column));
            }
        });
        boolean exists = mappers.get(BatchMapper.class).write(insert.syntax(")")) == 0;
        if (!exists) {
            delete(mappers, table, List.of(key));
        }
        return exists;
    }

    /** Gives values to a statement as a table {@code k}, whose columns are {@code k0}, {@code k1} and so on. */
    public <T> void asTables(Columns<T> columns, Collection<T> values, Consumer<Sql> statement) {
        Grid.forEach(
                columns,
                values,
                mostBytes,
                grid -> statement.accept(grid.table(dialect, columns.names().size())));
    }

    /** Updates rows. */
    public <V> void update(Mappers mappers, Table<?, V> table, Collection<V> rows) {
        List<String> names = table.updated().names();
        int keySize = table.key().names().size();
        Grid.forEach(table.updated(), rows, mostBytes, grid -> {
            Sql changes = new Sql();
            for (int column = keySize; column < names.size(); column++) {
                changes.syntax(column == keySize ? "" : ",")
                        .syntax(names.get(column))
                        .syntax("=")
                        .value(grid.cell(column));
            }
            BatchMapper mapper = mappers.get(BatchMapper.class);
            if (canList(table, grid)) {
                mapper.updateListed(hint(table), Sql.of(table.name()), changes, listed(table, grid));
            } else {
                mapper.write(dialect.updateMatching(table.name(), keyed(table, grid), joined(table), changes));
            }
        });
    }

    /** What follows the FROM of a query for the rows that have the keys of a grid. */
    private Sql matching(Table<?, ?> table, Grid grid) {
        String from = table.name() + " t " + dialect.useIndex("PRIMARY");
        return grid.rows() == 1
                ? Sql.of(from + " WHERE ?", listed(table, grid))
                : Sql.of("? " + dialect.join() + " " + from + " ON ?", keyed(table, grid), joined(table));
    }

    /** A list of keys costs the server a third less than a table of them. */
    private boolean canList(Table<?, ?> table, Grid grid) {
        return grid.rows() == 1
                || (dialect.keepsToListedKeys()
                        && grid.variesOnlyIn(table.key().names().size() - 1));
    }

    /** Finds the rows of a grid that differ only in the last part of their keys. */
    private Sql listed(Table<?, ?> table, Grid grid) {
        List<String> names = table.key().names();
        int last = names.size() - 1;
        Sql match = Sql.of("scheduler=?", scheduler);
        for (int column = 0; column < last; column++) {
            match.syntax(" AND ").syntax(names.get(column)).syntax("=").value(grid.cell(column));
        }
        return match.syntax(" AND ").syntax(names.get(last)).syntax(" IN ").value(grid.column(last));
    }

    private Sql hint(Table<?, ?> table) {
        return Sql.of(dialect.primaryKeyHint(table.name()));
    }

    private Sql keyed(Table<?, ?> table, Grid grid) {
        return grid.table(dialect, table.key().names().size());
    }

    private Sql joined(Table<?, ?> table) {
        List<String> names = table.key().names();
        Sql match = Sql.of("scheduler=?", scheduler);
        for (int column = 0; column < names.size(); column++) {
            match.syntax(" AND ").syntax(names.get(column)).syntax("=k").value(column);
        }
        return match;
    }
}
