package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import java.sql.SQLException;
import java.util.List;
import org.apache.ibatis.annotations.Select;

/** The limits, as rows and queries. */
interface LimitMapper {
    Table<LimitKey, Limit> TABLE = Table.of(
            "rb_limits",
            Columns.of("limit_key", (key, row) -> row.add(KeyColumns.limitBytes(key))),
            Limit::key,
            Columns.of("max_runs", (limit, row) -> row.add(limit.maxRuns())));

    @Select("SELECT limit_key, max_runs FROM #{keys} #{lock}")
    List<Limit> byKey(Sql keys, Sql lock);

    /** Their keys start with L, after those of jobs. */
    @Select(
            "SELECT limit_key, max_runs FROM rb_limits WHERE scheduler = ${scheduler} AND limit_key > X'4c' ORDER BY limit_key")
    List<Limit> named();

    static Limit read(Row row) throws SQLException {
        return new Limit(KeyColumns.limit(row.bytes()), Math.max(0, row.integer()));
    }
}
