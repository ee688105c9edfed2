package dev.rubidium.quartz.importer;

import static org.quartz.CalendarIntervalScheduleBuilder.calendarIntervalSchedule;
import static org.quartz.CronScheduleBuilder.cronSchedule;
import static org.quartz.DailyTimeIntervalScheduleBuilder.dailyTimeIntervalSchedule;
import static org.quartz.SimpleScheduleBuilder.simpleSchedule;
import static org.quartz.TimeOfDay.hourAndMinuteOfDay;
import static org.quartz.TriggerBuilder.newTrigger;

import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import org.quartz.Calendar;
import org.quartz.DateBuilder.IntervalUnit;
import org.quartz.ScheduleBuilder;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.spi.JobStore;
import org.quartz.spi.OperableTrigger;

/** Seeded triggers near clock changes and month ends, each stored as Quartz has it after some firings. */
@SuppressWarnings("JavaUtilDate") // Quartz's API is made of them.
final class RandomTriggers {
    /** The system property that asks for a longer search. */
    static final String COUNT = "quartz.randomTriggers";

    private final Random random = new Random(8);

    private RandomTriggers() {}

    static void fill(Scheduler scheduler, JobStore store) throws SchedulerException {
        RandomTriggers triggers = new RandomTriggers();
        for (int i = Integer.getInteger(COUNT); i > 0; i--) {
            OperableTrigger trigger = triggers.next("t" + i);
            Calendar calendar =
                    trigger.getCalendarName() == null ? null : scheduler.getCalendar(trigger.getCalendarName());
            trigger.computeFirstFireTime(calendar);
            for (int fired = triggers.any(0, 1, 3, 30); fired > 0 && trigger.getNextFireTime() != null; fired--) {
                trigger.triggered(calendar);
            }
            if (trigger.getNextFireTime() != null) {
                store.storeTrigger(trigger, false);
            }
        }
    }

    private OperableTrigger next(String name) {
        Instant start = QuartzSchedule.at(any(
                                "01-29", "01-31", "02-29", "03-09", "03-23", "03-24", "06-15", "08-31", "10-26",
                                "10-27", "11-02")
                        + any("T00:00", "T01:30", "T02:30", "T09:00", "T09:00:00.400", "T23:00"))
                .toInstant();
        var trigger = newTrigger()
                .withIdentity(name, "random")
                .forJob("idle")
                .startAt(Date.from(start))
                .withSchedule(schedule());
        if (random.nextInt(3) == 0) {
            trigger.endAt(Date.from(start.plus(Duration.ofMinutes(any(600, 1440, 3000, 14_400, 600_000)))));
        }
        if (random.nextInt(3) == 0) {
            // With an end, a calendar that excludes all of a trigger's times cannot keep Quartz searching for a
            // century.
            trigger.modifiedByCalendar(any(QuartzSchedule.CALENDARS.toArray(String[]::new)))
                    .endAt(Date.from(start.plus(Duration.ofDays(any(3, 40, 800)))));
        }
        return (OperableTrigger) trigger.build();
    }

    private ScheduleBuilder<? extends Trigger> schedule() {
        TimeZone zone = TimeZone.getTimeZone(
                any("UTC", "Asia/Tokyo", "Europe/Paris", "Europe/Paris", "America/New_York", "Africa/Cairo"));
        int from = any(0, 1, 2, 9);
        IntervalUnit unit = any(
                IntervalUnit.HOUR,
                IntervalUnit.DAY,
                IntervalUnit.DAY,
                IntervalUnit.WEEK,
                IntervalUnit.MONTH,
                IntervalUnit.YEAR);
        return switch (random.nextInt(4)) {
            case 0 ->
                simpleSchedule().withIntervalInMinutes(any(30, 60, 420, 1440)).withRepeatCount(any(-1, -1, 0, 10, 40));
            case 1 ->
                cronSchedule("0 " + any("0", "30", "0/20", "5,50") + " "
                                + any("*", "0", "2", "2,3", "9", "9-17", "22-4/3") + " "
                                + any(
                                        "* * ?",
                                        "* * ?",
                                        "1 * ?",
                                        "31 * ?",
                                        "L * ?",
                                        "L-3 * ?",
                                        "LW * ?",
                                        "1W * ?",
                                        "8W * ?",
                                        "30W * ?",
                                        "31W * ?",
                                        "L-2W * ?",
                                        "? * MON-FRI",
                                        "? * 1",
                                        "? * FRI-MON",
                                        "? * 6L",
                                        "? * FRIL",
                                        "? * 1#4",
                                        "? * MON/2",
                                        "5 JAN/3 ?",
                                        "5 2/3 ?",
                                        "? JUL,OCT WED"))
                        .inTimeZone(zone);
            case 2 ->
                calendarIntervalSchedule()
                        .withInterval(unit == IntervalUnit.YEAR ? 1 : any(1, 1, 2, 3), unit)
                        .inTimeZone(zone)
                        .preserveHourOfDayAcrossDaylightSavings(random.nextBoolean())
                        .skipDayIfHourDoesNotExist(random.nextBoolean());
            default ->
                dailyTimeIntervalSchedule()
                        .withIntervalInMinutes(any(30, 60, 100, 720))
                        .startingDailyAt(hourAndMinuteOfDay(from, any(0, 30)))
                        .endingDailyAt(hourAndMinuteOfDay(from + any(1, 2, 14), any(0, 45)))
                        .onDaysOfTheWeek(
                                any(List.of(Set.of(1, 2, 3, 4, 5, 6, 7), Set.of(2, 3, 4, 5, 6), Set.of(1), Set.of(4))))
                        .withRepeatCount(any(-1, -1, 12, 45));
        };
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
