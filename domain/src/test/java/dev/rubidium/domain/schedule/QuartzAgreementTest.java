package dev.rubidium.domain.schedule;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Random triggers fire as in Quartz. The generators keep out only what {@link QuartzDifferencesTest} shows. */
class QuartzAgreementTest {
    private static final int COMPARED = 25;

    @Property(tries = 5000, seed = "1")
    void randomTriggersWithRandomCalendarsFireAsInQuartz(@ForAll Random random) {
        ZoneId zone = zone(random);
        Schedule schedule = schedule(random);
        Instant start = start(random, schedule, zone);
        // Never on a fire time, since Quartz's end is not always inclusive.
        Instant end = start.plusSeconds(1L << (10 + random.nextInt(17))).plusMillis(500);
        Calendar calendar = random.nextInt(4) == 0 ? null : calendar(random, LocalDate.ofInstant(start, zone));
        boolean endless = calendar == null && random.nextBoolean();
        Timeline timeline = new Timeline(schedule, start, endless ? null : end, zone, calendar);

        List<Instant> ours = timeline.first(start)
                .map(timeline::timesFrom)
                .orElseGet(Stream::empty)
                .limit(COMPARED)
                .toList();

        // Quartz's daily trigger can overrun its end.
        List<Instant> theirs = QuartzTwin.times(timeline, COMPARED).stream()
                .filter(time -> endless || !(schedule instanceof DailyTimeIntervalSchedule) || time.isBefore(end))
                .toList();
        assertThat(ours).as(timeline.toString()).isEqualTo(theirs);
        Statistics.collect(ours.size() > 1);
        Statistics.coverage(seen -> seen.check(true).percentage(share -> share > 50));
    }

    @Property(tries = 1000, seed = "1")
    void theSkippedCountEqualsTheTimesThatWouldHaveFired(@ForAll Random random) {
        ZoneId zone = zone(random);
        Schedule schedule = schedule(random);
        Instant start = start(random, schedule, zone);
        Instant now = start.plusSeconds(1L << (10 + random.nextInt(13))).plusMillis(500);
        Timeline timeline = new Timeline(schedule, start, null, zone, null);
        if (schedule instanceof DailyTimeIntervalSchedule daily) {
            // Dropped times leave a daily count untouched, so there can be more of them than runs.
            timeline = new Timeline(daily.withRepeatCount(Schedule.FOREVER), start, null, zone, null);
        }
        Position first = timeline.first(start).orElseThrow();
        assertThat(timeline.skipTo(first, now).skipped())
                .as("%s at %s", timeline, now)
                .isEqualTo(timeline.between(start, now).count());
    }

    private static Instant start(Random random, Schedule schedule, ZoneId zone) {
        ZonedDateTime start = Instant.parse("2024-01-01T00:00:00Z")
                .plusSeconds(random.nextInt(100_000_000))
                .atZone(zone);
        if (schedule instanceof CalendarIntervalSchedule every && every.unit().isDateBased()) {
            // Quartz drifts from a day that some months lack, and from a time that clocks skip.
            start = start.withDayOfMonth(Math.min(start.getDayOfMonth(), 28)).withHour(Math.max(start.getHour(), 4));
        }
        if (schedule instanceof CronSchedule cron
                && cron.expression().toString().contains("W")) {
            // Quartz loses a Monday that stands in for a Sunday if it starts between the two.
            start = start.with(DayOfWeek.WEDNESDAY);
        }
        return start.toInstant();
    }

    private static Schedule schedule(Random random) {
        int count = random.nextBoolean() ? Schedule.FOREVER : random.nextInt(30);
        return switch (random.nextInt(4)) {
            case 0 ->
                Schedules.every(Duration.ofSeconds(600 + random.nextInt(200_000)))
                        .withRepeatCount(count);
            case 1 -> Schedules.cron(cron(random));
            case 2 ->
                random.nextBoolean()
                        ? Schedules.calendarInterval(
                                1 + random.nextInt(3), pick(random, List.of(HOURS, DAYS, WEEKS, MONTHS, YEARS)))
                        : Schedules.calendarInterval(
                                600 + random.nextInt(600), pick(random, List.of(SECONDS, MINUTES)));
            default -> {
                LocalTime from = LocalTime.of(4 + random.nextInt(10), random.nextInt(60), random.nextInt(60));
                yield Schedules.dailyInterval(
                                Duration.ofMinutes(10 + random.nextInt(200)),
                                from,
                                from.plusMinutes(200 + random.nextInt(400)))
                        .onDays(weekday(random), weekday(random), weekday(random))
                        .withRepeatCount(count);
            }
        };
    }

    /** The hours stay clear of clock changes, and the seconds of a daily calendar's midnight. */
    private static String cron(Random random) {
        int day = 1 + random.nextInt(27);
        int weekday = 1 + random.nextInt(7);
        String days = pick(
                random,
                List.of(
                        "* * ?",
                        "1/" + day + " * ?",
                        day + ",L * ?",
                        "L-" + day + " */2 ?",
                        day + "W * ?",
                        "LW * ?",
                        "? * 2-" + weekday,
                        "? 11-4 " + weekday,
                        "? * " + weekday + "L",
                        "? * " + weekday + "#" + (1 + day % 5)));
        if (days.contains("W")) {
            // Quartz loses some of a W day's times unless there is only one.
            return "1 0 9 " + days;
        }
        return pick(random, List.of("1 ", "17 ", "10,40 "))
                + pick(random, List.of("0 ", "5/20 ", "50-10/15 "))
                + pick(random, List.of("9 ", "4-23/6 ", "12,23 "))
                + days;
    }

    private static Calendar calendar(Random random, LocalDate start) {
        LocalDate soon = start.plusDays(random.nextInt(5));
        LocalDate later = start.plusDays(random.nextInt(60));
        LocalTime from = LocalTime.of(4 + random.nextInt(8), 0);
        Calendar calendar = switch (random.nextInt(7)) {
            case 0 -> Calendar.annual(MonthDay.from(soon), MonthDay.from(later));
            case 1 -> Calendar.monthly(soon.getDayOfMonth(), later.getDayOfMonth());
            case 2 -> Calendar.weekly(weekday(random), weekday(random));
            case 3 -> Calendar.holidays(soon, later);
            case 4 -> Calendar.daily(from, from.plusHours(1 + random.nextInt(8)));
            case 5 -> Calendar.onlyBetween(from, from.plusHours(1 + random.nextInt(8)));
            default ->
                Calendar.cron(pick(random, List.of("* * 9-17 ? * MON-FRI", "* 0-29 4-23 * * ?", "* * 4-23 L * ?")));
        };
        calendar = random.nextInt(3) == 0 ? calendar.inZone(zone(random)) : calendar;
        return random.nextInt(3) == 0 ? calendar.basedOn(calendar(random, start)) : calendar;
    }

    private static ZoneId zone(Random random) {
        return ZoneId.of(
                pick(random, List.of("UTC", "Europe/Paris", "America/New_York", "Australia/Sydney", "Asia/Kolkata")));
    }

    private static DayOfWeek weekday(Random random) {
        return DayOfWeek.of(1 + random.nextInt(7));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
