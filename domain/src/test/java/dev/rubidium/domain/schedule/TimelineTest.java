package dev.rubidium.domain.schedule;

import static dev.rubidium.domain.schedule.Schedules.calendarInterval;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.dailyInterval;
import static dev.rubidium.domain.schedule.Schedules.every;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static dev.rubidium.domain.schedule.Schedules.once;
import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.YEARS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.NoIncludedTimeException;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimelineTest {
    /** A Tuesday. */
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private static final Duration HOUR = Duration.ofHours(1);
    private static final List<Schedule> HOURLY = List.of(
            every(HOUR), cron("0 0 * * * ?"), calendarInterval(1, HOURS), dailyInterval(HOUR), fixedDelay(HOUR));

    @Test
    void startAndEndAreInclusiveForEveryKind() {
        assertThat(HOURLY)
                .allSatisfy(schedule -> assertThat(times(new Timeline(schedule, START, hours(2), UTC, null)))
                        .containsExactly(START, hours(1), hours(2)));
    }

    @Test
    void onlyCronLeavesOutTheTimesSinceAPastStart() {
        assertThat(HOURLY)
                .extracting(schedule -> timeline(schedule, null)
                        .first(hours(5).plusMillis(1))
                        .orElseThrow()
                        .next())
                .containsExactly(START, hours(6), START, START, START);
    }

    @Test
    void aTriggerThatCanNeverFireHasNoFirstPosition() {
        assertThat(timeline(cron("0 0 0 1 1 ? 2029"), null).first(START)).isEmpty();
        assertThat(timeline(once(), Calendar.monthly(1)).first(START)).isEmpty();
        assertThat(new Timeline(cron("0 0 9 * * ?"), START, hours(8), UTC, null).first(START))
                .isEmpty();
    }

    @Test
    void aOneShotSharesItsStartAndFiresOnce() {
        Position first = timeline(once(), null).first(hours(9)).orElseThrow();
        assertThat(first).isEqualTo(Position.at(START));
        assertThat(List.of(first.next(), first.planned(), first.anchor()))
                .allSatisfy(time -> assertThat(time).isSameAs(START));
        assertThat(timeline(once(), null).after(first)).isEmpty();
    }

    @Test
    void anExcludedSlotCountsForASimpleScheduleButNotForADailyOne() {
        Duration day = Duration.ofDays(1);
        assertThat(times(timeline(every(day).withRepeatCount(2), Calendar.monthly(2))))
                .containsExactly(START, days(2));
        assertThat(times(timeline(dailyInterval(day).withRepeatCount(2), Calendar.monthly(2))))
                .containsExactly(START, days(2), days(3));
    }

    @Test
    void aFixedDelayCountsFromTheEndOfTheRunAndWaitsForIncludedTime() {
        Timeline timeline = new Timeline(fixedDelay(HOUR), START, days(7), UTC, Calendar.weekends());
        Position provisional =
                timeline.after(timeline.first(START).orElseThrow()).orElseThrow();
        assertThat(timeline.afterRunEnded(provisional, hours(5)).map(Position::next))
                .contains(hours(6));
        assertThat(timeline.afterRunEnded(provisional, days(4)).map(Position::next))
                .contains(days(6));
        assertThat(timeline.afterRunEnded(provisional, days(7))).isEmpty();
        assertThat(timeline(every(HOUR), null).afterRunEnded(provisional, days(7)))
                .contains(provisional);
    }

    @Test
    void aDayMarkedWithCUsesTheTriggersCalendar() {
        assertThat(times(timeline(cron("0 0 9 5C * ?"), Calendar.weekends())))
                .startsWith(Instant.parse("2030-01-07T09:00:00Z"), Instant.parse("2030-02-05T09:00:00Z"));
    }

    @Test
    void aDayMarkedWithCMovesOnIfOnlyItsFireTimeIsExcluded() {
        Calendar holiday = Calendar.holidays(LocalDate.of(2030, 1, 5)).inZone(ZoneId.of("America/New_York"));
        assertThat(times(timeline(cron("0 0 12 5C * ?"), holiday))).startsWith(Instant.parse("2030-01-06T12:00:00Z"));
    }

    @Test
    void theSearchJumpsOverYearsOfExcludedMilliseconds() {
        assertThat(times(timeline(every(Duration.ofMillis(1)), Calendar.cron("* * * * * ? 2030-2049"))))
                .startsWith(Instant.parse("2050-01-01T00:00:00Z"));
    }

    @Test
    void aCalendarThatLeavesNoTimeIsAnErrorNotAnEndlessSearch() {
        Calendar nothing = Calendar.weekends().basedOn(Calendar.cron("* * * ? * MON-FRI"));
        assertThat(HOURLY)
                .allSatisfy(schedule -> assertThatThrownBy(
                                () -> timeline(schedule, nothing).first(START))
                        .isInstanceOf(NoIncludedTimeException.class)
                        .hasMessageContaining("excludes every time of the schedule from 2030-01-01"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> timeline(cron("0 0 9 5C * ?"), nothing).first(START))
                .withMessageContaining("the calendar excludes all");
    }

    @Test
    void hugeIntervalsAndFarDatesEndWithoutOverflow() {
        Duration longest = Duration.ofMillis(Long.MAX_VALUE);
        assertThat(List.of(
                        every(longest),
                        fixedDelay(longest),
                        calendarInterval(Integer.MAX_VALUE, HOURS),
                        calendarInterval(Integer.MAX_VALUE, YEARS)))
                .allSatisfy(schedule -> assertThat(times(new Timeline(schedule, START, Instant.MAX, UTC, null)))
                        .containsExactly(START));
        Instant lastHour = Instant.parse("9999-12-31T23:00:00Z");
        assertThat(HOURLY).allSatisfy(schedule -> {
            assertThat(times(new Timeline(schedule, lastHour, null, UTC, null))).containsExactly(lastHour);
            assertThat(new Timeline(schedule, Instant.MAX, null, UTC, null).first(START))
                    .isEmpty();
        });
    }

    @Test
    void aNewCalendarBringsBackFutureTimesAndRemovesExcludedOnes() {
        Calendar old = Calendar.monthly(2, 3, 4);
        assertThat(HOURLY).allSatisfy(schedule -> {
            Position current = timeline(schedule, old)
                    .after(timeline(schedule, old).resumingAt(hours(23), 23))
                    .orElseThrow();
            assertThat(current.next()).isEqualTo(days(4));
            Instant now = hours(23).plusSeconds(5);
            assertThat(timeline(schedule, null)
                            .recalculate(current, hours(23), now)
                            .map(Position::next))
                    .contains(days(1));
            assertThat(timeline(schedule, Calendar.monthly(2, 3, 4, 5))
                            .recalculate(current, hours(23), now)
                            .map(Position::next))
                    .contains(days(5));
        });
    }

    @Test
    void aNewCalendarBringsBackNothingThatIsPastOrHasFiredOrIsBeforeTheStart() {
        Timeline timeline = timeline(cron("@daily"), null);
        Position current = timeline.resumingAt(days(9), 1);
        assertThat(timeline.recalculate(current, START, days(3)).map(Position::next))
                .contains(days(4));
        assertThat(timeline.recalculate(current, days(5), days(3)).map(Position::next))
                .contains(days(6));
        assertThat(timeline.recalculate(current, null, days(-9)).map(Position::next))
                .contains(START);
    }

    @Test
    void anOverduePositionStaysUnlessTheNewCalendarExcludesIt() {
        Position overdue = timeline(cron("@daily"), null).first(START).orElseThrow();
        assertThat(timeline(cron("@daily"), Calendar.monthly(2)).recalculate(overdue, null, days(9)))
                .contains(overdue);
        assertThat(timeline(cron("@daily"), Calendar.monthly(1))
                        .recalculate(overdue, null, days(9))
                        .map(Position::next))
                .contains(days(1));
    }

    @Test
    void anImportedTriggerGoesOnWithTheRunsThatItHasLeft() {
        Timeline simple = timeline(every(HOUR).withRepeatCount(4), null);
        assertThat(simple.timesFrom(simple.resumingAt(hours(3), 3))).containsExactly(hours(3), hours(4));
        assertThat(simple.timesFrom(simple.resumingAt(hours(3), 1))).containsExactly(hours(3), hours(4));
        Timeline daily = timeline(dailyInterval(HOUR).withRepeatCount(4), null);
        assertThat(daily.timesFrom(daily.resumingAt(hours(30), 3))).containsExactly(hours(30), hours(31));
    }

    @Test
    void aRangeIsInclusiveAndOnlyCronReachesBeforeTheStart() {
        assertThat(timeline(cron("@daily"), Calendar.weekends()).between(days(-4), days(1)))
                .containsExactly(days(-4), days(-1), START, days(1));
        assertThat(timeline(calendarInterval(1, DAYS), null).between(days(-4), days(1)))
                .containsExactly(START, days(1));
        assertThat(timeline(dailyInterval(HOUR), null).between(days(-4), hours(1)))
                .containsExactly(START, hours(1));
        assertThat(timeline(dailyInterval(HOUR).withRepeatCount(3), null).between(hours(2), days(1)))
                .containsExactly(hours(2), hours(3));
        assertThat(new Timeline(every(HOUR), START, hours(2), UTC, null).between(hours(1), days(1)))
                .containsExactly(hours(1), hours(2));
        assertThat(timeline(every(Duration.ofMillis(1)), null)
                        .between(START, Instant.MAX)
                        .limit(2))
                .hasSize(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> timeline(fixedDelay(HOUR), null).between(START, days(1)))
                .withMessageContaining("fixed delay");
    }

    @Test
    void schedulesDescribeThemselves() {
        LocalTime nine = LocalTime.of(9, 0);
        assertThat(List.of(
                        once(),
                        every(Duration.ofMinutes(90)).withRepeatCount(2),
                        cron("0 0 2 * * ?").inZone(ZoneId.of("Asia/Tokyo")),
                        calendarInterval(1, YEARS),
                        dailyInterval(HOUR, nine, LocalTime.NOON).onDays(DayOfWeek.MONDAY),
                        fixedDelay(Duration.ofMillis(1500))))
                .extracting(Schedule::describe)
                .containsExactly(
                        "once",
                        "every 90 minutes, 3 times",
                        "at 02:00 every day (Asia/Tokyo)",
                        "every year",
                        "every hour from 09:00 to 12:00 on Monday",
                        "1500 milliseconds after each run ends");
    }

    @Test
    void impossibleSchedulesAreRefusedWithTheCause() {
        assertThatThrownBy(() -> every(Duration.ZERO)).hasMessageContaining("above zero");
        assertThatThrownBy(() -> once().withRepeatCount(1)).hasMessageContaining("above zero");
        assertThatThrownBy(() -> fixedDelay(Duration.ofNanos(1))).hasMessageContaining("whole number of milliseconds");
        assertThatThrownBy(() -> every(Duration.ofSeconds(Long.MAX_VALUE))).hasMessageContaining("at most");
        assertThatThrownBy(() -> every(HOUR).withRepeatCount(-2)).hasMessageContaining("repeat count");
        assertThatThrownBy(() -> calendarInterval(0, DAYS)).hasMessageContaining("1 or more");
        assertThatThrownBy(() -> calendarInterval(1, ChronoUnit.ERAS)).hasMessageContaining("not Eras");
        assertThatThrownBy(() -> dailyInterval(Duration.ofHours(25))).hasMessageContaining("at most 24 hours");
        assertThatThrownBy(() -> dailyInterval(HOUR, LocalTime.NOON, LocalTime.MIN))
                .hasMessageContaining("ends before");
        assertThatThrownBy(() -> dailyInterval(HOUR).onDays()).hasMessageContaining("at least one day");
    }

    private static Timeline timeline(Schedule schedule, Calendar calendar) {
        return new Timeline(schedule, START, null, UTC, calendar);
    }

    private static Stream<Instant> times(Timeline timeline) {
        return timeline.timesFrom(timeline.first(START).orElseThrow()).limit(10);
    }

    private static Instant hours(int hours) {
        return START.plus(hours, HOURS);
    }

    private static Instant days(int days) {
        return START.plus(days, DAYS);
    }
}
