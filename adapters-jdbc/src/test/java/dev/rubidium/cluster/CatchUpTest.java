package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.JobBuilder;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run of the job "old" ends only when the test says so, which makes lateness a count of runs. */
class CatchUpTest {
    private static final int OCCURRENCES = 1500;
    private static final int WORKERS = 2;

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    private final Semaphore ends = new Semaphore(0);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLiveRunTakesTheFirstPlaceThatABackfillGivesUp(boolean underOneLimit) {
        cluster.client.setLimit("shared", WORKERS);
        UnaryOperator<JobBuilder> options = job -> underOneLimit ? job.limitedBy("shared") : job;
        Trigger hourly = newTrigger()
                .withSchedule(Schedules.cron("0 0 * * * ?"))
                .startAt(Instant.parse("2100-01-01T00:00:00Z"))
                .build();
        cluster.client.scheduleJob(options.apply(job("old")).build(), hourly);
        Instant now = cluster.client.now();
        assertThat(cluster.client.backfill(hourly.key(), now.minus(ofHours(OCCURRENCES)), now))
                .isEqualTo(OCCURRENCES);

        overtake(options.apply(job("live")), underOneLimit);
    }

    @Test
    void aLiveRunTakesTheFirstWorkerThatMisfiredWorkGivesUp() {
        cluster.client.scheduleJobs(
                Map.of(
                        job("old").build(),
                        Stream.generate(() -> newTrigger().build())
                                .limit(OCCURRENCES)
                                .toList()),
                false);
        cluster.awaitStoreTime(cluster.client.now().plusSeconds(2));

        overtake(job("live"), false);
    }

    private void overtake(JobBuilder live, boolean underLimit) {
        cluster.script("old", context -> ends.acquire());
        TestNode node = cluster.node(
                        settings("a").withWorkers(underLimit ? 10 : WORKERS).withMisfireThreshold(ofSeconds(2)))
                .start();
        eventually(() -> assertThat(cluster.started("old")).hasSize(WORKERS));
        cluster.runNow(live);
        if (underLimit) {
            cluster.awaitBlockedTriggers(1);
        }

        ends.release();

        eventually(() -> assertThat(cluster.outcomes("live")).containsExactly(Outcome.SUCCEEDED));
        assertThat(cluster.started().get(WORKERS).job()).isEqualTo("live");
        node.scheduler.standby();
        ends.release(OCCURRENCES);
    }
}
