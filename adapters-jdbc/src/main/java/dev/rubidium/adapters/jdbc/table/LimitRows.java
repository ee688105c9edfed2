package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import java.sql.SQLException;

/** Limits as rows. */
final class LimitRows {
    static final String COLUMNS = "limit_key, max_runs";

    static final Table<LimitKey, Limit> TABLE = Table.of(
            Index.LIMITS.table(),
            Columns.of("limit_key", (key, row) -> row.add(Blockers.encode(key))),
            Limit::key,
            Columns.of("max_runs", (limit, row) -> row.add(limit.maxRuns())));

    private LimitRows() {}

    /** The keys of named limits start with L, and so follow those of jobs. */
    static Route named(Tables tables) {
        return Route.along(tables, Index.LIMITS).where("limit_key > ?", "L");
    }

    static Limit read(Row row) throws SQLException {
        return new Limit(Blockers.decodeLimit(row.bytes()), Math.max(0, row.integer()));
    }
}
