package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.JobExecutionException;
import dev.rubidium.ResumePolicy;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.TriggerState;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Retries, pausing after failures, and follow-up jobs. */
abstract class RetryContract extends SchedulerFixture {
    private static final RetryPolicy THRICE = RetryPolicy.fixed(3, ofSeconds(10));
    private static final JobKey NEXT = jobKey("next");

    @Test
    void everyAttemptKeepsTheOccurrenceItsTimeAndItsData() {
        schedule(job(inTurn(takes(1), FAILS)).withRetries(THRICE), at(5).usingJobData("order", 7));

        advanceTo(100);

        assertThat(starts()).containsExactly(5, 16, 27);
        assertThat(runs).extracting(JobExecutionContext::attempt).containsExactly(1, 2, 3);
        assertThat(runs)
                .extracting(
                        JobExecutionContext::occurrenceId,
                        JobExecutionContext::scheduledTime,
                        JobExecutionContext::triggerKey,
                        run -> run.mergedData().getInt("order"))
                .containsOnly(tuple(runs.get(0).occurrenceId(), second(5), TRIGGER, 7));
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void theWaitDoublesUpToItsCap() {
        schedule(
                job(FAILS)
                        .withRetries(RetryPolicy.exponential(5, ofSeconds(2), ofSeconds(5))
                                .withJitter(0)),
                at(0));

        advanceTo(100);

        assertThat(starts()).containsExactly(0, 2, 6, 11, 16);
    }

    @Test
    void aSuccessOrADirectiveEndsTheRetries() {
        Job recovers = context -> {
            if (context.attempt() == 1) {
                FAILS.execute(context);
            }
        };
        Job hopeless = context -> {
            throw new JobExecutionException("no such account", JobExecutionException.Directive.DO_NOT_RETRY);
        };
        schedule(job("recovers", recovers).withRetries(THRICE), at("a", 0));
        schedule(job("hopeless", hopeless).withRetries(THRICE), at("b", 0));

        advanceTo(100);

        assertThat(starts("recovers")).containsExactly(0, 10);
        assertThat(starts("hopeless")).containsExactly(0);
    }

    @Test
    void aWaitingRetryHoldsNoWorkerAndSurvivesALongDowntime() {
        restart(settings -> settings.withWorkers(1));
        schedule(job(FAILS).withRetries(RetryPolicy.fixed(2, ofSeconds(10))), at(0));
        schedule(job("other"), at("other", 1));
        advanceTo(2);
        assertThat(storedTriggers()).singleElement().satisfies(retry -> {
            assertThat(retry.carried().orElseThrow().attempt()).isEqualTo(2);
            assertThat(retry.nextFireTime()).contains(second(10));
        });

        downUntil(HOUR);
        advanceTo(2 * HOUR);

        assertThat(starts()).containsExactly(0, 1, 3600);
    }

    @Test
    void retriesDoNotHoldUpTheSchedule() {
        schedule(job(FAILS).withRetries(RetryPolicy.fixed(2, ofSeconds(15))), trigger(every(ofSeconds(10))));

        advanceTo(25);

        assertThat(starts()).containsExactly(0, 10, 15, 20, 25);
        assertThat(plannedTimes()).containsExactly(0, 10, 0, 20, 10);
    }

    @Test
    void aTriggersWaitingRetriesArePausedResumedAndRemovedWithIt() {
        schedule(job(FAILS).withRetries(THRICE), at(0));
        advanceTo(1);

        assertThat(scheduler.pauseTrigger(TRIGGER)).isTrue();
        advanceTo(20);
        scheduler.resumeTrigger(TRIGGER, ResumePolicy.FROM_NOW);
        advanceTo(21);
        assertThat(scheduler.unscheduleJob(TRIGGER)).isTrue();
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 20);
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void aRunThatFailsAfterItsTriggerWasPausedOrRemovedIsNotRetriedYet() {
        schedule(job(inTurn(takes(5), FAILS)).withRetries(THRICE), at("paused", 0), at("removed", 0));
        advanceTo(1);

        scheduler.pauseTrigger(triggerKey("paused"));
        scheduler.unscheduleJob(triggerKey("removed"));
        advanceTo(30);
        assertThat(runs).hasSize(2);
        scheduler.resumeTrigger(triggerKey("paused"));
        advanceTo(31);

        assertThat(firedTriggers()).containsExactly("paused", "removed", "paused");
    }

    @Test
    void aTriggerIsPausedAfterSoManyOccurrencesInARowHaveFailedForGood() {
        Job worksOnlyAtTen = context -> {
            if (!context.scheduledTime().equals(second(10))) {
                FAILS.execute(context);
            }
        };
        schedule(
                job(worksOnlyAtTen)
                        .withRetries(RetryPolicy.fixed(2, ofSeconds(1)))
                        .pauseAfterFailures(2),
                trigger(every(ofSeconds(10))));

        advanceTo(39);
        assertThat(starts()).containsExactly(0, 1, 10, 20, 21, 30, 31);
        assertThat(info("t").reason()).contains("2 occurrences in a row failed");

        scheduler.resumeTrigger(TRIGGER);
        advanceTo(45);
        assertThat(info("t").state()).as("a resume forgets the failures").isEqualTo(TriggerState.WAITING);
    }

    @Test
    void aFollowUpRunsAfterEachSuccessWithTheTriggersData() {
        scheduler.addJob(job("next").storeDurably().build(), false);
        schedule(
                job(takes(2)).onSuccessRun(NEXT).onFailureRun(jobKey("never")),
                trigger(every(ofSeconds(10)).withRepeatCount(1)).usingJobData("order", 7));

        advanceTo(20);

        assertThat(starts("next")).containsExactly(2, 12);
        assertThat(runs.get(1).occurrence().cause()).isEqualTo(Occurrence.Cause.FOLLOW_UP);
        assertThat(runs.get(1).mergedData().getInt("order")).isEqualTo(7);
        assertThat(runs).extracting(JobExecutionContext::occurrenceId).doesNotHaveDuplicates();
    }

    @Test
    void aFollowUpOnFailureRunsOnceTheRetriesAreSpentAndIsToldWhy() {
        declare(job("next"));
        schedule(job(FAILS).withRetries(THRICE).onFailureRun(NEXT), at(0));

        advanceTo(100);

        assertThat(starts("next")).containsExactly(20);
        assertThat(runs.get(3).origin())
                .isEqualTo(new Origin.FollowUp(
                        JOB, runs.get(0).occurrenceId(), "dev.rubidium.JobExecutionException: out of paper"));
        assertThat(runs.get(3).mergedData().isEmpty()).isTrue();
    }

    @Test
    void aFollowUpIsStoredWithTheResultAndSoSurvivesAStop() {
        declare(job("next"));
        schedule(job(takes(2)).onSuccessRun(NEXT), at(0));
        advanceTo(1);

        downUntil(HOUR);
        advanceTo(HOUR);

        assertThat(starts("next")).containsExactly(3600);
    }

    @Test
    void aRunThatIsLostInACrashIsFollowedUpAsAFailure() {
        restart(ATTENTIVE);
        declare(job("next"));
        schedule(job(takes(5)).onFailureRun(NEXT), at(0));
        advanceTo(1);

        cluster.crash(scheduler);
        node("b", ATTENTIVE).start();
        advanceTo(20);

        assertThat(starts("next")).containsExactly(16);
    }

    @Test
    void aFollowUpThatIsNotStoredIsRecordedAsFailedAndCanBeRunLater() {
        schedule(job().onSuccessRun(NEXT), at(0));
        advanceTo(1);
        assertThat(takeErrors()).singleElement().asString().contains("DEFAULT.next", "not stored");

        declare(job("next"));
        scheduler.retry(history(Outcome.FAILED).get(0).id());
        advanceTo(2);

        assertThat(starts("next")).containsExactly(1);
    }

    @Test
    void aJobCanFollowItself() {
        schedule(job(takes(5)).onSuccessRun(JOB), at(0));

        advanceTo(16);

        assertThat(starts()).containsExactly(0, 5, 10, 15);
    }

    @Test
    void aRunKeepsItsRetriesWhenItsTriggerIsRescheduledUnderAnotherKey() {
        schedule(job(inTurn(takes(5), FAILS)).withRetries(RetryPolicy.fixed(2, ofSeconds(1))), at("old", 0));
        advanceTo(1);

        scheduler.rescheduleJob(TriggerKey.triggerKey("old"), at("new", DAY).build());
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 6);
        assertThat(storedTriggers()).extracting(trigger -> trigger.key().name()).containsExactly("new");
    }

    @Test
    void aRunKeepsItsRetriesWhileDeclarationsRenameItsTriggerBackAndForth() {
        JobBuilder job = job(inTurn(takes(5), FAILS)).withRetries(RetryPolicy.fixed(2, ofSeconds(1)));
        declare(job, at("old", 0));
        advanceTo(1);

        declare(job, at("new", DAY));
        declare(job, at("old", DAY));
        declare(job, at("new", DAY));
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 6);
        assertThat(storedTriggers()).extracting(trigger -> trigger.key().name()).containsExactly("new");
    }

    @Test
    void aRunKeepsItsRetriesWhenItsTriggerIsReplacedAndThenRenamed() {
        schedule(job(inTurn(takes(5), FAILS)).withRetries(RetryPolicy.fixed(2, ofSeconds(1))), at("old", 0));
        advanceTo(1);

        scheduler.rescheduleJob(TriggerKey.triggerKey("old"), at("old", DAY).build());
        scheduler.rescheduleJob(TriggerKey.triggerKey("old"), at("new", DAY).build());
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 6);
    }

    @Test
    void aRunKeepsItsRetriesWhenItsOneOffIsReplacedAndTheReplacementWaitsForThem() {
        Job slowFailureAtFirst = context -> {
            if (runs.size() == 1) {
                inTurn(takes(5), FAILS).execute(context);
            }
        };
        schedule(job(slowFailureAtFirst).withRetries(RetryPolicy.fixed(2, ofSeconds(1))), at(0));
        advanceTo(1);

        scheduler.scheduleJobs(List.of(at(2).forJob(JOB).build()), true);
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 6, 6);
        assertThat(plannedTimes()).containsExactly(0, 0, 2);
        assertThat(storedTriggers()).isEmpty();
        assertThat(scheduler.getJobDetail(JOB)).isEmpty();
    }

    @Test
    void theRetryOfARenamedTriggersRunWaitsWhileItsJobIsPaused() {
        schedule(job(inTurn(takes(5), FAILS)).withRetries(RetryPolicy.fixed(2, ofSeconds(1))), at("old", 0));
        advanceTo(1);
        scheduler.rescheduleJob(TriggerKey.triggerKey("old"), at("new", DAY).build());

        scheduler.pauseJob(JOB);
        advanceTo(50);
        scheduler.resumeJob(JOB);
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 50);
    }

    @Test
    void nothingIsLeftOfARenamedTriggerOnceItsRunHasSucceeded() {
        JobBuilder job = job(takes(5));
        declare(job, at("old", 0));
        advanceTo(1);

        declare(job, at("new", DAY));
        advanceTo(100);

        assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
        assertThat(storedTriggers()).extracting(trigger -> trigger.key().name()).containsExactly("new");
    }

    @Test
    void unschedulingTheOldKeyOfARenamedTriggerCallsOffTheRetriesOfItsRun() {
        JobBuilder job = job(inTurn(takes(5), FAILS)).withRetries(RetryPolicy.fixed(2, ofSeconds(1)));
        declare(job, at("old", 0));
        advanceTo(1);
        declare(job, at("new", DAY));

        assertThat(scheduler.unscheduleJob(TriggerKey.triggerKey("old"))).isTrue();
        advanceTo(100);

        assertThat(starts()).containsExactly(0);
    }
}
