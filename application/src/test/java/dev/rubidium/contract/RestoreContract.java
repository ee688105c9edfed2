package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.rubidium.NotFoundException;
import dev.rubidium.Snapshot;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Taking over a schedule from elsewhere. */
abstract class RestoreContract extends SchedulerFixture {
    @Test
    void aTriggerGoesOnFromWhereItWas() {
        Trigger fiveTimes = trigger(every(ofSeconds(10)).withRepeatCount(4))
                .startAt(second(-25))
                .forJob(JOB)
                .modifiedByCalendar("off")
                .build();
        Snapshot snapshot = new Snapshot(
                Map.of("off", Calendar.weekly(DayOfWeek.FRIDAY)),
                List.of(job().concurrent(false).build()),
                List.of(new Snapshot.TriggerAt(fiveTimes, second(5), second(-5), 3, false)),
                PausedGroups.NONE);

        assertThat(scheduler.restore(snapshot)).isEqualTo(new Snapshot.Result(1, 1, 1));
        advanceTo(100);

        assertThat(starts()).containsExactly(5, 15);
        assertThat(runs.get(0).previousFireTime()).contains(second(-5));
    }

    @Test
    void aSecondRestoreChangesNothingEvenAfterRunsAndResumes() {
        Snapshot snapshot = snapshot(PausedGroups.NONE.pausingJobs(Set.of("idle")), due("t", 1, false));
        scheduler.restore(snapshot);
        scheduler.resumeAll();
        advanceTo(5);

        assertThat(scheduler.restore(snapshot)).isEqualTo(new Snapshot.Result(0, 0, 0));
        advanceTo(10);

        assertThat(starts()).containsExactly(1);
        assertThat(scheduler.pausedGroups()).isEqualTo(PausedGroups.NONE);
    }

    @Test
    void eachTriggerSaysWhetherItStartsPausedAndOneThatIsLateMisfires() {
        PausedGroups paused = PausedGroups.NONE.pausingTriggers(Set.of(Key.DEFAULT_GROUP));

        scheduler.restore(snapshot(paused, due("paused", 1, true), due("late", -HOUR, false)));
        advanceTo(5);

        assertThat(plannedTimes()).containsExactly(-3600);
        assertThat(info("paused").state()).isEqualTo(TriggerState.PAUSED);
        assertThat(scheduler.pausedGroups())
                .as("a group in which a trigger fires is not paused")
                .isEqualTo(PausedGroups.NONE);
    }

    @Test
    void aTriggerThatIsPausedWithItsGroupIsResumedWithIt() {
        scheduler.restore(snapshot(PausedGroups.NONE.pausingTriggers(Set.of(Key.DEFAULT_GROUP)), due("t", 1, true)));
        advanceTo(5);

        scheduler.resumeTriggers(GroupMatcher.anyGroup());
        advanceTo(6);

        assertThat(starts()).containsExactly(5);
    }

    @Test
    void whatIsStoredAlreadyIsLeftAsItIs() {
        schedule(job().withDescription("ours"), at(9));

        Snapshot.Result result =
                scheduler.restore(snapshot(PausedGroups.NONE, due("t", 1, false), due("new", 2, false)));

        assertThat(result).isEqualTo(new Snapshot.Result(0, 0, 1));
        assertThat(scheduler.getJobDetail(JOB).orElseThrow().description()).isEqualTo("ours");
        assertThat(info("t").nextFireTime()).contains(second(9));
    }

    @Test
    void aSnapshotWithATriggerForNoJobStoresNothing() {
        Snapshot.TriggerAt stray =
                new Snapshot.TriggerAt(at("stray", 1).forJob(jobKey("ghost")).build(), START, null, 0, false);

        assertThatExceptionOfType(NotFoundException.class)
                .isThrownBy(() -> scheduler.restore(snapshot(PausedGroups.NONE, due("t", 1, false), stray)))
                .withMessageContaining("ghost");

        assertThat(scheduler.checkExists(JOB)).isFalse();
    }

    private static Snapshot.TriggerAt due(String name, long second, boolean paused) {
        return new Snapshot.TriggerAt(at(name, second).forJob(JOB).build(), second(second), null, 0, paused);
    }

    private static Snapshot snapshot(PausedGroups paused, Snapshot.TriggerAt... triggers) {
        return new Snapshot(Map.of(), List.of(job().build()), List.of(triggers), paused);
    }
}
