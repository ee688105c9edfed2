package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.JobBuilder;
import dev.rubidium.ResumePolicy;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Work whose data is twice what one transaction may hold. */
class LargeDataTest {
    private static final int COUNT = 40;
    private static final String TEXT = "x".repeat(200_000);
    private static final long ONE = TEXT.length() + 2000L;
    private static final long BOUND = Payloads.BATCH_WEIGHT + 2 * ONE;
    private static final JobKey HEAVY = jobKey("heavy");

    /** What holds the data. */
    enum Holder {
        TRIGGERS,
        JOBS
    }

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    private final Meter meter = new Meter();
    private final TestNode node =
            cluster.node(settings("a").withWorkers(COUNT), meter.around(JdbcStore.url(cluster.database.url())));

    @AfterEach
    void checkBound() {
        assertThat(meter.mostData()).as("the data in hand at once").isLessThan(BOUND);
        assertThat(node.errors).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void behindALimitOnlyTheDataOfTheRunsThatStartIsRead(Holder holder) {
        cluster.client.setLimit("two", 2);
        Latch running = cluster.hold("heavy", "a");
        fill(holder, job -> job.limitedBy("two"), trigger -> trigger);
        node.start();

        eventually(() -> assertThat(cluster.started("heavy")).hasSize(2));
        cluster.runOther();
        assertThat(meter.dataFetched()).isLessThanOrEqualTo(2 * ONE);

        running.open();
        cluster.awaitDrained();
        assertThat(cluster.started("heavy")).hasSize(COUNT);
        assertThat(meter.dataFetched()).isLessThanOrEqualTo(COUNT * ONE);
    }

    @ParameterizedTest
    @CsvSource({
        "TRIGGERS, FIRE_NOW, SUCCEEDED",
        "TRIGGERS, RESCHEDULE_NEXT_WITH_REMAINING_COUNT, MISSED",
        "JOBS, RESCHEDULE_NEXT_WITH_REMAINING_COUNT, MISSED"
    })
    void lateWorkIsRunOrMissedInBoundedSteps(Holder holder, SimpleMisfirePolicy policy, Outcome outcome) {
        fill(
                holder,
                job -> job,
                trigger ->
                        trigger.withSchedule(Schedules.once().onMisfire(policy)).withMisfireThreshold(ofMillis(100)));
        cluster.awaitStoreTime(cluster.client.now().plusMillis(100));
        node.start();

        cluster.awaitDrained();
        assertThat(cluster.count(outcome)).isEqualTo(COUNT);
    }

    @Test
    void pausingResumingAndDeletingReadNoData() {
        fill(Holder.TRIGGERS, job -> job, trigger -> trigger);

        node.scheduler.pauseAll();
        node.scheduler.pauseJob(HEAVY);
        node.start();
        node.scheduler.resumeJob(HEAVY);
        node.scheduler.pauseJob(HEAVY);
        node.scheduler.health();
        node.scheduler.deleteJob(HEAVY);
        node.scheduler.resumeAll();

        cluster.runOther();
        assertThat(cluster.started("heavy")).isEmpty();
        assertThat(meter.dataFetched()).isZero();
    }

    @Test
    void workThatAPauseHoldsIsSetAsideAndReleasedInBoundedSteps() {
        Latch running = cluster.hold("heavy", "a");
        fill(Holder.TRIGGERS, job -> job, trigger -> trigger);
        for (int i = 0; i < COUNT; i++) {
            cluster.client.scheduleJob(
                    newTrigger().forJob(HEAVY).usingJobData("text", TEXT).build());
        }
        node.scheduler.pauseJob(HEAVY);
        node.start();
        cluster.runOther();

        node.scheduler.resumeJob(HEAVY);

        eventually(() -> assertThat(cluster.started("heavy")).hasSize(COUNT));
        assertThat(meter.mostRowsWritten() * TEXT.length()).isLessThanOrEqualTo(Payloads.CHANGED_WEIGHT);
        running.open();
    }

    @Test
    void resumingFromNowRecordsTheMissesInBoundedSteps() {
        fill(Holder.TRIGGERS, job -> job, trigger -> trigger);
        node.scheduler.pauseAll();

        node.scheduler.resumeAll(ResumePolicy.FROM_NOW);

        assertThat(cluster.count(Outcome.MISSED)).isEqualTo(COUNT);
    }

    @ParameterizedTest
    @EnumSource
    void runsThatFailTogetherAreRetriedAndRecordedInBoundedSteps(Holder holder) {
        Latch running = cluster.latch();
        cluster.script("heavy", context -> {
            running.pass();
            throw new IllegalStateException(
                    "size " + context.mergedData().getString("text").length());
        });
        fill(holder, job -> job.withRetries(RetryPolicy.fixed(2, ofMillis(1))), trigger -> trigger);
        node.start();
        eventually(() -> assertThat(cluster.started("heavy")).hasSize(COUNT));

        running.open();

        cluster.awaitDrained();
        assertThat(cluster.count(Outcome.FAILED)).isEqualTo(2 * COUNT);
        assertThat(cluster.client
                        .history(HistoryQuery.all().limit(1))
                        .items()
                        .get(0)
                        .detail())
                .contains("size " + TEXT.length());
    }

    @ParameterizedTest
    @EnumSource
    void theRunsOfADeadNodeAreRecoveredInBoundedSteps(Holder holder) {
        cluster.hold("heavy", "doomed");
        fill(holder, JobBuilder::requestRecovery, trigger -> trigger);
        TestNode doomed = cluster.node(settings("doomed").withWorkers(COUNT).withLease(TestCluster.SHORT_LEASE))
                .start();
        eventually(() -> assertThat(cluster.started("heavy")).hasSize(COUNT));

        doomed.die();
        node.start();

        cluster.awaitDrained();
        assertThat(cluster.count(Outcome.LOST)).isEqualTo(COUNT);
        assertThat(cluster.count(Outcome.SUCCEEDED)).isEqualTo(COUNT);
    }

    @ParameterizedTest
    @EnumSource
    void deletingAJobRecordsItsWaitingRunsInBoundedSteps(Holder holder) {
        JobDataMap data = new JobDataMap().put("text", TEXT);
        cluster.client.scheduleJob(
                job("heavy")
                        .usingJobData(holder == Holder.JOBS ? data : JobDataMap.empty())
                        .build(),
                newTrigger().build());
        for (int i = 0; i < COUNT; i++) {
            cluster.client.triggerJob(HEAVY, holder == Holder.JOBS ? JobDataMap.empty() : data);
        }

        node.scheduler.deleteJob(HEAVY);

        assertThat(cluster.count(Outcome.CANCELLED)).isEqualTo(COUNT);
    }

    @Test
    void unschedulingManyRetriesRecordsThemAPartAtATime() {
        cluster.script("heavy", context -> {
            throw new IllegalStateException("first attempt");
        });
        fill(Holder.TRIGGERS, job -> job.withRetries(RetryPolicy.fixed(2, ofHours(1))), trigger -> trigger);
        node.start();
        eventually(() -> assertThat(cluster.owed(OwedRun.State.WAITING)).hasSize(COUNT));

        node.scheduler.unscheduleJobs(cluster.started().stream()
                .map(run -> run.occurrence().trigger())
                .toList());

        assertThat(cluster.count(Outcome.CANCELLED)).isEqualTo(COUNT);
        assertThat(cluster.client
                        .history(HistoryQuery.all().limit(1))
                        .items()
                        .get(0)
                        .weight())
                .isGreaterThan(TEXT.length());
    }

    @Test
    void aBackfillIsWrittenInBoundedSteps() {
        Instant now = cluster.client.now();
        Trigger hourly = newTrigger()
                .withSchedule(Schedules.cron("0 0 * * * ?"))
                .usingJobData("text", TEXT)
                .build();
        cluster.client.scheduleJob(job("heavy").build(), hourly);

        assertThat(node.scheduler.backfill(hourly.key(), now.minus(ofHours(COUNT)), now))
                .isEqualTo(COUNT);
    }

    private void fill(
            Holder holder, UnaryOperator<JobBuilder> jobOptions, UnaryOperator<TriggerBuilder> triggerOptions) {
        Map<JobDetail, List<Trigger>> jobs = new HashMap<>();
        JobDetail shared = jobOptions.apply(job("heavy")).build();
        for (int i = 0; i < COUNT; i++) {
            TriggerBuilder trigger = triggerOptions.apply(newTrigger());
            if (holder == Holder.TRIGGERS) {
                jobs.computeIfAbsent(shared, job -> new ArrayList<>())
                        .add(trigger.usingJobData("text", TEXT).build());
            } else {
                JobBuilder own =
                        job("heavy").withIdentity("heavy", "group-" + i).usingJobData("text", TEXT);
                jobs.put(jobOptions.apply(own).build(), List.of(trigger.build()));
            }
        }
        cluster.client.scheduleJobs(jobs, false);
    }
}
