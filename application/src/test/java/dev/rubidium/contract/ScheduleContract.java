package dev.rubidium.contract;

import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.calendarInterval;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.dailyInterval;
import static dev.rubidium.domain.schedule.Schedules.every;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.SchedulerException;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.JobQuery;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each kind of schedule, its bounds, its zone and its calendar. */
abstract class ScheduleContract extends SchedulerFixture {
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");

    @Test
    void aSimpleTriggerKeepsItsRateHoweverLongItsRunsTake() {
        schedule(
                job(takes(15)), trigger(every(ofSeconds(10)).withRepeatCount(2)).startAt(second(5)));

        advanceTo(30);
        assertThat(info("t").state()).isEqualTo(TriggerState.COMPLETE);
        advanceTo(39);
        assertThat(scheduler.checkExists(TRIGGER))
                .as("kept until its last run has ended")
                .isTrue();
        advanceTo(40);

        assertThat(starts()).containsExactly(5, 15, 25);
        assertThat(scheduler.checkExists(TRIGGER)).isFalse();
    }

    @Test
    void aCompleteTriggerStaysUntilItsSlowestRunHasEnded() {
        Job firstIsSlow = context -> ManualCluster.sleep(ofSeconds(runs.size() == 1 ? 20 : 0));
        schedule(job(firstIsSlow), trigger(every(ofSeconds(5)).withRepeatCount(1)));

        advanceTo(19);
        assertThat(scheduler.checkExists(TRIGGER)).isTrue();
        advanceTo(20);

        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void aCronTriggerThatStartsInThePastWaitsForItsNextMatch() {
        advanceTo(10);
        schedule(job(), trigger(cron("0 * * * * ?")).startAt(second(-DAY)));

        advanceTo(120);

        assertThat(starts()).containsExactly(60, 120);
    }

    @Test
    void aMonthlyIntervalIsComputedFromItsAnchor() {
        restart(settings -> settings.withPollInterval(ofDays(100)));
        schedule(job(), trigger(calendarInterval(1, ChronoUnit.MONTHS)).startAt(Instant.parse("2030-01-31T08:00:00Z")));

        advanceTo(100 * DAY);

        assertThat(runs)
                .extracting(run -> run.fireTime().toString())
                .containsExactly("2030-01-31T08:00:00Z", "2030-02-28T08:00:00Z", "2030-03-31T08:00:00Z");
    }

    @Test
    void aDailyIntervalFiresInsideItsWindowOnItsDays() {
        schedule(
                job(),
                trigger(dailyInterval(ofMinutes(30), LocalTime.of(1, 0), LocalTime.of(1, 30))
                        .onDays(DayOfWeek.MONDAY, DayOfWeek.WEDNESDAY)));

        advanceTo(4 * DAY);

        assertThat(starts()).containsExactly(3600, 5400, 176_400, 178_200);
    }

    @Test
    void theEndIsInclusiveForEveryKind() {
        Map<String, Schedule> kinds = Map.of(
                "simple", every(ofMinutes(1)),
                "cron", cron("0 * * * * ?"),
                "interval", calendarInterval(1, ChronoUnit.MINUTES),
                "daily", dailyInterval(ofMinutes(1)),
                "delay", fixedDelay(ofMinutes(1)));
        kinds.forEach((name, kind) ->
                schedule(job(name), at(name, 60).withSchedule(kind).endAt(second(120))));

        advanceTo(300);

        kinds.keySet().forEach(name -> assertThat(starts(name)).as(name).containsExactly(60, 120));
        assertThat(scheduler.jobs(JobQuery.all()).items()).isEmpty();
    }

    @Test
    void theZoneIsFixedWhenATriggerIsStored() {
        restart(settings -> settings.withZone(TOKYO));
        declare(job(), trigger(cron("0 0 10 * * ?")));

        restart(settings -> settings.withZone(ZoneOffset.UTC));
        declare(job(), trigger(cron("0 0 10 * * ?")));
        advanceTo(2 * DAY);

        assertThat(info("t").zone()).isEqualTo(TOKYO);
        assertThat(starts()).containsExactly(3600, 90_000);
    }

    @Test
    void aFixedDelayCountsFromTheEndOfEachRunEvenAFailedOne() {
        schedule(job(inTurn(takes(7), FAILS)), trigger(fixedDelay(ofSeconds(3))));

        advanceTo(25);

        assertThat(starts()).containsExactly(0, 10, 20);
        assertThat(runs.get(0).nextFireTime()).isEmpty();
        assertThat(info("t").state()).isEqualTo(TriggerState.BLOCKED);
    }

    @Test
    void aFixedDelayThatIsPausedDuringItsRunStaysPaused() {
        schedule(job(takes(5)), trigger(fixedDelay(ofSeconds(10))));
        advanceTo(1);

        scheduler.pauseTrigger(TRIGGER);
        advanceTo(8);
        assertThat(info("t").state()).isEqualTo(TriggerState.PAUSED);
        scheduler.resumeTrigger(TRIGGER);
        advanceTo(16);

        assertThat(starts()).containsExactly(0, 15);
    }

    @Test
    void aFixedDelayGoesOnAfterItsDeclarationChangesDuringARun() {
        declare(job(takes(5)), trigger(fixedDelay(ofSeconds(10))));
        advanceTo(1);

        declare(job().storeDurably(), trigger(fixedDelay(ofSeconds(10))).withPriority(1));
        advanceTo(16);

        assertThat(starts()).containsExactly(0, 15);
    }

    @Test
    void jitterSpreadsEqualSchedulesByAnAmountThatEachKeyKeeps() {
        schedule(
                job(),
                Stream.of("a", "b", "c")
                        .map(name -> at(name, 0).withSchedule(every(ofHours(1))).withJitter(ofMinutes(30)))
                        .toArray(TriggerBuilder[]::new));
        List<Instant> previewed = scheduler.preview(triggerKey("a"), 2);

        advanceTo(2 * HOUR - 1);

        List<Duration> delays = runs.stream()
                .map(run -> Duration.between(run.scheduledTime(), run.fireTime()))
                .toList();
        assertThat(plannedTimes()).containsExactly(0, 0, 0, 3600, 3600, 3600);
        assertThat(delays.subList(0, 3))
                .isEqualTo(delays.subList(3, 6))
                .doesNotHaveDuplicates()
                .allMatch(delay -> !delay.isNegative() && delay.compareTo(ofMinutes(30)) < 0);
        assertThat(runs).extracting(JobExecutionContext::fireTime).containsAll(previewed);
    }

    @Test
    void aCalendarAndItsBaseBothExcludeTimes() {
        Calendar calendar = Calendar.holidays(LocalDate.of(2030, 1, 8)).basedOn(Calendar.weekends());
        scheduler.addCalendar("off", calendar, false);
        schedule(job(), trigger(cron("0 0 0 * * ?")).modifiedByCalendar("off"));

        advanceTo(7 * DAY);

        assertThat(starts()).extracting(second -> second / DAY).containsExactly(0L, 2L, 3L, 4L, 7L);
        assertThat(scheduler.getCalendar("off")).contains(calendar);
    }

    @Test
    void aCronDayWithCMovesToTheFirstDayThatTheCalendarIncludes() {
        scheduler.addCalendar("off", Calendar.weekends(), false);

        schedule(job(), trigger(cron("0 0 0 12C * ?")).modifiedByCalendar("off"));

        assertThat(info("t").nextFireTime()).contains(Instant.parse("2030-01-14T00:00:00Z"));
    }

    @Test
    void replacingACalendarMovesItsTriggersAndLeavesPausedOnesPaused() {
        scheduler.addCalendar("off", Calendar.weekly(DayOfWeek.MONDAY), false);
        TriggerBuilder noon = trigger(cron("0 0 12 * * ?")).modifiedByCalendar("off");
        schedule(job(), noon);
        scheduler.scheduleJob(noon.withIdentity("paused").forJob(JOB).build());
        scheduler.pauseTrigger(triggerKey("paused"));
        advanceTo(1);

        scheduler.addCalendar("off", Calendar.weekly(DayOfWeek.TUESDAY), true);
        advanceTo(3 * DAY);

        assertThat(starts()).extracting(second -> second / HOUR).containsExactly(12L, 60L);
        assertThat(info("paused").state()).isEqualTo(TriggerState.PAUSED);
        assertThat(info("paused").nextFireTime()).contains(second(12 * HOUR));
    }

    @Test
    void aCalendarThatTakesATriggersLastTimeEndsItOnceThatHasPassed() {
        scheduler.addCalendar("off", Calendar.weekends(), false);
        schedule(job(), at(5).modifiedByCalendar("off"));

        scheduler.addCalendar("off", Calendar.weekly(DayOfWeek.MONDAY), true);
        advanceTo(5);

        assertThat(runs).isEmpty();
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void aCalendarInUseCanBeNeitherDeletedNorAddedAgain() {
        scheduler.addCalendar("off", Calendar.weekends(), false);
        schedule(job(), at(5).modifiedByCalendar("off"));

        assertThatExceptionOfType(AlreadyExistsException.class)
                .isThrownBy(() -> scheduler.addCalendar("off", Calendar.monthly(1), false));
        assertThatExceptionOfType(SchedulerException.class)
                .isThrownBy(() -> scheduler.deleteCalendar("off"))
                .withMessageContaining("DEFAULT.t");

        advanceTo(5);
        assertThat(scheduler.deleteCalendar("off")).isTrue();
        assertThat(scheduler.deleteCalendar("off")).isFalse();
    }

    @Test
    void aCalendarThatExcludesAllOfASchedulesTimesIsRefusedAndChangesNothing() {
        Calendar noMornings = Calendar.daily(LocalTime.of(6, 0), LocalTime.of(12, 0));
        scheduler.addCalendar("mornings", noMornings, false);
        scheduler.addCalendar("off", Calendar.weekends(), false);
        TriggerBuilder atNine = trigger(every(ofDays(1))).startAt(second(9 * HOUR));

        assertThatIllegalArgumentException().isThrownBy(() -> schedule(job(), atNine.modifiedByCalendar("mornings")));
        schedule(job(), atNine.modifiedByCalendar("off"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scheduler.addCalendar("off", noMornings, true))
                .withMessageContaining("DEFAULT.t");

        assertThat(scheduler.getCalendar("off")).contains(Calendar.weekends());
    }
}
