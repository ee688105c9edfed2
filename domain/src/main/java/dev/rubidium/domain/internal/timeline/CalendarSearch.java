package dev.rubidium.domain.internal.timeline;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.NoIncludedTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.LongUnaryOperator;

/** Applies a calendar to a series by jumping over excluded spans, with a bound on the jumps. Serves one question. */
final class CalendarSearch {
    /** Enough for 270 years of excluded days, and spent in some tens of milliseconds. */
    private static final int MAX_JUMPS = 100_000;

    private final Calendar calendar;
    private final ZoneId zone;
    private int jumps;

    CalendarSearch(Calendar calendar, ZoneId zone) {
        this.calendar = calendar;
        this.zone = zone;
    }

    /** The first included time of a series from {@code from} to {@code until}, or {@link Millis#NEVER}. */
    long firstIncluded(LongUnaryOperator atOrAfter, long from, long until) {
        long time = atOrAfter.applyAsLong(from);
        while (time <= until) {
            long included = skipExcluded(time);
            if (included == time) {
                return time;
            }
            if (++jumps > MAX_JUMPS) {
                throw new NoIncludedTimeException("The calendar excludes every time of the schedule from "
                        + Instant.ofEpochMilli(from) + " to " + Instant.ofEpochMilli(time)
                        + ", where the search stopped: change one of them. The calendar " + calendar);
            }
            time = atOrAfter.applyAsLong(included);
        }
        return Millis.NEVER;
    }

    /** {@link Series#count} of the included times, up to {@link Misfire#MAX_COUNTED} steps. */
    long count(Series series, long after, long until) {
        long count = 0;
        long time = series.atOrAfter(after + 1);
        for (int steps = 1; time <= until && steps < Misfire.MAX_COUNTED && jumps < MAX_JUMPS / 2; steps++) {
            long included = skipExcluded(time);
            if (included == time) {
                count++;
            }
            time = series.atOrAfter(Math.max(included, time + 1));
        }
        return count;
    }

    private long skipExcluded(long time) {
        return calendar.skipExcluded(Instant.ofEpochMilli(time), zone).toEpochMilli();
    }
}
