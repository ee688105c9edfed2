package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.JobBuilder;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.history.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AcquisitionRaceTest {
    @AutoClose
    private final TestCluster cluster = new TestCluster();

    @Test
    void aNodeThatSawATriggerDueAndStalledDoesNotFireItAfterAnother() {
        cluster.runNow(job("once"));
        TestNode a = cluster.node("a");
        Latch stalled = cluster.latch();
        a.store.stallAfter("read", seen -> seen instanceof RowReader.NextDue next && next.trigger() != null, stalled);
        a.start();
        stalled.awaitReached();

        Latch running = cluster.hold("once", "b");
        TestNode b = cluster.node("b").start();
        running.awaitReached();
        b.scheduler.standby();
        stalled.open();
        cluster.runNow(job("later"));
        eventually(() -> assertThat(cluster.started("later")).hasSize(1));
        running.open();

        cluster.awaitDrained();
        assertThat(cluster.started("once"))
                .extracting(TestCluster.Started::node)
                .containsExactly("b");
    }

    @Test
    void aTriggerThatAStalledNodeHasLockedIsPassedOverAndRunsOnce() {
        cluster.runNow(job("once"));
        TestNode a = cluster.node("a");
        Latch stalled = cluster.latch();
        a.store.stallHoldingDueTriggers(stalled);
        a.start();
        stalled.awaitReached();

        cluster.node("b").start();
        cluster.runNow(job("later"));
        eventually(() -> assertThat(cluster.outcomes("later")).containsExactly(Outcome.SUCCEEDED));
        assertThat(cluster.started("once")).isEmpty();
        stalled.open();

        cluster.awaitDrained();
        assertThat(cluster.started("once"))
                .extracting(TestCluster.Started::node)
                .containsExactly("a");
    }

    @Test
    void threeTriggersOfANonConcurrentJobOnThreeNodesRunOneAfterAnother() {
        raceThreeNodesFor(job("shared").concurrent(false), 1);
    }

    @Test
    void threeTriggersUnderALimitOfTwoOnThreeNodesRunTwoAtATime() {
        cluster.client.setLimit("two", 2);
        raceThreeNodesFor(job("shared").limitedBy("two"), 2);
    }

    private void raceThreeNodesFor(JobBuilder job, int allowed) {
        Semaphore ends = new Semaphore(0);
        cluster.script("shared", context -> ends.acquire());
        cluster.client.scheduleJobs(
                Map.of(
                        job.build(),
                        Stream.generate(() -> newTrigger().build()).limit(3).toList()),
                false);
        List<Latch> stalls = new ArrayList<>();
        for (String name : List.of("a", "b", "c")) {
            TestNode node = cluster.node(TestCluster.settings(name).withWorkers(1));
            Latch stall = cluster.latch();
            node.store.stallHoldingDueTriggers(stall);
            node.start();
            stall.awaitReached();
            stalls.add(stall);
        }
        stalls.forEach(Latch::open);

        for (int begun = allowed; begun <= 3; begun++) {
            int expected = begun;
            cluster.awaitBlockedTriggers(3 - begun);
            eventually(() -> assertThat(cluster.started()).hasSize(expected));
            assertThat(cluster.client.runningJobs()).hasSize(allowed);
            ends.release();
        }
        ends.release(allowed);
        cluster.awaitDrained();
        assertThat(cluster.outcomes("shared")).hasSize(3).containsOnly(Outcome.SUCCEEDED);
    }

    @Test
    void aNodeWhoseClockIsTwoMinutesFastFiresNothingEarlyAndTakesNobodyForDead() {
        Latch running = cluster.hold("long", "right");
        TestNode right = cluster.node("right", Duration.ofSeconds(3)).start();
        cluster.runNow(job("long").requestRecovery());
        running.awaitReached();
        right.scheduler.standby();
        Instant now = cluster.client.now();
        cluster.client.scheduleJob(
                job("soon").build(), newTrigger().startAt(now.plusSeconds(2)).build());
        cluster.client.scheduleJob(
                job("later").build(), newTrigger().startAt(now.plusSeconds(110)).build());

        cluster.node(TestCluster.settings("fast"), new ShiftedTime(Duration.ofMinutes(2)))
                .start();
        cluster.awaitLeasesOf("right", 1);
        running.open();

        eventually(() -> assertThat(cluster.outcomes("soon")).containsExactly(Outcome.SUCCEEDED));
        eventually(() -> assertThat(cluster.outcomes("long")).containsExactly(Outcome.SUCCEEDED));
        assertThat(cluster.started("soon").get(0).at()).isAfterOrEqualTo(now.plusSeconds(2));
        assertThat(cluster.started("later")).isEmpty();
    }
}
