package dev.rubidium.cluster;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Job;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.key.JobKey;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FreezeTest {
    @AutoClose
    private final TestCluster cluster = new TestCluster();

    private final TestNode frozen = cluster.node("frozen", TestCluster.SHORT_LEASE);
    private final Latch thaw = cluster.latch();

    @Test
    void aNodeThatWakesAfterItsLeaseInterruptsItsJobsAndRejoins() {
        CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
        Latch running = cluster.latch();
        cluster.script("report", context -> {
            try {
                running.pass();
            } catch (InterruptedException e) {
                interrupted.complete(context.isCancelled());
            }
        });
        cluster.runNow(job("report"));
        frozen.start();
        running.awaitReached();
        long before = cluster.member("frozen").id();
        frozen.store.freeze(thaw);
        TestNode b = cluster.node("b").start();
        cluster.awaitDrained();
        b.scheduler.close();

        thaw.open();

        assertThat(Waits.resultOf(interrupted)).isTrue();
        cluster.runNow(job("later"));
        cluster.awaitDrained();
        assertThat(cluster.member("frozen").id()).isNotEqualTo(before);
        assertThat(cluster.outcomes("later")).containsExactly(Outcome.SUCCEEDED);
        assertThat(cluster.outcomes("report")).containsExactly(Outcome.LOST);
    }

    @Test
    void aResultThatWasOnItsWayWhenTheNodeFrozeIsRejected() {
        Latch running = cluster.latch();
        cluster.script("report", context -> {
            context.jobData().put("writer", context.nodeName());
            if (!context.isRecovering()) {
                running.pass();
            }
        });
        cluster.runNow(job("report").requestRecovery().persistData(true).storeDurably());
        frozen.start();
        running.awaitReached();
        frozen.store.freeze(thaw);
        running.open();
        cluster.node("b").start();
        cluster.awaitDrained();

        thaw.open();
        eventually(() -> assertThat(frozen.errors).anyMatch(error -> error.contains("others have recovered it")));
        frozen.scheduler.close();

        assertThat(cluster.history("report"))
                .extracting(run -> run.node() + " " + run.outcome())
                .containsExactly("b SUCCEEDED", "frozen LOST");
        assertThat(cluster.client
                        .getJobDetail(JobKey.jobKey("report"))
                        .orElseThrow()
                        .data()
                        .getString("writer"))
                .isEqualTo("b");
    }

    @Test
    void anAcquisitionThatWasAboutToBeginWhenTheNodeFrozeTakesNothing() {
        frozen.types.register("rare", Job.class);
        cluster.runNow(newJob("rare").withIdentity("once"));
        Latch aboutToAcquire = cluster.latch();
        frozen.store.stallAfter("read", seen -> seen instanceof RowReader.NextDue, aboutToAcquire);
        frozen.start();
        aboutToAcquire.awaitReached();
        frozen.store.freeze(thaw);
        cluster.node("b").start();
        eventually(() ->
                assertThat(cluster.client.nodes()).extracting(Member::name).containsExactly("b"));

        thaw.open();
        eventually(() -> cluster.member("frozen"));
        aboutToAcquire.open();

        cluster.awaitDrained();
        assertThat(cluster.history("once"))
                .extracting(run -> run.id().firing().node())
                .containsExactly(cluster.member("frozen").id());
        assertThat(cluster.started()).hasSize(1);
    }

    @Test
    void aNodeFrozenInsideATransactionStopsNobodyAndLosesItsLocks() {
        cluster.runNow(job("locked").concurrent(false));
        frozen.store.freezeHoldingDueTriggers(thaw);
        frozen.start();
        thaw.awaitReached();

        cluster.node("b").start();
        cluster.runNow(job("free"));

        cluster.awaitDrained();
        eventually(() ->
                assertThat(cluster.client.nodes()).extracting(Member::name).containsExactly("b"));
        thaw.open();
        eventually(() -> cluster.member("frozen"));
        frozen.scheduler.close();
        assertThat(cluster.started())
                .extracting(run -> run.job() + " on " + run.node())
                .containsExactlyInAnyOrder("free on b", "locked on b");
        assertThat(cluster.client.runningJobs()).isEmpty();
    }
}
