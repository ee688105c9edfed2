package dev.rubidium.contract;

import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.JobBuilder;
import dev.rubidium.ResumePolicy;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pauses are independent holds: none undoes another, and each covers just what it names. */
abstract class HoldContract extends SchedulerFixture {
    private static final GroupMatcher GROUP = groupEquals(Key.DEFAULT_GROUP);

    private record Hold(Pause pause, Runnable set, Runnable lift) {}

    private List<Hold> holds() {
        return List.of(
                new Hold(
                        new Pause.OfTrigger(TRIGGER),
                        () -> scheduler.pauseTrigger(TRIGGER),
                        () -> scheduler.resumeTrigger(TRIGGER)),
                new Hold(new Pause.OfJob(JOB), () -> scheduler.pauseJob(JOB), () -> scheduler.resumeJob(JOB)),
                new Hold(
                        new Pause.OfTriggerGroup(Key.DEFAULT_GROUP),
                        () -> scheduler.pauseTriggers(GROUP),
                        () -> scheduler.resumeTriggers(GROUP)),
                new Hold(
                        new Pause.OfJobGroup(Key.DEFAULT_GROUP),
                        () -> scheduler.pauseJobs(GROUP),
                        () -> scheduler.resumeJobs(GROUP)),
                new Hold(new Pause.OfEverything(), scheduler::pauseAll, scheduler::resumeAll));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void aResumeLiftsThePauseThatItNamesAndNoOther(int index) {
        Hold kept = holds().get(index);
        schedule(job(FAILS).withRetries(RetryPolicy.fixed(2, ofSeconds(2))), at(0).withSchedule(every(ofSeconds(3))));
        advanceTo(1);
        kept.set().run();

        for (Hold other : holds().subList(0, 4)) {
            if (!other.pause().equals(kept.pause())) {
                other.set().run();
                cluster.advance(ofSeconds(1));
                other.lift().run();
            }
        }
        advanceTo(10);
        assertThat(runs).hasSize(1);
        assertThat(info("t").pauses()).containsExactly(kept.pause());
        assertThat(info("t").reason()).contains(kept.pause().toString());
        assertThat(owedRuns()).extracting(OwedRun::state).containsExactly(OwedRun.State.PAUSED);
        assertThat(inState(TriggerState.PAUSED)).containsExactly(info("t"));
        assertThat(inState(TriggerState.WAITING)).isEmpty();
        assertThat(inState(TriggerState.BLOCKED)).isEmpty();

        kept.lift().run();
        advanceTo(10);
        assertThat(plannedTimes()).containsExactly(0, 0, 3, 6, 9);
    }

    @Test
    void resumingAllLiftsEveryKindOfPause() {
        schedule(job(), at(1));
        holds().forEach(hold -> hold.set().run());
        advanceTo(5);
        assertThat(info("t").pauses())
                .isEqualTo(holds().stream().map(Hold::pause).toList());
        assertThat(scheduler.pausesOn(JOB)).hasSize(3);

        scheduler.resumeAll();
        advanceTo(6);

        assertThat(starts()).containsExactly(5);
    }

    @Test
    void aPausedJobStaysPausedWhateverBecomesOfItsTriggersAndDefinition() {
        declare(job(), trigger(cron("* * * * * ?")));
        scheduler.pauseJob(JOB);

        declare(job().withDescription("edited"), trigger(cron("0/2 * * * * ?")).withIdentity("renamed"));
        scheduler.addJob(job().storeDurably().build(), true);
        scheduler.scheduleJob(at("added", 1).forJob(JOB).build());
        downUntil(5);
        advanceTo(10);

        assertThat(runs).isEmpty();
        assertThat(scheduler.jobs(JobQuery.all()).items())
                .extracting(JobInfo::paused)
                .containsExactly(true);
    }

    @Test
    void aPausedTriggerStaysPausedWhenItIsReplaced() {
        schedule(job(), at(1));
        scheduler.pauseTrigger(TRIGGER);

        scheduler.rescheduleJob(TRIGGER, at(2).build());
        scheduler.scheduleJobs(List.of(at(3).forJob(JOB).build()), true);
        scheduler.rescheduleJob(TRIGGER, at("renamed", 4).build());
        advanceTo(10);
        scheduler.resumeTrigger(triggerKey("renamed"));
        advanceTo(11);

        assertThat(starts()).containsExactly(10);
    }

    @Test
    void theRetryOfAPausedTriggerStaysHeldWhenThatIsRenamed() {
        JobBuilder job = job(FAILS).withRetries(RetryPolicy.fixed(2, ofSeconds(2)));
        declare(job, trigger(every(ofSeconds(100))));
        advanceTo(1);
        scheduler.pauseTrigger(TRIGGER);

        declare(job, at("renamed", DAY));
        advanceTo(10);
        assertThat(inState(TriggerState.PAUSED)).extracting(TriggerInfo::key).containsExactly(TRIGGER);
        scheduler.resumeAll();
        advanceTo(200);

        assertThat(starts()).containsExactly(0, 10);
        assertThat(scheduler.checkExists(TRIGGER)).isFalse();
    }

    @Test
    void theBackfillsOfAPausedTriggerStayHeldWhenThatIsRenamed() {
        advanceTo(1);
        schedule(job(), trigger(cron("0 0 * * * ?")));
        scheduler.pauseTrigger(TRIGGER);
        scheduler.backfill(TRIGGER, second(-HOUR), START);

        scheduler.rescheduleJob(TRIGGER, at("renamed", DAY).build());
        advanceTo(10);
        scheduler.resumeAll();
        advanceTo(11);

        assertThat(starts()).containsExactly(10, 10);
        assertThat(scheduler.checkExists(TRIGGER)).isFalse();
    }

    @Test
    void aJobsPauseHoldsAllOfItsRunsExceptThoseAskedForByHand() {
        JobKey next = jobKey("next");
        declare(job("next", FAILS));
        assertThat(scheduler.pauseJob(next)).isTrue();
        schedule(job().onSuccessRun(next), at(0));
        advanceTo(1);

        scheduler.triggerJob(next);
        advanceTo(2);
        scheduler.retry(history(Outcome.FAILED).get(0).id());
        advanceTo(3);
        scheduler.resumeJob(next);
        advanceTo(4);

        assertThat(runs.subList(1, runs.size()))
                .extracting(run -> run.occurrence().cause())
                .containsExactly(Occurrence.Cause.MANUAL, Occurrence.Cause.RERUN, Occurrence.Cause.FOLLOW_UP);
        assertThat(starts("next")).containsExactly(1, 2, 3);
    }

    @Test
    void aTriggerGroupsPauseDoesNotHoldTheJobsOfAGroupWithTheSameName() {
        JobKey invoices = jobKey("inv", "billing");
        declare(job().withIdentity(invoices), at(DAY));
        scheduler.pauseTriggers(groupEquals("billing"));

        scheduler.triggerJob(invoices);
        schedule(job().onSuccessRun(invoices), at("first", 0));
        advanceTo(1);

        assertThat(starts("inv")).containsExactly(0, 0);
    }

    @Test
    void pausedWorkAtTheHeadOfALimitsQueueDoesNotHoldUpWhatIsBehindIt() {
        scheduler.setLimit("tenant", 0);
        schedule(
                job("paused").limitedBy("tenant"),
                IntStream.range(0, 50).mapToObj(i -> at("p" + i, 0)).toArray(TriggerBuilder[]::new));
        schedule(job().limitedBy("tenant"), at(1));
        advanceTo(2);

        scheduler.pauseJob(jobKey("paused"));
        scheduler.setLimit("tenant", 1);
        advanceTo(2);

        assertThat(firedTriggers()).containsExactly("t");
    }

    @Test
    void resumingFromNowSkipsNothingThatAnotherPauseStillHolds() {
        schedule(job(), at(1));
        scheduler.pauseTrigger(TRIGGER);
        scheduler.pauseJob(JOB);
        advanceTo(5);

        scheduler.resumeJob(JOB, ResumePolicy.FROM_NOW);
        scheduler.resumeTrigger(TRIGGER);
        advanceTo(6);

        assertThat(starts()).containsExactly(5);
    }

    private List<TriggerInfo> inState(TriggerState state) {
        return scheduler.triggers(TriggerQuery.all().inState(state)).items();
    }
}
