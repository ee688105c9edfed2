package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerState;
import dev.rubidium.ShutdownReport;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.Health;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Standby, start, the worker pool and shutdown. */
abstract class LifecycleContract extends SchedulerFixture {
    @Test
    void anUnstartedSchedulerIsAFullClientAndFiresOnlyOnceStarted() {
        scheduler.close();
        scheduler = node("client", settings -> settings);
        schedule(job(), at(1));
        advanceTo(10);

        assertThat(scheduler.state()).isEqualTo(SchedulerState.STANDBY);
        assertThat(scheduler.nodes()).isEmpty();
        assertThat(info("t").reason()).contains("no node is running");
        assertThat(runs).isEmpty();

        scheduler.start();
        scheduler.start();
        advanceTo(11);
        assertThat(starts()).containsExactly(10);
        assertThat(scheduler.nodes()).extracting(Member::name).containsExactly("client");
    }

    @Test
    void standbyStopsNewRunsAndLetsOthersFinish() {
        schedule(job(takes(5)), trigger(every(ofSeconds(10))));
        advanceTo(1);

        scheduler.standby();
        advanceTo(12);
        assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
        assertThat(scheduler.nodes()).extracting(Member::standby).containsExactly(true);

        scheduler.start();
        advanceTo(20);
        assertThat(starts()).containsExactly(0, 12, 20);
    }

    @Test
    void schedulersWithDifferentNamesDoNotSeeEachOther() {
        Scheduler other = node("b", settings -> settings.withName(named.name() + "-other"));
        other.start();
        other.scheduleJob(job().build(), at(2).build());
        schedule(job(), at(1));

        scheduler.pauseAll();
        advanceTo(3);

        assertThat(runs).extracting(JobExecutionContext::nodeName).containsExactly("b");
        assertThat(outcomes()).isEmpty();
        assertThat(scheduler.nodes()).hasSize(1);
    }

    @Test
    void dueTriggersWaitForAWorkerAndEqualTimesGoByPriority() {
        restart(settings -> settings.withWorkers(2));
        schedule(
                job(takes(10)),
                at("low", 1).withPriority(4),
                at("default", 1),
                at("high", 1).withPriority(6),
                at("later", 2).withPriority(99),
                at("highest", 1).withPriority(7));

        advanceTo(5);
        assertThat(scheduler.runningJobs()).hasSize(2);
        advanceTo(40);

        assertThat(firedTriggers()).containsExactly("highest", "high", "default", "low", "later");
        assertThat(starts()).containsExactly(1, 1, 11, 11, 21);
    }

    @Test
    void aMidnightJobNeverStartsBeforeMidnight() {
        advanceTo(1);
        schedule(job(), trigger(cron("0 0 0 * * ?")));

        cluster.advance(ofSeconds(DAY - 1).minusMillis(1));
        assertThat(runs).isEmpty();
        cluster.advance(ofMillis(1));

        assertThat(runs).extracting(JobExecutionContext::fireTime).containsExactly(second(DAY));
    }

    @Test
    void aStartBetweenTwoMillisecondsIsRoundedUp() {
        Instant first = scheduler.scheduleJob(
                job().build(), at(0).startAt(START.plusNanos(1)).build());

        assertThat(first).isEqualTo(START.plusMillis(1));
    }

    @Test
    void aShutdownWaitsForRunsAndTakesNoMore() {
        schedule(job(takes(10)), at("first", 0), at("second", 5));
        advanceTo(1);

        assertThat(scheduler.shutdown(ofSeconds(30)).isClean()).isTrue();

        assertThat(clock.now()).isEqualTo(second(10));
        assertThat(scheduler.state()).isEqualTo(SchedulerState.SHUT_DOWN);
        scheduler = node("b", settings -> settings);
        assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
        assertThat(info("second").state()).isEqualTo(TriggerState.WAITING);
        assertThat(scheduler.nodes()).isEmpty();
    }

    @Test
    void aShutdownSignalsThenInterruptsThenReportsWhatIsUnfinished() {
        Job polite = context -> {
            while (!context.isShuttingDown()) {
                ManualCluster.sleep(ofSeconds(2));
            }
        };
        schedule(job("polite", polite), at("polite", 0));
        schedule(job("slow", takes(600)), at("slow", 0));
        schedule(job("deaf", stubbornFor(600)), at("deaf", 0));
        advanceTo(1);

        ShutdownReport report = scheduler.shutdown(ofSeconds(30));

        assertThat(report.interrupted()).extracting(Firing::job).containsOnly(jobKey("slow"), jobKey("deaf"));
        assertThat(report.unfinished()).extracting(Firing::job).containsExactly(jobKey("deaf"));
        assertThat(clock.now()).isBefore(second(40));
        assertThat(takeErrors()).singleElement().asString().contains("deaf", "unfinished");
        scheduler = node("b", settings -> settings);
        assertThat(history(HistoryQuery.all()))
                .extracting(run -> run.job().name(), Run::outcome, Run::endedAt)
                .containsExactly(
                        tuple("polite", Outcome.SUCCEEDED, second(2)), tuple("slow", Outcome.FAILED, second(31)));
    }

    @Test
    void aRecoverableRunThatAShutdownCutsOffRunsAgainAfterTheRestart() {
        Job checksIn = context -> {
            ManualCluster.sleep(ofSeconds(2));
            context.throwIfCancelled();
        };
        schedule(job(checksIn).requestRecovery(), at(0).usingJobData("order", 7));
        advanceTo(1);

        downUntil(500);
        advanceTo(510);

        assertThat(starts()).containsExactly(0, 500);
        assertThat(runs.get(1).isRecovering()).isTrue();
        assertThat(runs.get(1).occurrenceId()).isEqualTo(runs.get(0).occurrenceId());
        assertThat(runs.get(1).mergedData().getInt("order")).isEqualTo(7);
        assertThat(outcomes()).containsExactly(Outcome.LOST, Outcome.SUCCEEDED);
    }

    @Test
    void workThatWasTakenAheadIsHandedBackAtShutdownAndRunsOnceLater() {
        restart(settings -> settings.withWorkers(1));
        Job slowsDown = context -> ManualCluster.sleep(ofSeconds(runs.size() == 20 ? 5 : 0));
        schedule(
                job(slowsDown).requestRecovery(),
                IntStream.range(0, 40).mapToObj(i -> at("t" + i, 0)).toArray(TriggerBuilder[]::new));
        advanceTo(0);
        assertThat(owedRuns()).hasSizeGreaterThan(1);
        assertThat(scheduler.runningJobs()).hasSize(1);

        assertThat(scheduler.shutdown(ofSeconds(30)).isClean()).isTrue();
        assertThat(runs).hasSize(20);
        downUntil(10);
        advanceTo(10);

        assertThat(firedTriggers()).hasSize(40).doesNotHaveDuplicates();
        assertThat(runs).noneMatch(JobExecutionContext::isRecovering);
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void aSchedulerThatHasShutDownRefusesCallsButCanBeClosedAgain() {
        scheduler.close();

        assertThat(scheduler.shutdown(Duration.ZERO).isClean()).isTrue();
        assertThatIllegalStateException().isThrownBy(scheduler::start).withMessageContaining("shut down");
        assertThatIllegalStateException().isThrownBy(() -> schedule(job(), at(1)));
        assertThat(scheduler.health().status()).isEqualTo(Health.Status.DOWN);
    }

    @Test
    void aRestartCarriesOnWhereItStopped() {
        schedule(job(), trigger(every(ofSeconds(10)).withRepeatCount(3)));
        advanceTo(11);

        downUntil(15);
        advanceTo(100);

        assertThat(starts()).containsExactly(0, 10, 20, 30);
    }

    @Test
    void afterACrashOnlyTheJobThatAskedRunsAgainAndBothAreReported() {
        restart(ATTENTIVE);
        schedule(job("ordinary", takes(5)).withRetries(RetryPolicy.fixed(3, ofSeconds(1))), at("a", 0));
        schedule(job("recoverable", takes(5)).requestRecovery(), at("b", 0));
        advanceTo(1);

        cluster.crash(scheduler);
        scheduler = node("b", ATTENTIVE);
        scheduler.start();
        advanceTo(25);

        assertThat(starts("ordinary")).containsExactly(0);
        assertThat(starts("recoverable")).containsExactly(0, 16);
        assertThat(plannedTimes()).containsOnly(0);
        assertThat(history(Outcome.LOST)).extracting(Run::node).containsExactly("a", "a");
        assertThat(scheduler.jobs(JobQuery.all()).items()).isEmpty();
    }
}
