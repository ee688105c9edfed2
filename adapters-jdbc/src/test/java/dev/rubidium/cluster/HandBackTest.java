package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.schedule.Schedules.every;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HandBackTest {
    private static final Duration INTERVAL = Duration.ofMillis(300);

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    @Test
    void aFixedDelayWaitsForARunThatWasHandedBackAndCountsFromItsEnd() {
        Latch running = handBackFirstRunOf(newTrigger().withSchedule(Schedules.fixedDelay(INTERVAL)));
        cluster.awaitStoreTime(cluster.client.now().plus(INTERVAL.multipliedBy(3)));
        assertThat(cluster.started()).hasSize(1);

        running.open();

        eventually(() -> assertThat(cluster.history("report")).hasSizeGreaterThan(1));
        List<Run> newestFirst = cluster.history("report");
        Run first = newestFirst.get(newestFirst.size() - 1);
        Run second = newestFirst.get(newestFirst.size() - 2);
        assertThat(second.occurrence().plannedTime()).isEqualTo(first.endedAt().plus(INTERVAL));
    }

    @Test
    void aTriggerThatSkipsOnOverlapDoesNotFireBesideARunThatWasHandedBack() {
        Latch running =
                handBackFirstRunOf(newTrigger().withSchedule(every(INTERVAL)).onOverlap(OverlapPolicy.SKIP));
        eventually(() -> assertThat(cluster.outcomes("report")).contains(Outcome.MISSED));
        assertThat(cluster.started()).hasSize(1);

        running.open();

        eventually(() -> assertThat(cluster.started()).hasSizeGreaterThan(1));
    }

    /** One node takes the first run and hands it back. Another starts once the trigger is due again as well. */
    private Latch handBackFirstRunOf(TriggerBuilder trigger) {
        cluster.client.scheduleJob(job("report").build(), trigger.build());
        TestNode a = cluster.node("a");
        Latch acquiring = cluster.latch();
        a.store.stallHoldingDueTriggers(acquiring);
        a.start();
        acquiring.awaitReached();
        a.scheduler.standby();
        acquiring.open();
        a.scheduler.close();
        assertThat(cluster.started()).isEmpty();
        cluster.awaitStoreTime(cluster.client.now().plus(INTERVAL));

        Latch running = cluster.hold("report", "b");
        cluster.node("b").start();
        running.awaitReached();
        return running;
    }
}
