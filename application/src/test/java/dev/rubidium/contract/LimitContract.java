package dev.rubidium.contract;

import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.TriggerState;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Non-concurrent jobs, named limits and overlap policies. */
abstract class LimitContract extends SchedulerFixture {
    @Test
    void aNonConcurrentJobRunsOneAtATimeWhateverStartsIt() {
        Job failsOnce = inTurn(takes(10), context -> {
            if (runs.size() == 1) {
                FAILS.execute(context);
            }
        });
        schedule(
                job(failsOnce).concurrent(false).withRetries(RetryPolicy.fixed(2, ofSeconds(1))),
                at("a", 0),
                at("b", 0));
        advanceTo(1);
        scheduler.triggerJob(JOB);

        assertThat(info("b").reason().orElseThrow())
                .contains("waiting for run " + runs.get(0).firingId(), "node a");
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 10, 20, 30);
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void jobsOfOneClassDoNotBlockEachOther() {
        schedule(job("a", takes(10)).concurrent(false), at("a", 0));
        schedule(job("b", takes(10)).concurrent(false), at("b", 0));

        advanceTo(1);

        assertThat(starts()).containsExactly(0, 0);
    }

    @Test
    void aJobThatIsMadeNonConcurrentWaitsForTheRunsThatItHas() {
        schedule(job(takes(10)), at("a", 0), at("b", 2), at("c", 4));
        advanceTo(3);

        scheduler.addJob(job().concurrent(false).build(), true);
        advanceTo(30);

        assertThat(starts()).containsExactly(0, 2, 12);
    }

    @Test
    void aJobThatIsMadeConcurrentReleasesWhatWaited() {
        schedule(job(takes(10)).concurrent(false), at("a", 0), at("b", 0), at("c", 0));
        advanceTo(3);

        scheduler.addJob(job().build(), true);
        advanceTo(30);

        assertThat(starts()).containsExactly(0, 3, 3);
    }

    @Test
    void aNonConcurrentJobThatIsMadeAgainWaitsForItsOldRun() {
        schedule(job(takes(10)).concurrent(false), at(0));
        advanceTo(1);

        scheduler.deleteJob(JOB);
        schedule(job().concurrent(false), at(1));
        advanceTo(30);

        assertThat(starts()).containsExactly(0, 10);
    }

    @Test
    void aLimitIsSharedByJobsAndTriggersAndHoldsUpNothingElse() {
        scheduler.setLimit("tenant", 2);
        schedule(job("a", takes(10)).limitedBy("tenant"), at("a1", 0), at("a2", 0), at("a3", 2));
        schedule(
                job("b", takes(10)),
                at("b1", 1).limitedBy("tenant"),
                at("b2", 3).limitedBy("tenant"),
                at("free", 4));

        advanceTo(5);
        assertThat(info("b1").state()).isEqualTo(TriggerState.BLOCKED);
        assertThat(info("b1").reason().orElseThrow()).contains("limit tenant", "2 runs");
        advanceTo(50);

        assertThat(firedTriggers()).containsExactly("a1", "a2", "free", "b1", "a3", "b2");
        assertThat(starts()).containsExactly(0, 0, 4, 10, 10, 20);
    }

    @Test
    void aTriggersLimitStandsInPlaceOfItsJobs() {
        scheduler.setLimit("closed", 0);
        scheduler.setLimit("open", 1);
        schedule(job().limitedBy("closed"), at("job's", 0), at("own", 0).limitedBy("open"));
        scheduler.triggerJob(JOB);

        advanceTo(5);

        assertThat(firedTriggers()).containsExactly("own");
        assertThat(scheduler.limits()).isEqualTo(Map.of("closed", 0, "open", 1));
    }

    @Test
    void aTriggerThatIsDeclaredUnderAnotherLimitLeavesTheQueueOfTheOldOne() {
        scheduler.setLimit("closed", 0);
        scheduler.setLimit("open", 1);
        declare(job(), at(0).limitedBy("closed"));
        advanceTo(1);

        declare(job(), at(0).limitedBy("open"));
        advanceTo(2);

        assertThat(starts()).containsExactly(1);
    }

    @Test
    void aLimitIsExactAcrossNodes() {
        restart(ATTENTIVE.andThen(settings -> settings.withWorkers(2))::apply);
        node("b", ATTENTIVE).start();
        scheduler.setLimit("tenant", 3);
        schedule(
                job(takes(4)).limitedBy("tenant"),
                IntStream.range(0, 8).mapToObj(i -> at("t" + i, 0)).toArray(TriggerBuilder[]::new));

        advanceTo(15);

        assertThat(starts()).containsExactly(0, 0, 0, 4, 4, 4, 8, 8);
        assertThat(runs).extracting(JobExecutionContext::nodeName).contains("a", "b");
    }

    @Test
    void raisingLoweringAndRemovingALimitTakeEffectAtOnce() {
        scheduler.setLimit("tenant", 0);
        schedule(
                job(takes(10)).limitedBy("tenant"),
                IntStream.range(0, 6).mapToObj(i -> at("t" + i, 0)).toArray(TriggerBuilder[]::new));

        advanceTo(1);
        scheduler.setLimit("tenant", 3);
        advanceTo(2);
        scheduler.setLimit("tenant", 1);
        advanceTo(12);
        assertThat(scheduler.removeLimit("tenant")).isTrue();
        advanceTo(13);

        assertThat(starts()).containsExactly(1, 1, 1, 11, 12, 12);
        assertThat(scheduler.removeLimit("tenant")).isFalse();
    }

    @Test
    void aRunThatNeedsTwoLimitsPassesOnTheTurnThatItCannotUse() {
        scheduler.setLimit("tenant", 1);
        schedule(job("holder", takes(10)), at("holder", 0).limitedBy("tenant"));
        schedule(job(takes(30)).concurrent(false), at("both", 1).limitedBy("tenant"), at("alone", 2));
        schedule(job("next"), at("next", 3).limitedBy("tenant"));

        advanceTo(40);

        assertThat(firedTriggers()).containsExactly("holder", "alone", "next", "both");
        assertThat(starts()).containsExactly(0, 2, 10, 32);
    }

    @Test
    void aReleasedTriggerThatMisfiresPassesOnItsTurn() {
        scheduler.setLimit("tenant", 1);
        schedule(
                job(takes(100)).limitedBy("tenant"),
                at("first", 0),
                at("drops", 1).withSchedule(every(ofHours(1))),
                at("last", 2));

        advanceTo(150);

        assertThat(firedTriggers()).containsExactly("first", "last");
        assertThat(starts()).containsExactly(0, 100);
    }

    @Test
    void aCrowdBehindAFullLimitDelaysNoOtherJob() {
        scheduler.setLimit("tenant", 0);
        schedule(
                job("crowd").limitedBy("tenant"),
                IntStream.range(0, 1500).mapToObj(i -> at("t" + i, 0)).toArray(TriggerBuilder[]::new));
        schedule(job(), at("behind them", 0).withPriority(1), at("later", 1));

        advanceTo(1);

        assertThat(starts()).containsExactly(0, 1);
        assertThat(scheduler.health().oldestOverdue()).isZero();
    }

    @Test
    void anOverlappingOccurrenceIsSkippedAndRecordedIfTheTriggerAsks() {
        schedule(job(takes(25)), trigger(every(ofSeconds(10))).onOverlap(OverlapPolicy.SKIP), at("beside", 5));

        advanceTo(35);

        assertThat(starts()).containsExactly(0, 5, 30);
        assertThat(seconds(history(Outcome.MISSED).stream()
                        .map(run -> run.occurrence().plannedTime())))
                .containsExactly(10, 20);
    }

    @Test
    void anyRunOfANonConcurrentJobMakesSuchATriggerSkip() {
        schedule(job(takes(10)).concurrent(false), at("other", 0), at(5).onOverlap(OverlapPolicy.SKIP));

        advanceTo(30);

        assertThat(outcomes()).containsExactly(Outcome.MISSED, Outcome.SUCCEEDED);
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void byDefaultAnOverlappingOccurrenceOfANonConcurrentJobWaits() {
        schedule(job(takes(15)).concurrent(false), trigger(every(ofSeconds(10)).withRepeatCount(2)));

        advanceTo(100);

        assertThat(starts()).containsExactly(0, 15, 30);
        assertThat(plannedTimes()).containsExactly(0, 10, 20);
    }

    @Test
    void aTriggerThatFindsItsLimitLockedKeepsItsPlaceInTheQueue() {
        scheduler.close();
        scheduler = node("a", settings -> settings, LimitContract::findsLimitsBusyOnce);
        scheduler.start();
        scheduler.setLimit("tenant", 0);
        schedule(
                job(takes(1)).limitedBy("tenant"),
                at("first", 1),
                at("second", 1).startAt(second(1).plusMillis(5)));
        advanceTo(2);

        scheduler.setLimit("tenant", 1);
        advanceTo(5);

        assertThat(firedTriggers()).containsExactly("first", "second");
    }

    private static JobStore findsLimitsBusyOnce(JobStore store) {
        AtomicBoolean busy = new AtomicBoolean(true);
        return Proxies.aroundTransactions(
                store,
                (tx, method, args) ->
                        method.getName().equals("lockLimits") && args[1] == LockMode.TRY && busy.getAndSet(false)
                                ? new Locked<>(Map.of(), (Set<?>) args[0])
                                : Proxies.forward(tx, method, args));
    }
}
