package dev.rubidium.quartz.importer;

import static org.quartz.CalendarIntervalScheduleBuilder.calendarIntervalSchedule;
import static org.quartz.CronScheduleBuilder.cronSchedule;
import static org.quartz.DailyTimeIntervalScheduleBuilder.dailyTimeIntervalSchedule;
import static org.quartz.JobBuilder.newJob;
import static org.quartz.SimpleScheduleBuilder.repeatHourlyForever;
import static org.quartz.SimpleScheduleBuilder.simpleSchedule;
import static org.quartz.TimeOfDay.hourAndMinuteOfDay;
import static org.quartz.TriggerBuilder.newTrigger;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.quartz.Calendar;
import org.quartz.CronScheduleBuilder;
import org.quartz.JobDetail;
import org.quartz.ScheduleBuilder;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.calendar.AnnualCalendar;
import org.quartz.impl.calendar.BaseCalendar;
import org.quartz.impl.calendar.CronCalendar;
import org.quartz.impl.calendar.DailyCalendar;
import org.quartz.impl.calendar.HolidayCalendar;
import org.quartz.impl.calendar.MonthlyCalendar;
import org.quartz.impl.calendar.WeeklyCalendar;
import org.quartz.impl.matchers.GroupMatcher;
import org.quartz.impl.triggers.SimpleTriggerImpl;

/** Every kind of trigger and calendar. A trigger's group says what the import should make of it. */
@SuppressWarnings("JavaUtilDate") // Quartz's API is made of them.
final class QuartzSchedule {
    static final List<String> CALENDARS =
            List.of("annual", "monthly", "weekly", "lunch", "office", "holiday", "nights", "chain");

    private static final TimeZone TOKYO = TimeZone.getTimeZone("Asia/Tokyo");

    private final Scheduler scheduler;

    private QuartzSchedule(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    static final class Lunar extends BaseCalendar {
        private static final long serialVersionUID = 1;
    }

    static final class Custom extends SimpleTriggerImpl {
        private static final long serialVersionUID = 1;

        @Override
        public boolean hasAdditionalProperties() {
            return true;
        }
    }

    static void fill(Scheduler scheduler) throws Exception {
        QuartzSchedule schedule = new QuartzSchedule(scheduler);
        scheduler.addJob(
                newJob(RealQuartz.Idle.class)
                        .withIdentity("idle")
                        .storeDurably()
                        .build(),
                false);
        schedule.calendars();
        schedule.same();
        schedule.different();
        schedule.lost();
        schedule.running();
    }

    /** A time in 2040 on the JVM's clock, which in Paris goes forward on March 25 and back on October 28. */
    static Date at(String time) {
        return Date.from(LocalDateTime.parse("2040-" + time)
                .atZone(ZoneId.systemDefault())
                .toInstant());
    }

    private void calendars() throws Exception {
        AnnualCalendar annual = new AnnualCalendar();
        annual.setDayExcluded(new GregorianCalendar(2001, java.util.Calendar.JANUARY, 6), true);
        annual.setDayExcluded(new GregorianCalendar(2001, java.util.Calendar.MARCH, 26), true);
        MonthlyCalendar monthly = new MonthlyCalendar(TOKYO);
        monthly.setDayExcluded(3, true);
        monthly.setDayExcluded(31, true);
        WeeklyCalendar weekly = new WeeklyCalendar();
        weekly.setDayExcluded(java.util.Calendar.SATURDAY, false);
        weekly.setDayExcluded(java.util.Calendar.WEDNESDAY, true);
        DailyCalendar office = new DailyCalendar("08:00", "18:00:30:500");
        office.setInvertTimeRange(true);
        HolidayCalendar holiday = new HolidayCalendar();
        holiday.addExcludedDate(at("01-04T15:00"));
        holiday.addExcludedDate(at("10-28T15:00"));
        HolidayCalendar chain = new HolidayCalendar(new WeeklyCalendar(new BaseCalendar(monthly)), TOKYO);
        chain.addExcludedDate(at("01-09T20:00"));
        List<Calendar> all = List.of(
                annual,
                monthly,
                weekly,
                new DailyCalendar("12:00", "13:00"),
                office,
                holiday,
                new CronCalendar("* * 0-7 ? * *"),
                chain);
        for (int i = 0; i < all.size(); i++) {
            scheduler.addCalendar(CALENDARS.get(i), all.get(i), false, false);
        }
        scheduler.addCalendar("lunar", new Lunar(), false, false);
    }

    private void same() throws SchedulerException {
        for (String calendar : CALENDARS) {
            add(trigger("same", calendar, cronSchedule("0 30 5,12,20 * * ?")).modifiedByCalendar(calendar));
        }
        add(trigger("same", "once", simpleSchedule().withMisfireHandlingInstructionFireNow())
                .withPriority(9)
                .withDescription("Once")
                .usingJobData("id", 7L));
        add(trigger(
                "same",
                "counted",
                repeatHourlyForever().withRepeatCount(9).withMisfireHandlingInstructionNextWithExistingCount()));
        add(trigger("same", "ending", repeatHourlyForever().withMisfireHandlingInstructionNextWithRemainingCount())
                .endAt(at("01-01T12:01")));
        add(trigger(
                "same",
                "tokyo",
                cronSchedule("0 30 2 ? * 6#3").inTimeZone(TOKYO).withMisfireHandlingInstructionDoNothing()));
        add(trigger("same", "nearest", cronSchedule("0 0 9 15W * ?").withMisfireHandlingInstructionIgnoreMisfires()));
        add(trigger(
                "same",
                "quarterly",
                calendarIntervalSchedule().withIntervalInMonths(3).inTimeZone(TOKYO)));
        add(trigger(
                "same",
                "window",
                dailyTimeIntervalSchedule()
                        .withIntervalInMinutes(90)
                        .onMondayThroughFriday()
                        .startingDailyAt(hourAndMinuteOfDay(9, 0))
                        .endingDailyAt(hourAndMinuteOfDay(17, 0))
                        .withRepeatCount(14)));
        add(trigger("same", "other-case", cronSchedule("0 0 9 * * ?"))
                .forJob("IDLE")
                .modifiedByCalendar("WEEKLY"));
        add(trigger("same", "paused", cronSchedule("0 0 9 * * ?")));
        scheduler.pauseTrigger(new TriggerKey("paused", "same"));
        add(trigger("resting", "in-group", cronSchedule("0 0 9 * * ?")));
        scheduler.pauseTriggers(GroupMatcher.triggerGroupEquals("resting"));

        JobDetail opaque = newJob(RealQuartz.Idle.class)
                .withIdentity("opaque")
                .usingJobData("kept", "yes")
                .build();
        opaque.getJobDataMap().put("locale", Locale.FRANCE);
        scheduler.scheduleJob(
                opaque,
                trigger("same", "opaque", repeatHourlyForever()).forJob(opaque).build());
    }

    private void different() throws SchedulerException {
        add(trigger("differs", "gap", cronSchedule("0 30 2 * * ?"))
                .startAt(at("03-20T00:00"))
                .endAt(at("04-01T00:00")));
        add(trigger("differs", "overlap", cronSchedule("0 30 * * * ?")).startAt(at("10-27T20:00")));
        add(trigger("differs", "step", cronSchedule("0 0 9 ? * MON-FRI/2")));
        add(trigger("differs", "full-names", cronSchedule("0 0 9 ? * MONDAY-FRIDAY")));

        add(trigger("differs", "end", repeatHourlyForever()).endAt(at("01-01T12:00")));
        add(trigger("differs", "month-end", calendarIntervalSchedule().withIntervalInMonths(1))
                .startAt(at("01-31T09:00")));
        add(trigger(
                        "differs",
                        "skipped-day",
                        calendarIntervalSchedule()
                                .withIntervalInDays(1)
                                .preserveHourOfDayAcrossDaylightSavings(true)
                                .skipDayIfHourDoesNotExist(true))
                .startAt(at("03-20T02:30")));
        add(trigger("differs", "daily-end", dailyTimeIntervalSchedule().withIntervalInHours(1))
                .endAt(at("01-01T10:30")));
        add(trigger(
                        "differs",
                        "daily-gap",
                        dailyTimeIntervalSchedule()
                                .withIntervalInHours(1)
                                .startingDailyAt(hourAndMinuteOfDay(1, 0))
                                .endingDailyAt(hourAndMinuteOfDay(2, 30)))
                .startAt(at("03-23T00:00")));
        add(trigger("differs", "midnight", repeatHourlyForever()).modifiedByCalendar("lunch"));
    }

    private void lost() throws SchedulerException {
        add(trigger("lost", "junk", CronScheduleBuilder.cronSchedule("0 0 10am * * ?")));
        add(trigger("lost", "lunar", repeatHourlyForever()).modifiedByCalendar("lunar"));
        Custom custom = new Custom();
        custom.setKey(new TriggerKey("blob", "lost"));
        custom.setJobName("idle");
        custom.setStartTime(at("01-01T09:00"));
        scheduler.scheduleJob(custom);
    }

    private void running() throws SchedulerException {
        JobDetail counting = newJob(RealQuartz.Counting.class)
                .withIdentity("counting", "live")
                .withDescription("Counts")
                .usingJobData("runs", 0)
                .build();
        scheduler.scheduleJob(
                counting,
                newTrigger()
                        .withIdentity("tick", "live")
                        .withSchedule(
                                simpleSchedule().withIntervalInMilliseconds(200).repeatForever())
                        .build());
        TimeZone utc = TimeZone.getTimeZone("UTC");
        add(newTrigger()
                .forJob("idle")
                .withIdentity("cron", "live")
                .withSchedule(cronSchedule("* * * * * ?").inTimeZone(utc)));
        add(newTrigger()
                .forJob("idle")
                .withIdentity("interval", "live")
                .withSchedule(calendarIntervalSchedule().withIntervalInSeconds(1)));
        add(newTrigger()
                .forJob("idle")
                .withIdentity("daily", "live")
                .withSchedule(
                        dailyTimeIntervalSchedule().withIntervalInSeconds(1).withRepeatCount(500)));
        for (String name : List.of("recovering", "ordinary")) {
            JobDetail stuck = newJob(RealQuartz.Stuck.class)
                    .withIdentity(name, "live")
                    .requestRecovery(name.equals("recovering"))
                    .build();
            scheduler.scheduleJob(
                    stuck,
                    newTrigger()
                            .withIdentity(name, "live")
                            .usingJobData("order", 42)
                            .withSchedule(repeatHourlyForever())
                            .build());
        }
    }

    private static TriggerBuilder<? extends Trigger> trigger(
            String group, String name, ScheduleBuilder<? extends Trigger> schedule) {
        return newTrigger()
                .withIdentity(name, group)
                .forJob("idle")
                .startAt(at("01-01T09:00"))
                .withSchedule(schedule);
    }

    private void add(TriggerBuilder<? extends Trigger> trigger) throws SchedulerException {
        scheduler.scheduleJob(trigger.build());
    }
}
