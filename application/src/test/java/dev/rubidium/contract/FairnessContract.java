package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.trigger.TriggerState;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One job's burst, catching up or busy rows delay only that job. */
abstract class FairnessContract extends SchedulerFixture {
    @Test
    void anotherJobGoesPastOneJobsBurst() {
        restart(settings -> settings.withWorkers(2));
        schedule(
                job("bulk", takes(2)),
                IntStream.range(0, 100)
                        .mapToObj(i -> at("b" + (100 + i), i / 10))
                        .toArray(TriggerBuilder[]::new));
        schedule(job(), at(5).withSchedule(every(ofSeconds(10))));
        advanceTo(30);

        assertThat(starts("job")).containsExactly(6, 16, 26);
        assertThat(firedTriggers().stream().filter(name -> name.startsWith("b")))
                .isSorted();
    }

    @Test
    void triggersThatCatchUpGiveWayToALiveSchedule() {
        TriggerBuilder hourly = at(10).withSchedule(every(ofHours(1)).onMisfire(SimpleMisfirePolicy.IGNORE));
        IntStream.range(0, 20).forEach(i -> schedule(job("late" + i, takes(1)), hourly.withIdentity("late" + i)));
        schedule(job(), at(9 * HOUR + 1000).withSchedule(every(ofSeconds(10))));
        scheduler.close();
        advanceTo(9 * HOUR + 1000);
        restart(settings -> settings.withWorkers(1));
        advanceTo(9 * HOUR + 1060);

        assertThat(runs.stream().filter(run -> run.jobKey().equals(JOB)))
                .hasSize(7)
                .allMatch(run -> !run.fireTime().isAfter(run.scheduledTime().plusSeconds(1)));
    }

    @Test
    void aFailingBackfillDoesNotPauseTheLiveSchedule() {
        advanceTo(1);
        schedule(job(FAILS).pauseAfterFailures(2), trigger(cron("0 * * * * ?")));
        scheduler.backfill(TRIGGER, second(-300), START);
        advanceTo(2);

        assertThat(runs).hasSize(6);
        assertThat(info("t").state()).isEqualTo(TriggerState.WAITING);
    }

    @Test
    void resultsThatCannotBeStoredHoldUpOnlyTheirOwnJob() {
        AtomicBoolean busy = new AtomicBoolean(true);
        scheduler.close();
        scheduler = node(
                "a",
                settings -> settings.withWorkers(2),
                store -> Proxies.aroundTransactions(
                        store,
                        (tx, method, args) ->
                                busy.get() && method.getName().equals("shareJobs") && args[1] == LockMode.TRY_SHARE
                                        ? new Locked<>(Map.of(), (Set<?>) args[0])
                                        : Proxies.forward(tx, method, args)));
        scheduler.start();
        declare(job("next"));
        schedule(
                job("heavy", context -> ManualCluster.sleep(Duration.ofMillis(10)))
                        .onSuccessRun(jobKey("next")),
                IntStream.range(0, 45)
                        .mapToObj(i -> at("h" + i, 0).usingJobData("text", "x".repeat(800_000)))
                        .toArray(TriggerBuilder[]::new));
        schedule(job(), at(2).withSchedule(every(ofSeconds(1))));
        advanceTo(6);
        assertThat(starts("job")).containsExactly(2, 3, 4, 5, 6);
        assertThat(scheduler.health().problems())
                .anyMatch(problem -> problem.contains("cannot store") && problem.contains("heavy"));

        scheduler.deleteJob(jobKey("heavy"));
        advanceTo(8);
        assertThat(scheduler.health().problems()).isEmpty();
    }
}
