package dev.rubidium.domain.internal.timeline;

import dev.rubidium.domain.cron.CronExpression;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The matches of an expression. The calendar only moves the days that are marked with {@code C}. */
record CronSeries(
        CronExpression expression, ZoneId zone, @Nullable CalendarSearch calendar) implements Series {
    @Override
    public long atOrAfter(long time) {
        return expression
                .nextAfter(Instant.ofEpochMilli(time - 1), zone, this::canFireOn)
                .map(Instant::toEpochMilli)
                .orElse(Millis.NEVER);
    }

    @Override
    public long count(long after, long until) {
        return expression.count(Instant.ofEpochMilli(after), Instant.ofEpochMilli(until), zone);
    }

    /** A day that is included only in part counts if that part has a fire time; else the run would be lost. */
    private boolean canFireOn(LocalDate day) {
        return calendar == null
                || calendar.firstIncluded(this::timeOfDayAtOrAfter, startOf(day), startOf(day.plusDays(1)) - 1)
                        != Millis.NEVER;
    }

    private long timeOfDayAtOrAfter(long time) {
        return expression
                .nextTimeOfDayAfter(Instant.ofEpochMilli(time - 1), zone)
                .toEpochMilli();
    }

    private long startOf(LocalDate day) {
        return day.atStartOfDay(zone).toInstant().toEpochMilli();
    }
}
