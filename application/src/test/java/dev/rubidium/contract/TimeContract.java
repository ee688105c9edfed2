package dev.rubidium.contract;

import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.JobExecutionContext;
import dev.rubidium.ResumePolicy;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Jitter and calendars at the edges of a schedule, and a store's clock that jumps. */
abstract class TimeContract extends SchedulerFixture {
    private static final Calendar LAST_TWO_DAYS =
            Calendar.holidays(LocalDate.of(2030, 1, 9), LocalDate.of(2030, 1, 10));
    private static final Calendar NO_DAY = Calendar.holidays(LocalDate.of(2031, 1, 1));

    @Test
    void jitterNeverCarriesARunPastTheEndAndDropsNone() {
        schedule(job(), hourlyWithJitter(trigger -> trigger.endAt(second(3 * HOUR + 30))));
        advanceTo(5 * HOUR);

        assertThat(runs).hasSize(5 * 4).allMatch(run -> !run.fireTime().isAfter(second(3 * HOUR + 30)));
        assertThat(runs)
                .anyMatch(run -> run.fireTime().isAfter(run.scheduledTime().plusSeconds(30)));
    }

    @Test
    void jitterNeverCarriesARunIntoExcludedTimeAndDropsNone() {
        scheduler.addCalendar("office", Calendar.onlyBetween(LocalTime.of(9, 0), LocalTime.of(17, 0)), false);
        schedule(job(), hourlyWithJitter(trigger -> trigger.modifiedByCalendar("office")));
        List<Instant> previewed = scheduler.preview(TriggerKey.triggerKey("t0"), 9);
        advanceTo(DAY);

        assertThat(runs).hasSize(5 * 9).allMatch(run -> !run.fireTime().isAfter(second(17 * HOUR)));
        assertThat(runs).extracting(JobExecutionContext::fireTime).containsAll(previewed);
    }

    @Test
    void aMisfireDropsNoTimeWhoseJitterHasYetToPass() {
        schedule(
                job(),
                trigger(cron("0 0 * * * ?").onMisfire(CalendarMisfirePolicy.DO_NOTHING))
                        .withJitter(ofMinutes(30)));
        downUntil(HOUR + 1);
        advanceTo(2 * HOUR - 1);

        assertThat(plannedTimes()).containsExactly(3600);
        assertThat(history(Outcome.MISSED)).extracting(Run::missed).containsExactly(1L);
    }

    @Test
    void timesThatACalendarExcludedForAWhileStillHappen() {
        scheduler.addCalendar("off", NO_DAY, false);
        schedule(job(), dailyAtNoon());
        schedule(job("once"), at("once", 3 * DAY).modifiedByCalendar("off"));
        scheduler.addCalendar("off", LAST_TWO_DAYS, true);
        advanceTo(DAY + 13 * HOUR);
        assertThat(info("t").nextFireTime()).isEmpty();
        assertThat(info("t").reason().orElseThrow()).contains("calendar excludes");

        scheduler.addCalendar("off", NO_DAY, true);
        advanceTo(5 * DAY);

        assertThat(starts("job")).extracting(second -> second / HOUR).containsExactly(12L, 36L, 60L, 84L);
        assertThat(starts("once")).hasSize(1);
    }

    @Test
    void aTimeThatWasExcludedWhenItPassedDoesNotComeBack() {
        scheduler.addCalendar("off", LAST_TWO_DAYS, false);
        schedule(job(), dailyAtNoon());
        advanceTo(2 * DAY + 13 * HOUR);

        scheduler.addCalendar("off", NO_DAY, true);
        advanceTo(5 * DAY);

        assertThat(starts()).extracting(second -> second / HOUR).containsExactly(12L, 36L, 84L);
    }

    @Test
    void aTriggerGoesOnceItsExcludedTimesHavePassed() {
        scheduler.addCalendar("off", LAST_TWO_DAYS, false);
        schedule(
                job(),
                dailyAtNoon(),
                at("counted", 0)
                        .withSchedule(every(ofHours(24)).withRepeatCount(3))
                        .modifiedByCalendar("off"),
                at("delay", 0)
                        .withSchedule(fixedDelay(ofHours(30)))
                        .endAt(second(3 * DAY))
                        .modifiedByCalendar("off"));
        advanceTo(5 * DAY);

        assertThat(outcomes()).hasSize(6).containsOnly(Outcome.SUCCEEDED);
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void aClockThatJumpedAheadAndBackIsNamedAndResumingFromNowPutsTheTriggersRight() {
        restart(ATTENTIVE);
        schedule(job(), trigger(cron("* * * * * ?")), at("interval", 0).withSchedule(every(Duration.ofSeconds(2))));
        advanceTo(2);
        storeClockError = Duration.ofDays(21);
        advanceTo(10);
        storeClockError = Duration.ZERO;
        advanceTo(11);
        runs.clear();
        advanceTo(75);

        assertThat(runs).isEmpty();
        assertThat(scheduler.health().problems())
                .singleElement()
                .asString()
                .contains("clock has jumped", "2030-01-28", "DEFAULT.t", "DEFAULT.interval");
        assertThat(takeErrors()).singleElement().asString().contains("clock has jumped", "DEFAULT.t");

        scheduler.resumeAll(ResumePolicy.FROM_NOW);
        advanceTo(77);
        assertThat(starts()).containsExactly(75, 76, 76, 77);
        assertThat(scheduler.health().problems()).isEmpty();
    }

    @Test
    void aRetryThatCameDueByAClockThatWasAheadRunsOnceItIsPutRight() {
        restart(ATTENTIVE);
        schedule(job(FAILS).withRetries(RetryPolicy.fixed(2, Duration.ofSeconds(20))), at(5));
        storeClockError = Duration.ofDays(21);
        advanceTo(10);
        storeClockError = Duration.ZERO;
        advanceTo(100);

        assertThat(runs).extracting(JobExecutionContext::attempt).containsExactly(1, 2);
    }

    @Test
    void noLiveNodeIsRecoveredBecauseTheClockJumps() {
        restart(ATTENTIVE);
        advanceTo(1);
        node("b", ATTENTIVE).start();
        schedule(job(takes(100)), at(1));
        advanceTo(30);

        storeClockError = Duration.ofDays(21);
        advanceTo(60);
        storeClockError = Duration.ZERO;
        advanceTo(110);

        assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
    }

    private static TriggerBuilder dailyAtNoon() {
        return trigger(cron("0 0 12 * * ?")).endAt(second(4 * DAY - 1)).modifiedByCalendar("off");
    }

    private static TriggerBuilder[] hourlyWithJitter(UnaryOperator<TriggerBuilder> more) {
        return IntStream.range(0, 5)
                .mapToObj(i -> more.apply(
                        at("t" + i, 0).withSchedule(cron("0 0 * * * ?")).withJitter(ofMinutes(30))))
                .toArray(TriggerBuilder[]::new);
    }
}
