package dev.rubidium.adapters.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.ibatis.annotations.Select;

/**
 * The distinct values of an indexed column. It jumps over each value's rows, which a server does by itself only when
 * its statistics are fresh.
 *
 * @param table the table
 * @param index the index
 * @param leading the index's columns up to and including this one
 * @param filter fixes those between the scheduler and this one
 */
record DistinctValues(String table, String index, String leading, String filter) {
    static final DistinctValues JOB_GROUPS =
            new DistinctValues("rb_job_details", "PRIMARY", "scheduler, job_group", "TRUE");
    static final DistinctValues JOB_TYPES =
            new DistinctValues("rb_job_details", "rb_job_details_by_type", "scheduler, job_type", "TRUE");
    static final DistinctValues TRIGGER_GROUPS =
            new DistinctValues("rb_triggers", "PRIMARY", "scheduler, trigger_group", "TRUE");
    static final DistinctValues AWAITED_LIMITS =
            new DistinctValues("rb_triggers", "rb_triggers_queue", "scheduler, state, awaited_limit", "state = 2");

    private static final int PAGE = 32;

    /** With more values than this, round trips cost more than leaving the rest to the server. */
    private static final int MOST_JUMPS = 64;

    /** The two queries. */
    interface Mapper {
        String REST =
                " #{column} FROM #{table} WHERE scheduler = ${scheduler} AND #{filter} AND #{column} >= #{from} ORDER BY ";

        @Select("SELECT" + REST + "#{leading} LIMIT " + PAGE)
        List<byte[]> page(Sql column, Sql table, Sql filter, byte[] from, Sql leading);

        @Select("SELECT DISTINCT" + REST + "#{column}")
        List<byte[]> rest(Sql column, Sql table, Sql filter, byte[] from);
    }

    /** The values that are not empty, in order. */
    List<byte[]> read(SqlDialect dialect, Mappers mappers) {
        Mapper mapper = mappers.get(Mapper.class);
        Sql column = Sql.of(leading.substring(leading.lastIndexOf(' ') + 1));
        Sql source = Sql.of(table + " " + dialect.useIndex(index));
        List<byte[]> values = new ArrayList<>();
        byte[] last = {};
        for (int jumps = 0; jumps < MOST_JUMPS || !dialect.hasRoundTrips(); jumps++) {
            List<byte[]> page = mapper.page(column, source, Sql.of(filter), successor(last), Sql.of(leading));
            for (byte[] value : page) {
                if (!Arrays.equals(value, last)) {
                    values.add(value);
                    last = value;
                }
            }
            if (page.size() < PAGE) {
                return values;
            }
        }
        values.addAll(mapper.rest(column, source, Sql.of(filter), successor(last)));
        return values;
    }

    static List<String> texts(List<byte[]> values) {
        return values.stream().map(value -> new String(value, UTF_8)).toList();
    }

    /** The first value after this one. H2 seeks for {@code >=}, but walks past the equal rows for {@code >}. */
    static byte[] successor(byte[] value) {
        return Arrays.copyOf(value, value.length + 1);
    }
}
