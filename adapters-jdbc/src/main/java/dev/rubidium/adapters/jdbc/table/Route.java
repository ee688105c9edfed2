package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A way to some of a scheduler's rows. Its methods give what follows the FROM of a query.
 *
 * @param rows the source and the conditions
 * @param order the columns to order by
 */
record Route(Sql rows, String order) {
    /** All the rows of an index, in its order. */
    static Route along(Tables tables, Index index) {
        return new Route(
                Sql.of(index.source(tables.dialect()) + " WHERE scheduler = ?", tables.scheduler()), index.order());
    }

    /** Only the rows that meet a condition, which is written as for {@link Sql#of}. */
    Route where(String condition, @Nullable Object... values) {
        return where(Sql.of(condition, values));
    }

    Route where(Sql condition) {
        return new Route(Sql.of("? AND ?", rows, condition), order);
    }

    /** The rows whose state is none of those from 1 to the last. Some databases walk the rows at an excluded bound. */
    List<Route> inUnknownStates(int last) {
        return List.of(where("state <= 0"), where("state >= ?", last + 1));
    }

    /** In the order of another index, for which the database reads and sorts all the rows. */
    Route sortedAs(Index other) {
        return new Route(rows, other.order());
    }

    Route backwards() {
        return new Route(rows, order.replace(",", " DESC,") + " DESC");
    }

    Sql all() {
        return Sql.of("? ORDER BY " + order, rows);
    }

    Sql first(int count) {
        return Sql.of("? LIMIT ?", all(), count);
    }

    /** A subquery for one column of the first row. It stops there, whereas EXISTS may become a join that reads all. */
    Sql head(String column) {
        return Sql.of("(SELECT " + column + " FROM ?)", first(1));
    }

    /** Counts the rows, and reads no more than so many. */
    int countUpTo(int most, Mappers mappers) {
        return mappers.get(QueryMapper.class).count(Sql.of("(SELECT scheduler FROM ? LIMIT ?) counted", rows, most));
    }
}
