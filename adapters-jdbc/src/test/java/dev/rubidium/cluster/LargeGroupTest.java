package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.inBackground;
import static dev.rubidium.cluster.Waits.resultOf;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.ResumePolicy;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.context.Pages;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands on a group of several pages, none of which may hold all of it at once. */
class LargeGroupTest {
    private static final int COUNT = 3 * Pages.SIZE + 100;

    /** A page, and the few rows by which a command tells that there is more. */
    private static final int STEP = Pages.SIZE + 10;

    private static final GroupMatcher GROUP = groupEquals("large");
    private static final JobKey MEMBER = jobKey("member");

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    private final Meter meter = new Meter();
    private final TestNode node = cluster.node(settings("a"), meter.around(JdbcStore.url(cluster.database.url())));

    @Test
    void aPauseTouchesNoTriggerAndHoldsAtOnce() {
        fill(newTrigger());

        node.scheduler.pauseTriggers(GROUP);

        assertThat(meter.mostRowsWritten()).isZero();
        assertThat(meter.mostRowsAtOnce()).isLessThan(10);
        cluster.node("b").start();
        cluster.runOther();
        assertThat(cluster.started("member")).isEmpty();
    }

    @Test
    void aResumeReleasesInStepsWhatCameDueDuringThePause() {
        fill(newTrigger());
        node.scheduler.pauseTriggers(GROUP);
        TestNode b = cluster.node(settings("b").withWorkers(200)).start();
        // It is due last, so the group has been set aside when it runs, or is about to be.
        cluster.runOther();

        node.scheduler.resumeTriggers(GROUP);

        assertWentInSteps();
        cluster.awaitDrained();
        assertThat(cluster.started("member")).hasSize(COUNT);
        assertThat(b.errors).isEmpty();
    }

    @Test
    void aResumeFromNowSkipsInSteps() {
        fill(newTrigger());
        node.scheduler.pauseTriggers(GROUP);

        node.scheduler.resumeTriggers(GROUP, ResumePolicy.FROM_NOW);

        assertWentInSteps();
        assertThat(cluster.count(Outcome.MISSED)).isEqualTo(COUNT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeletionHoldsFromItsFirstStep(boolean everything) {
        fill(newTrigger());
        Latch midway = cluster.latch();
        node.store.stallAfter("lockTriggers", locked -> true, midway);
        CompletableFuture<Boolean> deletion = inBackground(() -> delete(everything));
        midway.awaitReached();

        cluster.node("b").start();
        if (everything) {
            assertThat(cluster.client.pausesOn(MEMBER)).isNotEmpty();
        } else {
            cluster.runOther();
        }
        midway.open();

        assertThat(resultOf(deletion)).isTrue();
        assertWentInSteps();
        cluster.awaitDrained();
        assertThat(cluster.client.checkExists(MEMBER)).isFalse();
        assertThat(cluster.started("member")).isEmpty();
        cluster.runOther();
    }

    @Test
    void clearDeletesManyJobsInSteps() {
        cluster.client.scheduleJobs(
                IntStream.range(0, COUNT)
                        .boxed()
                        .collect(Collectors.toMap(
                                n -> job("job-" + n).storeDurably().build(), n -> List.<Trigger>of())),
                false);

        node.scheduler.clear();

        assertWentInSteps();
        assertThat(cluster.client.getJobGroupNames()).isEmpty();
    }

    @Test
    void aCalendarChangeMovesEveryTriggerAPageAtATimeWhileOtherJobsFire() {
        Instant noon = Instant.parse("2100-01-01T12:00:00Z");
        cluster.client.addCalendar("closed", Calendar.cron("30 * * * * ?"), false);
        fill(newTrigger().startAt(noon).withSchedule(every(ofSeconds(10))).modifiedByCalendar("closed"));
        cluster.node("b").start();
        Latch midway = cluster.latch();
        node.store.stallAfter("lockTriggers", locked -> true, midway);

        CompletableFuture<Boolean> change = inBackground(() -> {
            node.scheduler.addCalendar("closed", Calendar.cron("0 * * * * ?"), true);
            return true;
        });
        midway.awaitReached();
        cluster.runOther();
        midway.open();

        resultOf(change);
        assertThat(meter.mostRowsAtOnce()).isLessThan(STEP);
        assertThat(cluster.client
                        .triggers(TriggerQuery.all().limit(Page.MAX_SIZE))
                        .items())
                .extracting(trigger -> trigger.nextFireTime().orElseThrow())
                .hasSize(COUNT)
                .containsOnly(noon.plusSeconds(10));
    }

    private boolean delete(boolean everything) {
        if (everything) {
            node.scheduler.clear();
        }
        return everything || node.scheduler.deleteJob(MEMBER);
    }

    private void assertWentInSteps() {
        assertThat(meter.mostRowsAtOnce()).isLessThan(STEP);
        assertThat(meter.mostRowsWritten()).isLessThan(STEP);
    }

    private void fill(TriggerBuilder trigger) {
        List<Trigger> triggers = IntStream.range(0, COUNT)
                .mapToObj(n -> trigger.withIdentity("t" + n, "large").build())
                .toList();
        cluster.client.scheduleJobs(Map.of(job("member").storeDurably().build(), triggers), false);
    }
}
