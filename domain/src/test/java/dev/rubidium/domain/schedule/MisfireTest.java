package dev.rubidium.domain.schedule;

import static dev.rubidium.domain.schedule.CalendarMisfirePolicy.DO_NOTHING;
import static dev.rubidium.domain.schedule.Schedules.calendarInterval;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.dailyInterval;
import static dev.rubidium.domain.schedule.Schedules.every;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static dev.rubidium.domain.schedule.Schedules.once;
import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.timeline.Misfire;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MisfireTest {
    /** A Tuesday. */
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private static final Duration HOUR = Duration.ofHours(1);

    @Test
    void aRunThatFiresNowKeepsTheFirstMissedTimeEvenIfItIsLateAgain() {
        for (Schedule schedule : List.of(
                once(), every(HOUR).withRepeatCount(50), cron("0 0 * * * ?"), dailyInterval(HOUR), fixedDelay(HOUR))) {
            Timeline timeline = new Timeline(schedule, START, null, UTC, null);
            Position first = misfire(timeline, minutes(90)).position().orElseThrow();
            Position second = timeline.misfire(first, minutes(200)).position().orElseThrow();
            assertThat(second.next()).isEqualTo(minutes(200));
            assertThat(second.planned()).isEqualTo(START);
            timeline.after(second).ifPresent(next -> assertThat(next.planned()).isEqualTo(next.next()));
        }
    }

    @Test
    void skipsAreNotCountedTwiceWhenThePolicyIsAppliedTwice() {
        Timeline timeline = new Timeline(cron("0 0 * * * ?"), START, null, UTC, null);
        Misfire first = misfire(timeline, minutes(150));
        Misfire second = timeline.misfire(first.position().orElseThrow(), minutes(330));
        assertThat(List.of(first.skipped(), second.skipped())).containsExactly(2L, 3L);
    }

    @Test
    void yearsOfDowntimeAreCountedExactly() {
        Instant now = START.plus(3650, DAYS);
        for (Schedule schedule : List.of(
                cron("* * * * * ?"),
                calendarInterval(1, SECONDS),
                dailyInterval(Duration.ofSeconds(1)),
                every(Duration.ofSeconds(1)).onMisfire(SimpleMisfirePolicy.FIRE_NOW))) {
            assertThat(misfire(new Timeline(schedule, START, null, UTC, null), now)
                            .skipped())
                    .as(schedule.describe())
                    .isEqualTo(3650 * 86_400L);
        }
    }

    @Test
    void withACalendarOnlyIncludedTimesAreCountedAndOnlyUpToTheCap() {
        Timeline daily = new Timeline(cron("@daily").onMisfire(DO_NOTHING), START, null, UTC, Calendar.weekends());
        Misfire misfire = misfire(daily, START.plus(11, DAYS));
        assertThat(misfire.skipped()).isEqualTo(9);
        assertThat(misfire.position().map(Position::next)).contains(START.plus(13, DAYS));

        Timeline busy = new Timeline(every(Duration.ofMillis(1)), START, null, UTC, Calendar.weekends());
        assertThat(misfire(busy, START.plus(3650, DAYS)).skipped()).isEqualTo(Misfire.MAX_COUNTED);
    }

    @Test
    void runsThatAreKeptAreNotReportedAsSkipped() {
        SimpleSchedule counted = every(HOUR).withRepeatCount(5);
        assertThat(List.of(SimpleMisfirePolicy.values()))
                .extracting(
                        policy -> misfire(new Timeline(counted.onMisfire(policy), START, null, UTC, null), minutes(150))
                                .skipped())
                .containsExactly(0L, 0L, 2L, 0L, 2L, 0L, 3L);
    }

    @Test
    void aRestartGivesBackExcludedSlotsButNotOnesThatWereDropped() {
        SimpleSchedule fiveRuns = every(Duration.ofDays(1)).withRepeatCount(4);
        Timeline excluding = new Timeline(fiveRuns, START, null, UTC, Calendar.monthly(1, 2));
        Instant now = START.plus(60, HOURS);
        assertThat(excluding.timesFrom(misfire(excluding, now).position().orElseThrow()))
                .hasSize(5);

        Timeline plain = new Timeline(fiveRuns, START, null, UTC, null);
        Position afterDroppingTwo = plain.skipTo(Position.at(START), START.plus(30, HOURS))
                .position()
                .orElseThrow();
        assertThat(plain.timesFrom(
                        plain.misfire(afterDroppingTwo, now).position().orElseThrow()))
                .hasSize(3);
    }

    @Test
    void afterTheEndEveryMissedTimeIsReportedAsSkipped() {
        Timeline timeline = new Timeline(cron("0 0 * * * ?"), START, minutes(180), UTC, null);
        assertThat(misfire(timeline, minutes(900))).isEqualTo(new Misfire(Optional.empty(), 4));
        assertThat(misfire(timeline, minutes(180)).position().map(Position::next))
                .contains(minutes(180));
    }

    @Test
    void aRunThatFiresNowDoesSoInExcludedTime() {
        Instant saturday = START.plus(4, DAYS);
        Timeline timeline = new Timeline(cron("@daily"), START, null, UTC, Calendar.weekends());
        assertThat(timeline.timesFrom(misfire(timeline, saturday).position().orElseThrow())
                        .limit(2))
                .containsExactly(saturday, START.plus(6, DAYS));
    }

    @Test
    void aLateFixedDelayThatDoesNothingWaitsOneMoreDelay() {
        Timeline timeline = new Timeline(fixedDelay(HOUR).onMisfire(DO_NOTHING), START, null, UTC, null);
        Misfire misfire = misfire(timeline, minutes(500));
        assertThat(misfire.position().map(Position::next)).contains(minutes(560));
        assertThat(misfire.skipped()).isEqualTo(1);
    }

    @Test
    void skippingDropsOnlyWhatIsBeforeNowWhateverThePolicy() {
        Schedule ignoring = calendarInterval(1, HOURS).onMisfire(CalendarMisfirePolicy.IGNORE);
        Timeline timeline = new Timeline(ignoring, START, null, UTC, null);
        Position first = timeline.first(START).orElseThrow();
        Misfire skip = timeline.skipTo(first, minutes(180));
        assertThat(skip.position().map(Position::next)).contains(minutes(180));
        assertThat(skip.skipped()).isEqualTo(3);
        assertThat(timeline.skipTo(first, START)).isEqualTo(new Misfire(Optional.of(first), 0));
        assertThat(new Timeline(once(), START, null, UTC, null).skipTo(first, minutes(1)))
                .isEqualTo(new Misfire(Optional.empty(), 1));
    }

    private static Misfire misfire(Timeline timeline, Instant now) {
        return timeline.misfire(timeline.first(START).orElseThrow(), now);
    }

    private static Instant minutes(int minutes) {
        return START.plus(Duration.ofMinutes(minutes));
    }
}
