package dev.rubidium.adapters.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the distinct values of an indexed column. It jumps over each value's rows, which a server does by itself only
 * when its statistics are fresh.
 */
final class DistinctValues {
    private static final int PAGE = 32;

    /** With more values than this, round trips cost more than leaving the rest to the server. */
    private static final int MOST_JUMPS = 64;

    private DistinctValues() {}

    /** The values that are not empty, in order. The route must fix the columns of its index before this one. */
    static List<byte[]> read(Tables tables, Mappers mappers, Route route, String column) {
        QueryMapper mapper = mappers.get(QueryMapper.class);
        List<byte[]> values = new ArrayList<>();
        byte[] last = {};
        for (int jumps = 0; jumps < MOST_JUMPS || !tables.dialect().hasRoundTrips(); jumps++) {
            Route rest = route.where(after(column, last));
            List<byte[]> page = mapper.values(Sql.of("SELECT " + column + " FROM ?", rest.first(PAGE)));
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
        Route rest = route.where(after(column, last));
        values.addAll(mapper.values(Sql.of("SELECT DISTINCT " + column + " FROM ? ORDER BY " + column, rest.rows())));
        return values;
    }

    static List<String> texts(List<byte[]> values) {
        return values.stream().map(value -> new String(value, UTF_8)).toList();
    }

    /** Selects what follows a value. Some databases seek for {@code >=}, but walk past the equal rows for {@code >}. */
    static Sql after(String column, byte[] value) {
        return Sql.of(column + " >= ?", Arrays.copyOf(value, value.length + 1));
    }
}
