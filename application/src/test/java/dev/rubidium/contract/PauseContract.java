package dev.rubidium.contract;

import static dev.rubidium.domain.key.GroupMatcher.anyGroup;
import static dev.rubidium.domain.key.GroupMatcher.groupEndsWith;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.GroupMatcher.groupStartsWith;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.ResumePolicy;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.Health;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pausing and resuming triggers, jobs, groups and everything. */
abstract class PauseContract extends SchedulerFixture {
    @Test
    void aPausedTriggerDoesNotFireAndSaysWhy() {
        schedule(job(), trigger(every(ofSeconds(10))), at("other", 15));
        advanceTo(1);

        assertThat(scheduler.pauseTrigger(TRIGGER)).isTrue();
        advanceTo(18);
        assertThat(info("t").reason()).contains("trigger DEFAULT.t was paused");
        assertThat(scheduler.resumeTrigger(TRIGGER)).isTrue();
        advanceTo(20);

        assertThat(starts()).containsExactly(0, 15, 18, 20);
    }

    @Test
    void whatIsNotThereCanBeNeitherPausedNorResumed() {
        assertThat(scheduler.pauseTrigger(TRIGGER)).isFalse();
        assertThat(scheduler.resumeTrigger(TRIGGER)).isFalse();
        assertThat(scheduler.pauseJob(JOB)).isFalse();
        assertThat(scheduler.resumeJob(JOB)).isFalse();
        assertThat(scheduler.resetTriggerFromErrorState(TRIGGER)).isFalse();
    }

    @Test
    void pausingAJobCoversItsTriggersAndThoseThatItGetsLater() {
        schedule(job(), at("a", 1), at("b", 1));

        assertThat(scheduler.pauseJob(JOB)).isTrue();
        scheduler.scheduleJob(at("later", 2).forJob(JOB).build());
        advanceTo(5);
        assertThat(scheduler.resumeJob(JOB)).isTrue();
        advanceTo(6);

        assertThat(starts()).containsExactly(5, 5, 5);
    }

    @Test
    void anEmptyGroupIsRememberedAndWhatJoinsItStartsPaused() {
        assertThat(scheduler.pauseTriggers(groupEquals("triggers"))).containsExactly("triggers");
        assertThat(scheduler.pauseJobs(groupEquals("jobs"))).containsExactly("jobs");
        downUntil(1);
        schedule(job(), at(1).withIdentity("a", "triggers"));
        declare(job().withIdentity("b", "jobs"), at("b", 1));

        advanceTo(5);
        scheduler.resumeTriggers(groupEquals("triggers"));
        advanceTo(7);
        scheduler.resumeJobs(anyGroup());
        advanceTo(9);

        assertThat(starts()).containsExactly(5, 7);
        assertThat(scheduler.pausedGroups()).isEqualTo(PausedGroups.NONE);
    }

    @Test
    void aMatcherPausesTheGroupsThatItFinds() {
        schedule(
                job(),
                Stream.of("eu-1", "eu-2", "EU-3")
                        .map(group -> at(1).withIdentity(group, group))
                        .toArray(TriggerBuilder[]::new));

        assertThat(scheduler.pauseTriggers(groupStartsWith("eu"))).containsExactly("eu-1", "eu-2");
        assertThat(scheduler.resumeTriggers(groupEndsWith("2"))).containsExactly("eu-2");
        advanceTo(2);

        assertThat(firedTriggers()).containsExactly("EU-3", "eu-2");
        assertThat(scheduler.pausedGroups().triggerGroups()).containsExactly("eu-1");
    }

    @Test
    void aTriggerUnderTwoPausedGroupsWaitsForBoth() {
        schedule(job().withIdentity("job", "jobs"), at(1));
        scheduler.pauseTriggers(anyGroup());
        scheduler.pauseJobs(anyGroup());

        scheduler.resumeTriggers(anyGroup());
        advanceTo(5);
        assertThat(info("t").reason()).contains("job group jobs was paused");
        scheduler.resumeJobs(anyGroup());
        advanceTo(6);

        assertThat(starts()).containsExactly(5);
    }

    @Test
    void pausingEverythingCoversLaterTriggersAndManualRunsUntilEverythingIsResumed() {
        schedule(job().storeDurably(), at(1));

        scheduler.pauseAll();
        scheduler.scheduleJob(at(1).withIdentity("new", "new").forJob(JOB).build());
        scheduler.triggerJob(JOB);
        advanceTo(5);
        scheduler.resumeTriggers(groupEquals("new"));
        scheduler.scheduleJob(at(6).withIdentity("newer", "new").forJob(JOB).build());
        advanceTo(7);
        scheduler.resumeAll();
        advanceTo(8);

        assertThat(starts()).containsExactly(7, 7, 7, 7);
    }

    @Test
    void resumingAllForgetsAGroupThatLostItsLastTrigger() {
        schedule(job(), at(1).withIdentity("t", "g"));
        scheduler.pauseTriggers(groupEquals("g"));
        scheduler.pauseAll();
        scheduler.unscheduleJob(triggerKey("t", "g"));

        scheduler.resumeAll();
        schedule(job(), at(2).withIdentity("t", "g"));
        advanceTo(3);

        assertThat(starts()).containsExactly(2);
    }

    @ParameterizedTest
    @CsvSource({"CATCH_UP, 250, 3", "FROM_NOW, 300, 4"})
    void aResumeCatchesUpOrGoesOnFromNow(ResumePolicy policy, int nextStart, long missed) {
        schedule(job(), trigger(cron("0 * * * * ?")));
        advanceTo(1);
        scheduler.pauseTrigger(TRIGGER);
        advanceTo(250);

        scheduler.resumeTrigger(TRIGGER, policy);
        advanceTo(300);

        assertThat(starts().get(1)).isEqualTo(nextStart);
        assertThat(history(Outcome.MISSED)).extracting(Run::missed).containsExactly(missed);
    }

    @Test
    void everyWayToResumeFromNowDropsAOneOffThatHasPassedWithItsJob() {
        Map<Runnable, Runnable> resumeOfPause = Map.of(
                () -> scheduler.pauseTrigger(TRIGGER), () -> scheduler.resumeTrigger(TRIGGER, ResumePolicy.FROM_NOW),
                () -> scheduler.pauseJob(JOB), () -> scheduler.resumeJob(JOB, ResumePolicy.FROM_NOW),
                () -> scheduler.pauseTriggers(anyGroup()),
                        () -> scheduler.resumeTriggers(anyGroup(), ResumePolicy.FROM_NOW),
                () -> scheduler.pauseJobs(anyGroup()), () -> scheduler.resumeJobs(anyGroup(), ResumePolicy.FROM_NOW),
                () -> {
                            scheduler.pauseTrigger(TRIGGER);
                            scheduler.pauseJob(JOB);
                            scheduler.pauseAll();
                        },
                        () -> scheduler.resumeAll(ResumePolicy.FROM_NOW));

        resumeOfPause.forEach((pause, resume) -> {
            schedule(job().concurrent(false), at(-1));
            pause.run();
            resume.run();
            assertThat(scheduler.checkExists(JOB)).isFalse();
        });

        assertThat(outcomes()).hasSize(5).containsOnly(Outcome.MISSED);
    }

    @Test
    void aTriggerThatIsPausedWhileBlockedIsPausedWhenTheRunEnds() {
        schedule(job(takes(10)).concurrent(false), at("running", 0), at("due", 1), at("future", 50));
        advanceTo(2);
        assertThat(List.of(info("due"), info("future")))
                .extracting(TriggerInfo::state)
                .containsOnly(TriggerState.BLOCKED);

        scheduler.pauseJob(JOB);
        assertThat(info("due").state()).isEqualTo(TriggerState.PAUSED_BLOCKED);
        advanceTo(20);

        assertThat(storedTriggers()).extracting(TriggerInfo::state).containsOnly(TriggerState.PAUSED);
        assertThat(runs).hasSize(1);
    }

    @Test
    void aTriggerThatIsResumedDuringTheRunIsBlockedAgain() {
        schedule(job(takes(10)).concurrent(false), at("running", 0), at(1));
        advanceTo(2);

        scheduler.pauseTrigger(TRIGGER);
        scheduler.resumeTrigger(TRIGGER);
        assertThat(info("t").state()).isEqualTo(TriggerState.BLOCKED);
        advanceTo(30);

        assertThat(starts()).containsExactly(0, 10);
    }

    @Test
    void aTriggerInErrorHoldsUpNoOtherAndCanBeListedAndReset() {
        scheduler.addCalendar("off", Calendar.weekends(), false);
        schedule(job(), at(1).modifiedByCalendar("off"), at("healthy", 1));
        open(named)
                .transact(tx -> PortFixture.lockAndApply(
                        tx, changes -> changes.calendars().delete("off")));

        advanceTo(5);
        assertThat(takeErrors()).singleElement().asString().contains("DEFAULT.t is in ERROR", "off");
        assertThat(scheduler
                        .triggers(TriggerQuery.all().inState(TriggerState.ERROR))
                        .items())
                .containsExactly(info("t"));
        assertThat(scheduler.health().status()).isEqualTo(Health.Status.DEGRADED);

        scheduler.addCalendar("off", Calendar.weekends(), false);
        assertThat(scheduler.resetTriggerFromErrorState(TRIGGER)).isTrue();
        assertThat(scheduler.resetTriggerFromErrorState(TRIGGER)).isFalse();
        advanceTo(6);
        assertThat(starts()).containsExactly(1, 5);
    }

    @Test
    void aGroupOfMoreThanAThousandIsPausedAndResumedWhole() {
        schedule(job(), IntStream.range(0, 1100).mapToObj(i -> at("t" + i, 5)).toArray(TriggerBuilder[]::new));

        scheduler.pauseTriggers(anyGroup());
        assertThat(scheduler.upcoming(1)).isEmpty();
        scheduler.standby();
        advanceTo(10);
        scheduler.resumeAll(ResumePolicy.FROM_NOW);

        assertThat(history(Outcome.MISSED)).hasSize(1100);
        assertThat(scheduler.checkExists(JOB)).isFalse();
    }
}
