package dev.rubidium.contract;

import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.TriggerInfo;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** That a node has taken a run ahead of its workers changes nothing that a user can see. */
abstract class TakenAheadContract extends SchedulerFixture {
    private static final int TRIGGERS = 40;
    private static final int BEGUN = 20;

    /** One worker gets through some quick runs, takes more ahead, and is then held up by a slow one. */
    private List<OwedRun> takeAhead(long second, Function<String, TriggerBuilder> trigger) {
        restart(settings -> settings.withWorkers(1));
        schedule(
                slowingJob(),
                IntStream.range(0, TRIGGERS)
                        .mapToObj(i -> trigger.apply("t" + (10 + i)))
                        .toArray(TriggerBuilder[]::new));
        advanceTo(second);
        List<OwedRun> reserved = owedRuns().stream()
                .filter(run -> run.state() == OwedRun.State.RESERVED)
                .toList();
        assertThat(reserved).isNotEmpty();
        assertThat(runs).hasSize(BEGUN);
        return reserved;
    }

    private List<OwedRun> takeAhead() {
        return takeAhead(0, name -> at(name, 0));
    }

    /** The slow run ends before what waits behind it would be handed back for having waited too long. */
    private JobBuilder slowingJob() {
        return job(context -> ManualCluster.sleep(Duration.ofMillis(runs.size() == BEGUN ? 500 : 0)))
                .usingJobData("version", 1);
    }

    @Test
    void aRunThatWasHandedBackMisfiresLikeThoseThatWereNotTaken() {
        takeAhead(
                0,
                name -> at(name, 0)
                        .withSchedule(cron("0 0 * * * ?").onMisfire(CalendarMisfirePolicy.DO_NOTHING))
                        .endAt(second(10)));
        downUntil(500);
        advanceTo(501);

        assertThat(runs).hasSize(BEGUN);
        assertThat(history(Outcome.MISSED)).hasSize(TRIGGERS - BEGUN);
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    @Test
    void aTriggerWhoseRunWasHandedBackHasNotFired() {
        TriggerKey key = takeAhead(0, name -> at(name, 0).withSchedule(cron("0 * * * * ?")))
                .get(0)
                .occurrence()
                .trigger();
        scheduler.standby();
        advanceTo(1);
        assertThat(info(key.name()))
                .extracting(TriggerInfo::timesFired, TriggerInfo::nextFireTime)
                .containsExactly(0L, Optional.of(START));

        downUntil(130);
        advanceTo(131);

        assertThat(runs.stream().filter(run -> run.triggerKey().equals(key)))
                .extracting(
                        JobExecutionContext::scheduledTime,
                        JobExecutionContext::previousFireTime,
                        JobExecutionContext::nextFireTime)
                .containsExactly(tuple(START, Optional.empty(), Optional.of(second(180))));
    }

    @Test
    void aOneOffThatIsTakenAheadHoldsItsKeyAndIsMovedByItsReplacement() {
        TriggerKey key = takeAhead().get(0).occurrence().trigger();

        assertThatExceptionOfType(AlreadyExistsException.class)
                .isThrownBy(() ->
                        scheduler.scheduleJob(at(key.name(), 5).forJob(JOB).build()));
        scheduler.rescheduleJob(key, at(key.name(), 5).build());
        cluster.advance(ofSeconds(10));

        assertThat(firedTriggers()).hasSize(TRIGGERS).doesNotHaveDuplicates().endsWith(key.name());
    }

    @Test
    void aReservedRunCanBeCancelled() {
        OwedRun reserved = takeAhead().get(0);

        assertThat(scheduler.cancelRun(reserved.id())).isTrue();
        advanceTo(10);

        assertThat(firedTriggers())
                .hasSize(TRIGGERS - 1)
                .doesNotContain(reserved.occurrence().trigger().name());
        assertThat(history(Outcome.CANCELLED)).extracting(Run::occurrence).containsExactly(reserved.occurrence());
    }

    @ParameterizedTest
    @ValueSource(strings = {"job", "job group", "trigger group", "triggers", "everything"})
    void aPauseOnItsNodeKeepsAReservedRunFromBeginning(String what) {
        takeAhead();

        switch (what) {
            case "job" -> scheduler.pauseJob(JOB);
            case "job group" -> scheduler.pauseJobs(GroupMatcher.anyGroup());
            case "trigger group" -> scheduler.pauseTriggers(GroupMatcher.anyGroup());
            case "triggers" -> storedTriggers().forEach(trigger -> scheduler.pauseTrigger(trigger.key()));
            default -> scheduler.pauseAll();
        }
        assertThat(scheduler.interrupt(JOB)).isTrue();
        advanceTo(10);
        assertThat(runs).hasSize(BEGUN);
        assertThat(scheduler.runningJobs()).isEmpty();

        scheduler.resumeAll();
        advanceTo(11);
        assertThat(firedTriggers()).hasSize(TRIGGERS).doesNotHaveDuplicates();
    }

    @Test
    void aDeletionOnItsNodeKeepsAReservedRunFromBeginning() {
        takeAhead();

        scheduler.deleteJob(JOB);
        advanceTo(10);

        assertThat(outcomes()).hasSize(BEGUN).containsOnly(Outcome.SUCCEEDED);
        assertThat(owedRuns()).isEmpty();
    }

    @Test
    void anUnscheduledTriggersReservedRunDoesNotBegin() {
        TriggerKey key = takeAhead().get(0).occurrence().trigger();

        scheduler.unscheduleJob(key);
        advanceTo(10);

        assertThat(firedTriggers()).hasSize(TRIGGERS - 1).doesNotContain(key.name());
        assertThat(scheduler.checkExists(triggerKey(key.name()))).isFalse();
    }

    @Test
    void everyRunThatBeginsAfterItsJobWasReplacedHasTheNewData() {
        takeAhead();

        scheduler.addJob(slowingJob().usingJobData("version", 2).build(), true);
        advanceTo(10);

        assertThat(runs.subList(BEGUN, TRIGGERS))
                .extracting(run -> run.jobData().getInt("version"))
                .containsOnly(2);
    }
}
