package dev.rubidium.domain.schedule;

import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.internal.value.DurationText;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Optional;

/** Makes schedules, each with the SMART misfire policy. Bad values throw an {@link IllegalArgumentException}. */
public final class Schedules {
    private static final SimpleSchedule ONCE = new SimpleSchedule(Duration.ZERO, 0, SimpleMisfirePolicy.SMART);

    private Schedules() {}

    /** Fires once, at the trigger's start. */
    public static SimpleSchedule once() {
        return ONCE;
    }

    /** Fires at the trigger's start and then at a fixed rate, for ever. */
    public static SimpleSchedule every(Duration interval) {
        return new SimpleSchedule(interval, Schedule.FOREVER, SimpleMisfirePolicy.SMART);
    }

    /** Fires whenever the {@link CronExpression} matches. */
    public static CronSchedule cron(String expression) {
        return cron(CronExpression.parse(expression));
    }

    /** Fires whenever the expression matches. Many triggers can share one expression. */
    public static CronSchedule cron(CronExpression expression) {
        return new CronSchedule(expression, Optional.empty(), CalendarMisfirePolicy.SMART);
    }

    /** Fires at the trigger's start and then every {@code amount} seconds, minutes, hours, days, weeks, months or years. */
    public static CalendarIntervalSchedule calendarInterval(int amount, ChronoUnit unit) {
        return new CalendarIntervalSchedule(amount, unit, Optional.empty(), CalendarMisfirePolicy.SMART);
    }

    /** Fires every {@code interval} from 00:00:00 to 23:59:59 of every day. */
    public static DailyTimeIntervalSchedule dailyInterval(Duration interval) {
        return dailyInterval(interval, LocalTime.MIDNIGHT, LocalTime.of(23, 59, 59));
    }

    /** Fires every {@code interval} from {@code from} up to and including {@code to} of every day. */
    public static DailyTimeIntervalSchedule dailyInterval(Duration interval, LocalTime from, LocalTime to) {
        return new DailyTimeIntervalSchedule(
                interval,
                from,
                to,
                EnumSet.allOf(DayOfWeek.class),
                Schedule.FOREVER,
                Optional.empty(),
                CalendarMisfirePolicy.SMART);
    }

    /** Fires at the trigger's start and then {@code delay} after the last attempt of each run has ended. */
    public static FixedDelaySchedule fixedDelay(Duration delay) {
        return new FixedDelaySchedule(delay, CalendarMisfirePolicy.SMART);
    }

    /** A duration as schedules describe it, such as "90 minutes". */
    public static String inWords(Duration duration) {
        return DurationText.exact(duration);
    }
}
