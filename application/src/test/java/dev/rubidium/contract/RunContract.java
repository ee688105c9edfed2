package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run has one identity from the moment that it is owed until its last attempt has ended. */
abstract class RunContract extends SchedulerFixture {
    private static final RetryPolicy TWICE = RetryPolicy.fixed(2, ofSeconds(10));
    private static final Job UNSCHEDULES_ITSELF = context -> context.scheduler().unscheduleJob(context.triggerKey());

    private final Job failsAtFirst = context -> {
        if (runs.size() == 1) {
            FAILS.execute(context);
        }
    };

    @Test
    void aCallOnOneManualRunTouchesNoOther() {
        restart(settings -> settings.withWorkers(1));
        for (String name : List.of("a", "b", "c")) {
            declare(job(name, UNSCHEDULES_ITSELF));
            scheduler.triggerJob(jobKey(name));
        }
        scheduler.triggerJob(jobKey("a"));
        advanceTo(1);

        assertThat(runs).extracting(run -> run.jobKey().name()).containsExactly("a", "b", "c", "a");
        assertThat(runs).extracting(JobExecutionContext::triggerKey).doesNotHaveDuplicates();
        assertThat(outcomes()).hasSize(4).containsOnly(Outcome.SUCCEEDED);
    }

    @Test
    void aCallOnOneFollowUpTouchesNoOther() {
        restart(settings -> settings.withWorkers(1));
        declare(job("next", UNSCHEDULES_ITSELF));
        schedule(job().onSuccessRun(jobKey("next")), at("a", 0), at("b", 0), at("c", 0));
        advanceTo(1);

        assertThat(starts("next")).hasSize(3);
    }

    @Test
    void aManualRunCanBeSeenAndWithdrawnByItsIdOrItsKey() {
        scheduler.standby();
        declare(job());
        Occurrence byId = scheduler.triggerJob(JOB);
        Occurrence byKey = scheduler.triggerJob(JOB);
        Occurrence kept = scheduler.triggerJob(JOB);
        assertThat(owedRuns()).extracting(OwedRun::occurrence).containsExactly(byId, byKey, kept);
        assertThat(scheduler.getOwedRun(kept.id()).map(OwedRun::origin)).contains(new Origin.Manual());

        assertThat(List.of(scheduler.cancelRun(byId.id()), scheduler.unscheduleJob(byKey.trigger())))
                .containsOnly(true);
        assertThat(scheduler.cancelRun(byId.id())).isFalse();
        scheduler.start();
        advanceTo(1);

        assertThat(runs).extracting(JobExecutionContext::occurrence).containsExactly(kept);
        assertThat(history(Outcome.CANCELLED)).extracting(Run::occurrence).containsExactly(byId, byKey);
    }

    @Test
    void aOneOffHoldsItsKeyUntilItsLastAttemptHasEnded() {
        schedule(job(failsAtFirst).withRetries(TWICE).storeDurably(), at(0));
        advanceTo(5);

        assertThat(scheduler.checkExists(TRIGGER)).isTrue();
        assertThat(scheduler
                        .triggers(TriggerQuery.all().inState(TriggerState.WAITING))
                        .items())
                .containsExactly(info("t"));
        assertThat(info("t").nextFireTime()).contains(second(10));
        assertThatExceptionOfType(AlreadyExistsException.class)
                .isThrownBy(() -> scheduler.scheduleJob(at(6).forJob(JOB).build()));
        advanceTo(10);

        assertThat(starts()).containsExactly(0, 10);
        assertThat(scheduler.checkExists(TRIGGER)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"reschedule", "rename", "replace", "replace with job", "declare"})
    void replacingAOneOffMovesTheRetryThatWaits(String how) {
        JobBuilder job = job(failsAtFirst).withRetries(TWICE);
        schedule(job, at(0));
        advanceTo(5);

        switch (how) {
            case "reschedule" ->
                assertThat(scheduler.rescheduleJob(TRIGGER, at(30).build())).contains(second(30));
            case "rename" -> scheduler.rescheduleJob(TRIGGER, at("other", 30).build());
            case "replace" -> scheduler.scheduleJobs(List.of(at(30).forJob(JOB).build()), true);
            case "replace with job" -> scheduler.scheduleJobs(Map.of(job.build(), List.of(at(30).build())), true);
            default -> declare(job, at(30));
        }
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 30);
        assertThat(outcomes()).containsExactly(Outcome.FAILED, Outcome.CANCELLED, Outcome.SUCCEEDED);
    }

    @Test
    void theReplacementOfAOneOffThatIsRunningWaitsForIt() {
        schedule(job(takes(10)), at(0));
        advanceTo(1);
        scheduler.rescheduleJob(TRIGGER, at(2).build());
        advanceTo(3);
        scheduler.rescheduleJob(TRIGGER, at(4).build());
        assertThat(info("t").state()).isEqualTo(TriggerState.BLOCKED);
        advanceTo(30);

        assertThat(starts()).containsExactly(0, 10);
    }

    @Test
    void cancellingTheRetryOfAOneOffFreesItsKeyAndItsJob() {
        schedule(job(FAILS).withRetries(TWICE), at(0));
        advanceTo(5);

        assertThat(scheduler.cancelRun(runs.get(0).occurrenceId())).isTrue();

        assertThat(List.of(scheduler.checkExists(TRIGGER), scheduler.checkExists(JOB)))
                .containsOnly(false);
        assertThat(outcomes()).containsExactly(Outcome.FAILED, Outcome.CANCELLED);
    }

    @Test
    void aFailedOneOffIsRetriedWholeAfterItsJobHasGone() {
        schedule(
                job(failsAtFirst).concurrent(false).usingJobData("amount", 4200),
                at(0).usingJobData("order", 7).withMetadata("trace", "abc"));
        advanceTo(5);
        assertThat(scheduler.checkExists(JOB)).isFalse();

        scheduler.retry(history(Outcome.FAILED).get(0).id());
        assertThatExceptionOfType(AlreadyExistsException.class).isThrownBy(() -> schedule(job("other"), at(9)));
        advanceTo(6);

        assertThat(runs.get(1).mergedData().asMap()).isEqualTo(Map.of("amount", 4200L, "order", 7L));
        assertThat(runs.get(1).metadata().asMap()).isEqualTo(Map.of("trace", "abc"));
        assertThat(runs.get(1).occurrenceId()).isEqualTo(runs.get(0).occurrenceId());
        assertThat(List.of(scheduler.checkExists(TRIGGER), scheduler.checkExists(JOB)))
                .containsOnly(false);
    }

    @Test
    void whateverDidNotSucceedIsRetriedWhole() {
        restart(ATTENTIVE);
        Job slowAtFirst = context -> takes(context.occurrence().cause() == Occurrence.Cause.RERUN ? 0 : 999)
                .execute(context);
        schedule(job("lost", slowAtFirst).usingJobData("amount", 1), at("a", 0));
        schedule(job("cancelled", slowAtFirst).usingJobData("amount", 2), at("b", 0));
        schedule(job("timed out", slowAtFirst).usingJobData("amount", 3).withTimeout(ofSeconds(1)), at("c", 0));
        schedule(job("missed").usingJobData("amount", 4), at("d", -100).endAt(second(-99)));
        advanceTo(1);
        scheduler.interrupt(jobKey("cancelled"));
        advanceTo(2);
        cluster.crash(scheduler);
        scheduler = node("b", ATTENTIVE);
        scheduler.start();
        advanceTo(30);
        assertThat(scheduler.jobs(JobQuery.all()).items()).isEmpty();

        runs.clear();
        history(HistoryQuery.all()).forEach(entry -> scheduler.retry(entry.id()));
        advanceTo(31);

        assertThat(runs).extracting(run -> run.jobData().getInt("amount")).containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    @Test
    void aRetryNeverRunsWithTheDataOfAnotherJobThatHasTakenTheKey() {
        schedule(job(failsAtFirst).usingJobData("amount", 4200), at(0));
        advanceTo(1);
        schedule(job().usingJobData("amount", 1), at("other", 5));
        RunId failed = history(Outcome.FAILED).get(0).id();

        assertThatExceptionOfType(AlreadyExistsException.class)
                .isThrownBy(() -> scheduler.retry(failed))
                .withMessageContaining("another job");
        advanceTo(5);
        scheduler.retry(failed);
        advanceTo(6);

        assertThat(runs).extracting(run -> run.jobData().getInt("amount")).containsExactly(4200, 1, 4200);
    }

    @Test
    void aRetryIsRefusedWhileAnotherJobsTriggerHasItsKey() {
        schedule(job(FAILS), at(0));
        advanceTo(1);
        schedule(job("other"), at(5));

        assertThatExceptionOfType(AlreadyExistsException.class)
                .isThrownBy(() -> scheduler.retry(history(Outcome.FAILED).get(0).id()))
                .withMessageContaining("DEFAULT.other");
        advanceTo(5);

        assertThat(starts("other")).containsExactly(5);
    }

    @Test
    void aJobThatFollowsBothAFailureAndALaterSuccessRunsForEach() {
        declare(job("report"));
        scheduler.pauseJob(jobKey("report"));
        schedule(job(failsAtFirst).onSuccessRun(jobKey("report")).onFailureRun(jobKey("report")), at(0));
        advanceTo(1);
        scheduler.retry(history(Outcome.FAILED).get(0).id());
        advanceTo(2);

        scheduler.resumeAll();
        advanceTo(3);

        assertThat(starts("report")).hasSize(2);
    }

    @Test
    void aFollowUpSeesTheDataOfTheJobThatItFollowsUnderItsOwn() {
        declare(job("next").usingJobData("to", "ops"));
        schedule(
                job(FAILS)
                        .usingJobData("amount", 4200)
                        .usingJobData("to", "customer")
                        .onFailureRun(jobKey("next")),
                at(0).usingJobData("order", 7));
        advanceTo(1);

        assertThat(runs.get(1).mergedData().asMap()).isEqualTo(Map.of("amount", 4200L, "order", 7L, "to", "ops"));
    }

    @Test
    void everyAttemptIsToldTheSamePreviousAndNextTimes() {
        restart(ATTENTIVE);
        Job failsThenHangs = context -> {
            if (runs.size() == 2 || runs.size() == 4) {
                FAILS.execute(context);
            }
            takes(runs.size() == 3 ? 999 : 0).execute(context);
        };
        schedule(
                job(failsThenHangs).requestRecovery().withRetries(RetryPolicy.fixed(2, ofSeconds(1))),
                trigger(every(ofSeconds(50))));
        advanceTo(52);
        cluster.crash(scheduler);
        scheduler = node("b", ATTENTIVE);
        scheduler.start();
        advanceTo(80);
        scheduler.retry(history(Outcome.FAILED).get(1).id());
        advanceTo(81);

        assertThat(runs.subList(1, runs.size()))
                .extracting(run -> run.occurrence().cause())
                .containsExactly(
                        Occurrence.Cause.SCHEDULE,
                        Occurrence.Cause.RETRY,
                        Occurrence.Cause.RECOVERY,
                        Occurrence.Cause.RERUN);
        assertThat(runs.subList(1, runs.size()))
                .extracting(JobExecutionContext::previousFireTime, JobExecutionContext::nextFireTime)
                .containsOnly(tuple(Optional.of(START), Optional.of(second(100))));
    }

    @Test
    void aFixedDelayCountsFromTheEndOfTheLastAttempt() {
        schedule(
                job(inTurn(takes(3), FAILS)).withRetries(RetryPolicy.fixed(3, ofSeconds(1))),
                trigger(fixedDelay(ofSeconds(2))));
        advanceTo(13);

        assertThat(starts()).containsExactly(0, 4, 8, 13);
    }

    @Test
    void aTriggerThatSkipsDoesSoUntilTheLastAttemptHasEnded() {
        schedule(
                job(inTurn(takes(1), FAILS)).withRetries(RetryPolicy.fixed(3, ofSeconds(3))),
                trigger(every(ofSeconds(2))).onOverlap(OverlapPolicy.SKIP));
        advanceTo(10);

        assertThat(starts()).containsExactly(0, 4, 8, 10);
        assertThat(plannedTimes()).containsExactly(0, 0, 0, 10);
    }

    @Test
    void theHistoryAnswersByTriggerKeyAndByRun() {
        schedule(job(failsAtFirst).withRetries(TWICE).storeDurably(), at("order-42", 0), at("order-43", 1));
        advanceTo(20);
        scheduler.scheduleJob(at("order-42", 21).forJob(JOB).build());
        advanceTo(21);
        HistoryQuery all = HistoryQuery.all();

        assertThat(history(all.ofTrigger(triggerKey("order-42"))))
                .extracting(Run::outcome, Run::endedAt)
                .containsExactly(
                        tuple(Outcome.FAILED, START),
                        tuple(Outcome.SUCCEEDED, second(10)),
                        tuple(Outcome.SUCCEEDED, second(21)));
        assertThat(history(all.ofOccurrence(runs.get(0).occurrenceId())))
                .extracting(run -> run.occurrence().attempt())
                .containsExactly(1, 2);
        assertThat(history(all.ofTrigger(triggerKey("order-43")).ofJob(jobKey("other"))))
                .isEmpty();
    }

    @Test
    void aBackfillGivesWayToALiveScheduleEvenOfItsOwnJob() {
        restart(settings -> settings.withWorkers(1));
        advanceTo(1);
        schedule(
                job(takes(2)).concurrent(false), trigger(cron("0/20 * * * * ?")).onOverlap(OverlapPolicy.SKIP));
        schedule(job("other"), at("other", 8));
        assertThat(scheduler.backfill(TRIGGER, second(-2000), START)).isEqualTo(101);
        advanceTo(45);

        assertThat(starts("other")).containsExactly(9);
        assertThat(runs.stream().filter(run -> run.jobKey().equals(JOB) && run.origin() instanceof Origin.Scheduled))
                .extracting(JobExecutionContext::fireTime)
                .containsExactly(second(21), second(41));
    }

    @Test
    void largeDataReachesEveryKindOfRunAndListing() {
        String text = "x".repeat(100_000);
        declare(job("next").usingJobData("own", text));
        schedule(
                job(context -> {
                            context.jobData().put("saved", context.mergedData().getString("trigger"));
                            failsAtFirst.execute(context);
                        })
                        .usingJobData("job", text)
                        .persistData(true)
                        .onFailureRun(jobKey("next")),
                trigger(every(ofSeconds(99))).usingJobData("trigger", text));
        advanceTo(1);
        scheduler.pauseJob(JOB);
        scheduler.retry(history(Outcome.FAILED).get(0).id());
        advanceTo(2);

        assertThat(runs)
                .hasSize(3)
                .allMatch(run -> run.mergedData().getString("job").equals(text)
                        && run.triggerData().getString("trigger").equals(text));
        assertThat(savedData()).containsOnlyKeys("job", "saved");
        assertThat(info("t").trigger().data().getString("trigger")).hasSize(text.length());
        assertThat(history(Outcome.FAILED).get(0).input().data().getString("trigger"))
                .hasSize(text.length());
    }

    @Test
    void aJobWithMoreWorkThanOneStepHoldsIsDeletedWhole() {
        scheduler.standby();
        schedule(
                job(),
                IntStream.range(0, 1100)
                        .mapToObj(i -> trigger(cron("* * * * * ?")).withIdentity("t" + i))
                        .toArray(TriggerBuilder[]::new));
        scheduler.backfill(triggerKey("t0"), second(-1100), second(-1));
        schedule(job("other"), at("other", 1));

        assertThat(scheduler.deleteJob(JOB)).isTrue();

        assertThat(storedTriggers()).extracting(TriggerInfo::jobKey).containsExactly(jobKey("other"));
        assertThat(owedRuns()).isEmpty();
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }
}
