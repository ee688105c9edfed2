package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.schedule.Schedules.every;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.JobBuilder;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CrashTest {
    @AutoClose
    private final TestCluster cluster = new TestCluster();

    private final TestNode doomed = cluster.node("doomed", TestCluster.SHORT_LEASE);

    @Test
    void theRecoveryRunOfANonConcurrentJobDoesNotOverlapItsRegularRun() {
        dieInFirstOfTwoRuns(job("report").concurrent(false).requestRecovery());
        Latch running = cluster.hold("report", "b");
        cluster.node("b").start();

        running.awaitReached();
        assertThat(cluster.outcomes("report")).containsExactly(Outcome.LOST);
        eventually(() -> assertThat(cluster.owed(OwedRun.State.BLOCKED).size()
                        + cluster.client
                                .triggers(TriggerQuery.all().inState(TriggerState.BLOCKED))
                                .items()
                                .size())
                .isOne());
        assertThat(cluster.client.runningJobs()).hasSize(1);
        running.open();

        cluster.awaitDrained();
        List<TestCluster.Started> runs = cluster.started();
        assertThat(runs)
                .hasSize(3)
                .map(TestCluster.Started::occurrence)
                .containsOnlyOnce(runs.get(0).occurrence().recovered());
    }

    @Test
    void aCutOffOrdinaryRunIsReportedAndItsScheduleResumesAfterOneLease() {
        dieInFirstOfTwoRuns(job("report").concurrent(false));
        Instant expiry = cluster.member("doomed").expiresAt();
        cluster.node("b").start();

        cluster.awaitDrained();
        assertThat(cluster.outcomes("report")).containsExactly(Outcome.SUCCEEDED, Outcome.LOST);
        List<TestCluster.Started> runs = cluster.started();
        assertThat(runs).extracting(run -> run.occurrence().id()).hasSize(2).doesNotHaveDuplicates();
        assertThat(runs.get(1).at()).isAfter(expiry);
        assertThat(cluster.client.nodes()).extracting(Member::name).containsExactly("b");
    }

    @Test
    void threeNodesThatRaceToRecoverOneRunItsJobOnceThoughACommitsReplyIsLost() {
        Latch running = cluster.hold("report", "doomed");
        cluster.runNow(job("report").requestRecovery());
        doomed.start();
        running.awaitReached();
        List<CompletableFuture<Void>> traps = Stream.of("a", "b", "c")
                .map(name -> cluster.node(name)
                        .start()
                        .network
                        .dropNextCommitReply(sql -> sql.lines().anyMatch(line -> line.matches("DELETE.*rb_members.*"))))
                .toList();
        doomed.die();

        cluster.awaitDrained();
        assertThat(traps).filteredOn(CompletableFuture::isDone).hasSize(1);
        assertThat(cluster.outcomes("report")).containsExactly(Outcome.SUCCEEDED, Outcome.LOST);
        assertThat(cluster.started()).hasSize(2);
    }

    private void dieInFirstOfTwoRuns(JobBuilder job) {
        Latch running = cluster.hold("report", "doomed");
        doomed.start();
        cluster.client.scheduleJob(
                job.build(),
                newTrigger()
                        .withSchedule(every(Duration.ofSeconds(1)).withRepeatCount(1))
                        .build());
        running.awaitReached();
        doomed.die();
    }
}
