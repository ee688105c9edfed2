package dev.rubidium.domain.internal.timeline;

import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/** A fixed rate that starts afresh in each day's window. */
record DailySeries(DailyTimeIntervalSchedule schedule, ZoneId zone) implements Series {
    @Override
    public long atOrAfter(long time) {
        long next = Millis.NEVER;
        for (LocalDate day = firstDayFor(time); next == Millis.NEVER; day = day.plusDays(1)) {
            if (schedule.days().contains(day.getDayOfWeek())) {
                next = window(day).atOrAfter(time);
            }
        }
        return next;
    }

    @Override
    public long count(long after, long until) {
        long count = 0;
        LocalDate last = dayOf(until);
        for (LocalDate day = firstDayFor(after); !day.isAfter(last); day = day.plusDays(1)) {
            if (schedule.days().contains(day.getDayOfWeek())) {
                count += window(day).count(after, until);
            }
        }
        return count;
    }

    /** A gap just before midnight can push a window into the next day. */
    private LocalDate firstDayFor(long time) {
        return dayOf(time).minusDays(1);
    }

    private LocalDate dayOf(long time) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
    }

    private FixedRateSeries window(LocalDate day) {
        long opens = instantOf(day.atTime(schedule.from()));
        LocalDateTime to = day.atTime(schedule.to());
        ZoneOffsetTransition change = zone.getRules().getTransition(to);
        long closes = change != null && change.isGap() ? change.getInstant().toEpochMilli() - 1 : instantOf(to);
        long interval = schedule.interval().toMillis();
        return new FixedRateSeries(opens, interval, firesOnceADay() ? 0 : Math.max(0, closes - opens) / interval);
    }

    /** The hour that a window gains when the clocks go back must not give such a schedule a second run. */
    private boolean firesOnceADay() {
        return schedule.interval().compareTo(Duration.between(schedule.from(), schedule.to())) > 0;
    }

    /** A repeated time means its second pass, as in Quartz. */
    private long instantOf(LocalDateTime time) {
        return time.atZone(zone).withLaterOffsetAtOverlap().toInstant().toEpochMilli();
    }
}
