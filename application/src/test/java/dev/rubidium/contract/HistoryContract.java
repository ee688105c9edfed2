package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.NotFoundException;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.Page;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The history, its bounds, and running past occurrences again. */
abstract class HistoryContract extends SchedulerFixture {
    @Test
    void anEntryTellsWhatRanWhereWhenAndHowItEnded() {
        schedule(job(inTurn(takes(3), FAILS)), at(1));
        downUntil(5);

        advanceTo(10);

        Run run = history(Outcome.FAILED).get(0);
        assertThat(run.job()).isEqualTo(JOB);
        assertThat(run.occurrence()).isEqualTo(runs.get(0).occurrence());
        assertThat(run.node()).isEqualTo("a");
        assertThat(seconds(Stream.of(run.dueAt(), run.startedAt(), run.endedAt())))
                .containsExactly(1, 5, 8);
        assertThat(run.detail()).contains("out of paper", "\tat ");
        assertThat(scheduler.getRun(RunId.parse(run.id().toString()))).contains(run);
        assertThat(scheduler.getRun(
                        new RunId(Outcome.LOST, run.endedAt(), run.id().firing())))
                .isEmpty();
    }

    @Test
    void theHistoryIsSearchedByJobOutcomeAndTimeAndPagedNewestFirst() {
        schedule(job(), trigger(every(ofSeconds(1)).withRepeatCount(3)));
        schedule(job("broken", FAILS), at("b", 1), at("c", 2));
        advanceTo(5);
        HistoryQuery all = HistoryQuery.all();

        assertThat(history(all.ofJob(JOB))).hasSize(4);
        assertThat(history(all.failures())).extracting(Run::job).containsExactly(jobKey("broken"), jobKey("broken"));
        assertThat(seconds(
                        history(all.since(second(1)).before(second(3))).stream().map(Run::endedAt)))
                .containsExactly(1, 1, 2, 2);

        Page<Run> first = scheduler.history(all.limit(4));
        Page<Run> rest =
                scheduler.history(all.limit(2).after(first.items().get(3).id()));
        assertThat(List.of(first.hasMore(), rest.hasMore())).containsExactly(true, false);
        assertThat(Stream.concat(first.items().stream(), rest.items().stream()).map(Run::id))
                .hasSize(6)
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aFloodOfSuccessesPushesOutOnlySuccesses() {
        restart(settings -> settings.withHistorySize(3));
        schedule(job("broken", FAILS), at("b", 0));
        schedule(job(), trigger(every(ofSeconds(1)).withRepeatCount(9)));

        advanceTo(200);

        assertThat(seconds(history(Outcome.SUCCEEDED).stream().map(Run::endedAt)))
                .containsExactly(7, 8, 9);
        assertThat(history(Outcome.FAILED)).hasSize(1);
    }

    @Test
    void pruningWaitsOutABurstUntilTheHistoryHasDoubled() {
        restart(settings -> settings.withHistorySize(10).withWorkers(1));
        schedule(
                job(takes(1)),
                IntStream.range(0, 50).mapToObj(i -> at("t" + i, 0)).toArray(TriggerBuilder[]::new));
        int largest = 0;

        for (int second = 1; second <= 50; second++) {
            advanceTo(second);
            largest = Math.max(largest, outcomes().size());
        }
        advanceTo(200);

        assertThat(runs).hasSize(50);
        assertThat(largest).isBetween(15, 21);
        assertThat(outcomes()).hasSize(10);
    }

    @Test
    void entriesGoOnceTheyAreTooOld() {
        restart(settings -> settings.withHistoryAge(ofHours(1)));
        schedule(job(FAILS), at("old", 0), at("recent", HOUR), at("new", HOUR + 600));

        advanceTo(HOUR + 900);

        assertThat(history(Outcome.FAILED))
                .extracting(run -> run.occurrence().trigger().name())
                .containsExactly("recent", "new");
    }

    @Test
    void aSizeOfZeroKeepsNoHistory() {
        restart(settings -> settings.withHistorySize(0));
        schedule(job(), at(0));

        advanceTo(1);

        assertThat(runs).hasSize(1);
        assertThat(outcomes()).isEmpty();
    }

    @Test
    void activityAddsUpEachMinuteOfAllNodes() {
        schedule(job(), at("a", 1), at("b", 10), at("c", 130));
        schedule(job("broken", FAILS), at("d", 2));
        advanceTo(3);
        downUntil(14);

        advanceTo(140);

        assertThat(scheduler.activity(START))
                .containsExactly(new Activity(START, 3, 1, 0, 4000, 4000), new Activity(second(120), 1, 0, 0, 0, 0));
        assertThat(scheduler.activity(second(60))).hasSize(1);
    }

    @Test
    void activityIsKeptForTwoDays() {
        schedule(job(), at("a", 0), at("b", DAY), at("c", 2 * DAY + HOUR));

        advanceTo(2 * DAY + 2 * HOUR);

        assertThat(scheduler.activity(START))
                .extracting(Activity::minute)
                .containsExactly(second(DAY), second(2 * DAY + HOUR));
    }

    @Test
    void anOccurrenceWhoseDurableJobWasDeletedCannotBeRunAgain() {
        schedule(job(FAILS).storeDurably(), at(0));
        advanceTo(1);
        scheduler.deleteJob(JOB);

        assertThatExceptionOfType(NotFoundException.class)
                .isThrownBy(() -> scheduler.retry(history(Outcome.FAILED).get(0).id()))
                .withMessageContaining("DEFAULT.job is no longer stored");
    }

    @Test
    void aFailedOccurrenceCanBeRunAgainWithItsIdTimeAndData() {
        Job failsAtFirst = context -> {
            if (runs.size() == 1) {
                FAILS.execute(context);
            }
        };
        schedule(job(failsAtFirst).storeDurably(), at(1).usingJobData("order", 7));
        advanceTo(500);
        RunId failed = history(Outcome.FAILED).get(0).id();

        Occurrence again = scheduler.retry(failed);
        assertThatExceptionOfType(AlreadyExistsException.class).isThrownBy(() -> scheduler.retry(failed));
        advanceTo(501);

        assertThat(again.id()).isEqualTo(runs.get(0).occurrenceId());
        assertThat(runs.get(1).occurrence()).isEqualTo(again);
        assertThat(runs.get(1).mergedData().getInt("order")).isEqualTo(7);
        assertThat(plannedTimes()).containsExactly(1, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> scheduler.retry(history(Outcome.SUCCEEDED).get(0).id()));
        assertThatExceptionOfType(NotFoundException.class)
                .isThrownBy(() -> scheduler.retry(new RunId(Outcome.FAILED, START, failed.firing())));
    }

    @Test
    void aFailedAttemptIsNotRunAgainOnceItsOccurrenceHasSucceeded() {
        Job failsAtFirst = context -> {
            if (runs.size() == 1) {
                FAILS.execute(context);
            }
        };
        schedule(job(failsAtFirst).withRetries(RetryPolicy.fixed(2, ofSeconds(1))), trigger(every(ofSeconds(10))));
        advanceTo(25);
        RunId failed = history(Outcome.FAILED).get(0).id();

        assertThatExceptionOfType(AlreadyExistsException.class)
                .isThrownBy(() -> scheduler.retry(failed))
                .withMessageContaining("has succeeded since, at " + second(1));
        advanceTo(26);

        assertThat(starts()).containsExactly(0, 1, 10, 20);
    }

    @Test
    void aBackfillRunsEachOccurrenceOfTheRangeOnceAndLeavesTheScheduleAlone() {
        advanceTo(1);
        schedule(job(takes(1)).concurrent(false), trigger(cron("0 0 * * * ?")).usingJobData("order", 7));

        assertThat(scheduler.backfill(TRIGGER, second(-2 * HOUR), second(-HOUR)))
                .isEqualTo(2);
        assertThat(scheduler.backfill(TRIGGER, second(-HOUR), second(1))).isEqualTo(1);
        advanceTo(HOUR);

        assertThat(plannedTimes()).containsExactly(-7200, -3600, 0, 3600);
        assertThat(runs.subList(0, 3)).allMatch(run -> run.occurrence().cause() == Occurrence.Cause.BACKFILL);
        assertThat(runs)
                .allMatch(run ->
                        run.triggerKey().equals(TRIGGER) && run.mergedData().getInt("order") == 7);
    }

    @Test
    void aBackfilledOccurrenceHasTheIdThatItHadWhenItFirstRan() {
        schedule(job(), trigger(every(ofSeconds(10))));
        advanceTo(5);

        scheduler.backfill(TRIGGER, START, second(5));
        advanceTo(6);

        assertThat(runs)
                .extracting(JobExecutionContext::occurrenceId)
                .hasSize(2)
                .containsOnly(runs.get(0).occurrenceId());
    }

    @Test
    void aBackfillThatCannotBeDoneIsRefusedWhole() {
        schedule(
                job(),
                trigger(cron("* * * * * ?")),
                trigger(fixedDelay(ofSeconds(1))).withIdentity("delay"));
        Map<String, Runnable> calls = Map.of(
                "in the past", () -> scheduler.backfill(TRIGGER, START, second(1)),
                "in parts", () -> scheduler.backfill(TRIGGER, second(-2 * DAY), START),
                "fixed delay", () -> scheduler.backfill(triggerKey("delay"), second(-9), START));

        calls.forEach((problem, call) ->
                assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(problem));
        assertThatExceptionOfType(NotFoundException.class)
                .isThrownBy(() -> scheduler.backfill(triggerKey("ghost"), second(-9), START));
        assertThat(storedTriggers()).hasSize(2);
    }
}
