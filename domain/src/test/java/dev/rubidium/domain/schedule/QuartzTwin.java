package dev.rubidium.domain.schedule;

import dev.rubidium.domain.calendar.AnnualCalendar;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.CronCalendar;
import dev.rubidium.domain.calendar.DailyCalendar;
import dev.rubidium.domain.calendar.HolidayCalendar;
import dev.rubidium.domain.calendar.MonthlyCalendar;
import dev.rubidium.domain.calendar.WeeklyCalendar;
import dev.rubidium.domain.internal.timeline.Timeline;
import java.text.ParseException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import org.quartz.CalendarIntervalScheduleBuilder;
import org.quartz.CronScheduleBuilder;
import org.quartz.DailyTimeIntervalScheduleBuilder;
import org.quartz.DateBuilder.IntervalUnit;
import org.quartz.ScheduleBuilder;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TimeOfDay;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerUtils;
import org.quartz.spi.OperableTrigger;

/** The Quartz trigger and calendar that say the same as a timeline. */
final class QuartzTwin {
    private QuartzTwin() {}

    static List<Instant> times(Timeline timeline, int count) {
        // Quartz's daily triggers have no zone but the JVM's.
        TimeZone original = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(timeline.zone()));
        try {
            OperableTrigger trigger = (OperableTrigger) TriggerBuilder.newTrigger()
                    .startAt(Date.from(timeline.start()))
                    .endAt(timeline.end() == null ? null : Date.from(timeline.end()))
                    .withSchedule(schedule(timeline.schedule()))
                    .build();
            return TriggerUtils.computeFireTimes(trigger, calendar(timeline.calendar(), timeline.zone()), count)
                    .stream()
                    .map(Date::toInstant)
                    .toList();
        } catch (ParseException e) {
            throw new AssertionError(e);
        } finally {
            TimeZone.setDefault(original);
        }
    }

    private static ScheduleBuilder<?> schedule(Schedule schedule) {
        if (schedule instanceof SimpleSchedule simple) {
            return SimpleScheduleBuilder.simpleSchedule()
                    .withIntervalInMilliseconds(simple.interval().toMillis())
                    .withRepeatCount(simple.repeatCount());
        }
        if (schedule instanceof CronSchedule cron) {
            return CronScheduleBuilder.cronSchedule(cron.expression().toString());
        }
        if (schedule instanceof CalendarIntervalSchedule every) {
            return CalendarIntervalScheduleBuilder.calendarIntervalSchedule()
                    .withInterval(
                            every.amount(),
                            IntervalUnit.valueOf(every.unit().name().replaceAll("S$", "")));
        }
        DailyTimeIntervalSchedule daily = (DailyTimeIntervalSchedule) schedule;
        return DailyTimeIntervalScheduleBuilder.dailyTimeIntervalSchedule()
                .withIntervalInSeconds((int) daily.interval().toSeconds())
                .startingDailyAt(timeOfDay(daily.from()))
                .endingDailyAt(timeOfDay(daily.to()))
                .onDaysOfTheWeek(daily.days().stream().map(QuartzTwin::number).collect(Collectors.toSet()))
                .withRepeatCount(daily.repeatCount());
    }

    private static org.quartz.Calendar calendar(Calendar ours, ZoneId triggerZone) throws ParseException {
        if (ours == null) {
            return null;
        }
        org.quartz.Calendar base = calendar(ours.base().orElse(null), triggerZone);
        ZoneId zoneId = ours.zone().orElse(triggerZone);
        TimeZone zone = TimeZone.getTimeZone(zoneId);
        if (ours instanceof AnnualCalendar annual) {
            var twin = new org.quartz.impl.calendar.AnnualCalendar(base, zone);
            twin.setDaysExcluded(annual.excluded().stream()
                    .map(day -> GregorianCalendar.from(day.atYear(2024).atStartOfDay(zoneId)))
                    .collect(Collectors.toCollection(ArrayList::new)));
            return twin;
        }
        if (ours instanceof MonthlyCalendar monthly) {
            var twin = new org.quartz.impl.calendar.MonthlyCalendar(base, zone);
            monthly.excluded().forEach(day -> twin.setDayExcluded(day, true));
            return twin;
        }
        if (ours instanceof WeeklyCalendar weekly) {
            var twin = new org.quartz.impl.calendar.WeeklyCalendar(base, zone);
            for (DayOfWeek day : DayOfWeek.values()) {
                twin.setDayExcluded(number(day), weekly.excluded().contains(day));
            }
            return twin;
        }
        if (ours instanceof HolidayCalendar holidays) {
            var twin = new org.quartz.impl.calendar.HolidayCalendar(base, zone);
            holidays.excluded()
                    .forEach(day -> twin.addExcludedDate(
                            Date.from(day.atStartOfDay(zoneId).toInstant())));
            return twin;
        }
        if (ours instanceof DailyCalendar daily) {
            DateTimeFormatter format = DateTimeFormatter.ofPattern("HH:mm:ss:SSS");
            var twin = new org.quartz.impl.calendar.DailyCalendar(
                    base, format.format(daily.from()), format.format(daily.to()));
            twin.setTimeZone(zone);
            twin.setInvertTimeRange(daily.inverted());
            return twin;
        }
        return new org.quartz.impl.calendar.CronCalendar(
                base, ((CronCalendar) ours).excluded().toString(), zone);
    }

    private static TimeOfDay timeOfDay(LocalTime time) {
        return new TimeOfDay(time.getHour(), time.getMinute(), time.getSecond());
    }

    private static int number(DayOfWeek day) {
        return day.getValue() % 7 + 1;
    }
}
