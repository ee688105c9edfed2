package dev.rubidium.domain.internal.timeline;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The times of a timeline from one anchor, with its calendar, end and count applied. Serves one question. */
final class Occurrences {
    private final Schedule schedule;
    private final Instant anchor;
    private final long last;
    private final @Nullable CalendarSearch calendar;
    private final Series series;

    Occurrences(Timeline timeline, Instant anchor) {
        Instant end = timeline.end();
        Calendar excluded = timeline.calendar();
        this.schedule = timeline.schedule();
        this.anchor = anchor;
        this.last = end == null ? Millis.LAST : Math.min(Millis.of(end), Millis.LAST);
        this.calendar = excluded == null ? null : new CalendarSearch(excluded, timeline.zone());
        this.series = seriesOf(timeline, anchor, calendar);
    }

    private static Series seriesOf(Timeline timeline, Instant anchor, @Nullable CalendarSearch calendar) {
        Schedule schedule = timeline.schedule();
        if (schedule instanceof SimpleSchedule simple) {
            return FixedRateSeries.of(simple, anchor);
        }
        if (schedule instanceof CronSchedule cron) {
            return new CronSeries(cron.expression(), timeline.zone(), calendar);
        }
        if (schedule instanceof DailyTimeIntervalSchedule daily) {
            return new DailySeries(daily, timeline.zone());
        }
        if (schedule instanceof CalendarIntervalSchedule every) {
            if (every.unit().isDateBased()) {
                return new DateSeries(Millis.of(anchor), every.amount(), every.unit(), timeline.zone());
            }
            long interval = Millis.of(every.unit().getDuration().multipliedBy(every.amount()));
            return new FixedRateSeries(Millis.of(anchor), interval, FixedRateSeries.ENDLESS);
        }
        // Once a fixed delay is over, any millisecond will do.
        return new FixedRateSeries(Millis.of(anchor), 1, FixedRateSeries.ENDLESS);
    }

    /** The first position at or after {@code from}, for a trigger that has made {@code runs} runs. */
    Optional<Position> atOrAfter(long from, long runs) {
        if (schedule instanceof DailyTimeIntervalSchedule daily
                && daily.repeatCount() != Schedule.FOREVER
                && runs > daily.repeatCount()) {
            return Optional.empty();
        }
        long time = calendar == null ? series.atOrAfter(from) : calendar.firstIncluded(series::atOrAfter, from, last);
        if (time > last) {
            return Optional.empty();
        }
        // Sharing the anchor's object keeps a waiting one-shot small.
        Instant next = time == Millis.of(anchor) ? anchor : Instant.ofEpochMilli(time);
        return Optional.of(new Position(next, next, anchor, runs));
    }

    /** How many occurrences fall after {@code after} and not after {@code until}. */
    long count(long after, long until) {
        long bound = Math.min(until, last);
        // The later runs of a fixed delay have no times until this one has ended.
        if (bound <= after || schedule instanceof FixedDelaySchedule) {
            return 0;
        }
        return calendar == null ? series.count(after, bound) : calendar.count(series, after, bound);
    }

    boolean hasEndedAt(long time) {
        return time > last;
    }
}
