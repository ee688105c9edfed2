package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Some jobs, trigger keys or groups, whose rows are wanted in the order of the rows' own keys.
 *
 * @param columns the columns that name an owner
 * @param values each owner's values of them
 */
record Owners(List<String> columns, List<List<String>> values) {
    /** So many rows are sorted in a few milliseconds, however small the page. */
    static final int FEW_ROWS = 2000;

    /** Rows are sorted anew for each page, so the cost stays linear only while they fill a bounded number of pages. */
    private static final int MOST_SORTED_PAGES = 20;

    static Owners jobs(Collection<JobKey> keys) {
        return of(KeyColumns.JOB.names(), keys);
    }

    static Owners triggers(Collection<TriggerKey> keys) {
        return of(KeyColumns.TRIGGER.names(), keys);
    }

    static Owners groups(String column, Collection<String> groups) {
        return new Owners(List.of(column), groups.stream().map(List::of).toList());
    }

    private static Owners of(List<String> columns, Collection<? extends Key> keys) {
        return new Owners(
                columns,
                keys.stream().map(key -> List.of(key.group(), key.name())).toList());
    }

    /** Selects the rows of these owners. Only for a single owner is it sure to seek in an index. */
    Sql condition() {
        if (values.size() != 1) {
            return values.isEmpty() ? Sql.of("FALSE") : Sql.of("(" + String.join(", ", columns) + ") IN ?", values);
        }
        Sql condition = new Sql();
        for (int i = 0; i < columns.size(); i++) {
            condition
                    .syntax((i == 0 ? "" : " AND ") + columns.get(i) + " = ")
                    .value(values.get(0).get(i));
        }
        return condition;
    }

    /** Conditions that each list no more owners than one statement should hold, and together select all their rows. */
    List<Sql> conditions() {
        List<Sql> conditions = new ArrayList<>();
        for (int i = 0; i < values.size(); i += Batches.MAX_ROWS) {
            conditions.add(new Owners(columns, values.subList(i, Math.min(i + Batches.MAX_ROWS, values.size())))
                    .condition());
        }
        return conditions;
    }

    /**
     * The routes to those of their rows that pass a filter, in key order, for pages of a size. Few rows are found through the index by owner and
     * sorted. Many are met by a walk in key order, whose pages together read the table once.
     */
    List<Route> routes(Tables tables, Mappers mappers, Index byOwner, Index byKey, int pageSize, Sql filter) {
        List<Route> joins = new ArrayList<>();
        Columns<List<String>> cells = new Columns<>(columns, (owner, row) -> row.add(owner.toArray()));
        tables.batches().asTables(cells, values, owners -> joins.add(join(tables, owners, byOwner, byKey, filter)));
        int room = (int) Math.min(Integer.MAX_VALUE, Math.max(FEW_ROWS, (long) MOST_SORTED_PAGES * pageSize));
        for (Route join : joins) {
            int rows = join.countUpTo(room, mappers);
            if (rows == room) {
                return List.of(Route.along(tables, byKey).where(condition()).where(filter));
            }
            room -= rows;
        }
        return joins;
    }

    private Route join(Tables tables, Sql owners, Index byOwner, Index byKey, Sql filter) {
        SqlDialect dialect = tables.dialect();
        Sql rows = Sql.of(
                "? " + dialect.joinToMany() + " " + byOwner.source(dialect) + " ON scheduler = ?",
                owners,
                tables.scheduler());
        for (int i = 0; i < columns.size(); i++) {
            rows.syntax(" AND " + columns.get(i) + " = k" + i);
        }
        return new Route(rows.syntax(" WHERE scheduler IS NOT NULL AND ").value(filter), byKey.order());
    }
}
