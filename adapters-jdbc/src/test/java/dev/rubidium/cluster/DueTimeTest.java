package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.cluster.Waits.inBackground;
import static dev.rubidium.cluster.Waits.resultOf;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens in the moments around a due time. */
class DueTimeTest {
    private static final JobKey REPORT = jobKey("report");

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    @Test
    void aCallThatWaitedForALockMakesNothingFireEarly() throws SQLException {
        Duration delay = ofMillis(700);
        cluster.client.addJob(job("report").storeDurably().build(), false);
        // It hardly polls or checks in, so that nothing would put a wrong idea of the time right.
        TestNode node = cluster.node(settings("a").withLease(ofMinutes(5)).withPollInterval(ofMinutes(1)))
                .start();
        Latch running = cluster.latch();
        for (String job : List.of("retried", "delayed")) {
            cluster.script(job, context -> {
                running.pass();
                if (job.equals("retried")) {
                    throw new IllegalStateException("every attempt fails");
                }
            });
        }
        node.scheduler.scheduleJob(
                job("retried").withRetries(RetryPolicy.fixed(2, delay)).build(),
                newTrigger().build());
        node.scheduler.scheduleJob(
                job("delayed").build(),
                newTrigger().withSchedule(Schedules.fixedDelay(delay)).build());
        eventually(() -> assertThat(cluster.started()).hasSize(2));

        CompletableFuture<Instant> first;
        try (Connection caller = cluster.database.connect()) {
            caller.setAutoCommit(false);
            cluster.client
                    .within(caller)
                    .addJob(job("report").storeDurably().concurrent(false).build(), true);
            first = inBackground(() -> node.scheduler.scheduleJob(newTrigger()
                    .forJob(REPORT)
                    .startAt(Instant.parse("2100-01-01T00:00:00Z"))
                    .build()));
            cluster.awaitStoreTime(cluster.client.now().plus(delay.multipliedBy(2)));
            assertThat(first).isNotDone();
            caller.commit();
        }
        resultOf(first);
        Instant released = cluster.client.now();
        running.open();

        for (String job : List.of("retried", "delayed")) {
            eventually(() -> assertThat(cluster.started(job)).hasSizeGreaterThan(1));
            // The store's times are whole milliseconds, and the node's estimate may be a round trip behind them.
            assertThat(cluster.started(job).get(1).at())
                    .as(job)
                    .isAfter(released.plus(delay).minusMillis(50));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunThatIsDueAfterAReplacementHasReturnedGetsTheNewData(boolean onTheSameNode) {
        Map<Instant, Long> versions = new ConcurrentHashMap<>();
        cluster.script(
                "report",
                context -> versions.put(
                        context.occurrence().plannedTime(), context.mergedData().getLong("version")));
        cluster.client.scheduleJob(
                version(0), newTrigger().withSchedule(every(ofMillis(5))).build());
        TestNode a = cluster.node("a").start();
        cluster.node("b").start();
        Scheduler writer = onTheSameNode ? a.scheduler : cluster.client;

        TreeMap<Instant, Long> returned = new TreeMap<>(Map.of(Instant.MIN, 0L));
        for (long version = 1; version <= 20; version++) {
            writer.addJob(version(version), true);
            returned.put(Instant.now(), version);
            long expected = version;
            eventually(() -> assertThat(versions).containsValue(expected));
        }

        assertThat(versions)
                .allSatisfy((due, version) -> assertThat(version)
                        .as("the data of the run at %s", due)
                        .isGreaterThanOrEqualTo(returned.floorEntry(due).getValue()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunThatEndedBeforeTheNextTimeCostsNoSkipWhileItsEndIsBeingStored(boolean onAnotherNode) {
        ManualClock clock = new ManualClock(Instant.parse("2100-01-01T00:00:00Z"));
        JobStoreFactory stores = JdbcStore.url(cluster.database.url()).withTime(clock);
        TestNode a = cluster.node(settings("a"), stores);
        Latch storing = cluster.latch();
        // The end stops before it locks the trigger, so the next time finds the run still claimed.
        a.store.stallAfter(
                "lockMember", time -> Thread.currentThread().getName().endsWith("store-results"), storing);
        a.scheduler.scheduleJob(
                job("report").build(),
                newTrigger()
                        .withSchedule(every(ofSeconds(1)).withRepeatCount(1))
                        .onOverlap(OverlapPolicy.SKIP)
                        .build());
        a.start();
        storing.awaitReached();
        TestNode next = a;
        if (onAnotherNode) {
            a.scheduler.standby();
            next = cluster.node(settings("b"), stores).start();
        }
        Latch deciding = cluster.latch();
        next.store.stallAfter("firstRuns", runs -> !((Map<?, ?>) runs).isEmpty(), deciding);

        // Only the run's own node knows that it has ended. The others allow it a moment.
        clock.advance(ofMillis(onAnotherNode ? 1050 : 1900));
        deciding.awaitReached();
        storing.open();
        deciding.open();
        eventually(() -> assertThat(cluster.outcomes("report")).isNotEmpty());
        clock.advance(ofMillis(50));

        cluster.awaitDrained();
        assertThat(cluster.outcomes("report")).containsExactly(Outcome.SUCCEEDED, Outcome.SUCCEEDED);
    }

    private static JobDetail version(long version) {
        return job("report").usingJobData("version", version).build();
    }
}
