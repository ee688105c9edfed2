package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.DataJson;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.domain.data.JobDataMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much of users' data a query fetches. The data's weight has a column of its own, so a query can tell its size. */
enum DataColumns {
    /** Up to a weight at which a thousand rows still take only a few megabytes. */
    SMALL(2048),
    WHOLE(Integer.MAX_VALUE);

    private static final int WEIGHT_STEP = 1024;

    /** A stand-in equals only itself. These are shared, so that two reads of an unchanged row are equal. */
    private static final List<JobDataMap> UNREAD = IntStream.rangeClosed(1, JobDataMap.MAX_SIZE / WEIGHT_STEP + 1)
            .mapToObj(steps -> JobDataMap.unread((long) steps * WEIGHT_STEP))
            .toList();

    private final int mostWeight;

    DataColumns(int mostWeight) {
        this.mostWeight = mostWeight;
    }

    /** The usual two columns of a row's maps. */
    static <T> Columns<T> of(Function<T, DataJson> maps) {
        return Columns.<DataJson>of("data_weight, user_data", (data, row) -> row.add(data.weight(), data.encode()))
                .from(maps);
    }

    /** Selects the weight that is left unread, or else 0, and then the columns, which are NULL if they are unread. */
    String select(String weight, String... columns) {
        String fetched = "CASE WHEN " + weight + " <= " + mostWeight + " THEN ";
        return fetched + "0 ELSE " + weight + " END"
                + Stream.of(columns)
                        .map(column -> ", " + fetched + column + " END")
                        .collect(Collectors.joining());
    }

    /** The maps that a query has fetched or left out. Throws an {@link IllegalArgumentException} for junk. */
    static DataJson decode(long unreadWeight, byte @Nullable [] fetched) {
        return unreadWeight == 0
                ? DataJson.decode(fetched)
                : DataJson.of(
                        UNREAD.get((int) Math.min((unreadWeight - 1) / WEIGHT_STEP, UNREAD.size() - 1)),
                        JobDataMap.empty());
    }
}
