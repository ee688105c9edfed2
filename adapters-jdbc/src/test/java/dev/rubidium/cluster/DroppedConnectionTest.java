package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DroppedConnectionTest {
    @AutoClose
    private final TestCluster cluster = new TestCluster();

    /** It hardly polls or checks in, so that its traffic is that of the jobs. */
    private final TestNode node = cluster.node(
            TestCluster.settings("a").withLease(Duration.ofMinutes(5)).withPollInterval(Duration.ofMinutes(1)));

    @Test
    void losingTheReplyToEachPacketInTurnDoublesAndLosesNothing() {
        dropAtEachStep(node.network::cutAfterPacket);
    }

    @Test
    void losingEachStatementInTurnDoublesAndLosesNothing() {
        AtomicInteger untilCut = new AtomicInteger();
        AtomicReference<CompletableFuture<Void>> cut = new AtomicReference<>();
        node.network.onStatement(sql -> {
            if (untilCut.decrementAndGet() == 0) {
                node.network.cut();
                cut.get().complete(null);
            }
        });
        dropAtEachStep(nth -> {
            cut.set(new CompletableFuture<>());
            untilCut.set(nth);
            return cut.get();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO rb_first_claims", "UPDATE.*rb_runs", "INSERT INTO rb_run_history"})
    void aCommitThatSucceedsUnheardIsFoundOut(String statement) {
        addJobs();
        CompletableFuture<Void> dropped =
                node.network.dropNextCommitReply(Pattern.compile(statement).asPredicate());
        runChain(1);
        assertThat(dropped).isDone();
    }

    @Test
    void aCommandWhoseCommitGetsNoAnswerSaysThatItsOutcomeIsUnknown() {
        JobDetail job = job("report").storeDurably().build();
        CompletableFuture<Void> dropped = node.network.dropNextCommitReply(sql -> sql.contains("INSERT INTO rb_jobs"));

        assertThatThrownBy(() -> node.scheduler.addJob(job, false)).isInstanceOf(OutcomeUnknownException.class);

        assertThat(dropped).isDone();
        assertThat(node.scheduler.checkExists(job.key())).isTrue();
    }

    private void dropAtEachStep(Function<Integer, CompletableFuture<Void>> arm) {
        addJobs();
        runChain(1);
        int step = 0;
        CompletableFuture<Void> dropped;
        do {
            dropped = arm.apply(++step);
            runChain(step + 1);
        } while (dropped.isDone() && step < 200);
        assertThat(step).as("the steps of two acquisitions and two completions").isBetween(20, 199);
    }

    private void addJobs() {
        cluster.client.addJob(job("follower").storeDurably().requestRecovery().build(), false);
        cluster.client.addJob(
                job("leader")
                        .storeDurably()
                        .concurrent(false)
                        .onSuccessRun(JobKey.jobKey("follower"))
                        .build(),
                false);
    }

    private void runChain(int round) {
        cluster.client.scheduleJob(newTrigger().forJob(JobKey.jobKey("leader")).build());
        node.start();
        cluster.awaitDrained();
        node.scheduler.standby();
        for (String job : List.of("leader", "follower")) {
            assertThat(cluster.started(job)).hasSize(round);
            assertThat(cluster.outcomes(job)).hasSize(round).containsOnly(Outcome.SUCCEEDED);
        }
    }
}
