package dev.rubidium.domain.schedule;

import static dev.rubidium.domain.schedule.Schedules.calendarInterval;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.dailyInterval;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MONTHS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each place where fire times differ from Quartz 2.5.2's, with both results. */
class QuartzDifferencesTest {
    /** In 2024 its clocks went forward at 02:00 on March 31, and back at 03:00 on October 27. */
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    private static final Duration HOUR = Duration.ofHours(1);

    @Test
    void aCronTimeInAGapFiresAfterItInsteadOfBeingLost() {
        assertTimes(
                from("03-30T00:00", cron("0 30 2 * * ?")),
                "03-30 02:30+01, 03-31 03:00+02, 04-01 02:30+02",
                "03-30 02:30+01, 04-01 02:30+02, 04-02 02:30+02");
    }

    @Test
    void aRepeatedCronTimeFiresOnItsFirstPassAndAnHourlyOneOnBoth() {
        assertTimes(
                from("10-27T00:00", cron("0 30 2 * * ?")),
                "10-27 02:30+02, 10-28 02:30+01, 10-29 02:30+01",
                "10-27 02:30+01, 10-28 02:30+01, 10-29 02:30+01");
        assertTimes(
                from("10-27T01:00", cron("0 30 * * * ?")),
                "10-27 01:30+02, 10-27 02:30+02, 10-27 02:30+01",
                "10-27 01:30+02, 10-27 02:30+01, 10-27 03:30+01");
    }

    @Test
    void aStepAfterNamesCounts() {
        assertTimes(
                from("01-01T00:00", cron("0 0 9 ? * MON-FRI/2")),
                "01-01 09:00+01, 01-03 09:00+01, 01-05 09:00+01",
                "01-01 09:00+01, 01-02 09:00+01, 01-03 09:00+01");
    }

    /** Quartz documents W as choosing the day, and the other fields as choosing the times on it. */
    @Test
    void aDayMarkedWithWKeepsAllOfItsTimes() {
        assertTimes(
                from("09-06T20:00", cron("0 0 12,23 LW * ?")),
                "09-30 12:00+02, 09-30 23:00+02, 10-31 12:00+01",
                "09-30 23:00+02, 10-31 12:00+01, 10-31 23:00+01");
        assertTimes(
                from("12-01T00:00", cron("0 5,50 9 8W * ?")),
                "12-09 09:05+01, 12-09 09:50+01, 01-08 09:05+01",
                "12-09 09:05+01, 01-08 09:05+01, 01-08 09:50+01");
        assertTimes(
                from("12-08T18:00", cron("0 0 9 8W * ?")),
                "12-09 09:00+01, 01-08 09:00+01, 02-07 09:00+01",
                "01-08 09:00+01, 02-07 09:00+01, 03-07 09:00+01");
    }

    @Test
    void theEndIsInclusive() {
        assertTimes(
                new Timeline(every(HOUR), at("01-01T09:00"), at("01-01T10:00"), PARIS, null),
                "01-01 09:00+01, 01-01 10:00+01",
                "01-01 09:00+01");
    }

    /** Quartz documents the end as the time at which the trigger quits repeating. */
    @Test
    void aDailyIntervalNeverFiresAfterItsEnd() {
        assertTimes(
                new Timeline(dailyInterval(HOUR), at("01-01T09:00"), at("01-01T10:30"), PARIS, null),
                "01-01 09:00+01, 01-01 10:00+01",
                "01-01 09:00+01, 01-01 10:00+01, 01-01 11:00+01");
    }

    /** Quartz documents that the interval is added until the end of the window is reached. */
    @Test
    void aDailyWindowThatEndsInAGapDoesNotRunOver() {
        assertTimes(
                from("03-31T00:00", dailyInterval(HOUR, LocalTime.of(1, 0), LocalTime.of(2, 30))),
                "03-31 01:00+01, 04-01 01:00+02, 04-01 02:00+02",
                "03-31 01:00+01, 03-31 03:00+02, 04-01 01:00+02");
    }

    /** Quartz documents that each of the days begins at the start of the window. */
    @Test
    void aDailyWindowThatStartsInAGapDoesNotDisturbLaterDays() {
        Schedule wednesdays =
                dailyInterval(HOUR, LocalTime.of(2, 30), LocalTime.of(4, 30)).onDays(DayOfWeek.WEDNESDAY);
        assertTimes(
                from("03-31T14:00", wednesdays),
                "04-03 02:30+02, 04-03 03:30+02, 04-03 04:30+02",
                "04-03 03:30+02, 04-03 04:30+02, 04-10 02:30+02");
    }

    @Test
    void anIntervalLongerThanItsDailyWindowFiresOnceOnTheDayWhenTheClocksGoBack() {
        assertTimes(
                from("10-27T00:00", dailyInterval(Duration.ofHours(24))),
                "10-27 00:00+02, 10-28 00:00+01, 10-29 00:00+01",
                "10-27 00:00+02, 10-27 23:00+01, 10-28 00:00+01");
        assertTimes(
                from("10-27T00:00", dailyInterval(Duration.ofHours(4), LocalTime.of(1, 0), LocalTime.of(4, 30))),
                "10-27 01:00+02, 10-28 01:00+01, 10-29 01:00+01",
                "10-27 01:00+02, 10-27 04:00+01, 10-28 01:00+01");
    }

    @Test
    void aCalendarIntervalIsComputedFromItsStartAndSoNeverDrifts() {
        assertTimes(
                from("01-31T09:00", calendarInterval(1, MONTHS)),
                "01-31 09:00+01, 02-29 09:00+01, 03-31 09:00+02",
                "01-31 09:00+01, 02-29 09:00+01, 03-29 09:00+01");
        assertTimes(
                from("03-30T02:30", calendarInterval(1, DAYS)),
                "03-30 02:30+01, 03-31 03:30+02, 04-01 02:30+02",
                "03-30 02:30+01, 03-31 01:30+01, 04-01 01:30+02");
    }

    /** Quartz documents a daily calendar as excluding its range, and nothing else. */
    @Test
    void aDailyCalendarDoesNotExcludeMidnight() {
        Calendar lunch = Calendar.daily(LocalTime.NOON, LocalTime.of(13, 0));
        assertTimes(
                new Timeline(every(HOUR), at("01-01T23:00"), null, PARIS, lunch),
                "01-01 23:00+01, 01-02 00:00+01, 01-02 01:00+01",
                "01-01 23:00+01, 01-02 01:00+01, 01-02 02:00+01");
    }

    /** Quartz documents that no trigger fires before its start. */
    @Test
    void nothingFiresInTheFractionOfASecondBeforeTheStart() {
        for (Schedule hourly : List.of(cron("0 0 * * * ?"), dailyInterval(HOUR))) {
            assertTimes(
                    from("01-01T09:00:00.400", hourly),
                    "01-01 10:00+01, 01-01 11:00+01, 01-01 12:00+01",
                    "01-01 09:00+01, 01-01 10:00+01, 01-01 11:00+01");
        }
    }

    private static void assertTimes(Timeline timeline, String ours, String quartz) {
        Position first = timeline.first(timeline.start()).orElseThrow();
        assertThat(format(timeline.timesFrom(first).limit(3).toList())).isEqualTo(ours);
        assertThat(format(QuartzTwin.times(timeline, 3))).as("Quartz").isEqualTo(quartz);
    }

    private static String format(List<Instant> times) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("MM-dd HH:mmx").withZone(PARIS);
        return times.stream().map(format::format).collect(Collectors.joining(", "));
    }

    private static Timeline from(String start, Schedule schedule) {
        return new Timeline(schedule, at(start), null, PARIS, null);
    }

    private static Instant at(String time) {
        return LocalDateTime.parse("2024-" + time).atZone(PARIS).toInstant();
    }
}
