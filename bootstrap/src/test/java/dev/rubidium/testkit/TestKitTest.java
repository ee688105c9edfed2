package dev.rubidium.testkit;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TestKitTest {
    private static final JobKey JOB = jobKey("job");

    private final TestKit kit = TestKit.at("2030-01-01T00:00:00Z");

    static final class Idle implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    private Scheduler started(Job body, Schedule schedule) {
        Scheduler scheduler = kit.newScheduler()
                .zone(ZoneOffset.UTC)
                .jobFactory((type, context) -> body)
                .declare(
                        newJob(Idle.class).withIdentity(JOB).build(),
                        newTrigger()
                                .withIdentity("trigger")
                                .withSchedule(schedule)
                                .build())
                .build();
        scheduler.start();
        return scheduler;
    }

    @Test
    void aYearOfDailyRunsHappensOnTheTestsThreadEachAtItsExactTime() {
        List<Instant> times = new ArrayList<>();
        Set<Thread> threads = new HashSet<>();
        started(
                context -> {
                    times.add(kit.clock().instant());
                    threads.add(Thread.currentThread());
                },
                cron("0 0 2 * * ?"));

        kit.advance(Duration.ofDays(365));

        Instant first = Instant.parse("2030-01-01T02:00:00Z");
        assertThat(times)
                .isEqualTo(IntStream.range(0, 365)
                        .mapToObj(day -> first.plus(Duration.ofDays(day)))
                        .toList());
        assertThat(threads).containsExactly(Thread.currentThread());
        assertThat(kit.runs()).hasSize(365);
        assertThat(kit.now()).isEqualTo("2031-01-01T00:00:00Z");
    }

    @Test
    void theEndOfAnAdvanceIsIncludedAndNothingRunsEarly() {
        started(context -> {}, cron("0 0 2 * * ?"));

        kit.advance(Duration.ofHours(2).minusMillis(1));
        assertThat(kit.runs()).isEmpty();
        kit.advance(Duration.ofMillis(1));
        assertThat(kit.runs()).hasSize(1);
    }

    @Test
    void skippedTimeIsDowntime() {
        started(context -> {}, cron("0 0 2 * * ?").onMisfire(CalendarMisfirePolicy.DO_NOTHING));

        kit.skip(Duration.ofDays(10));
        assertThat(kit.runs()).isEmpty();
        kit.advance(Duration.ofDays(1));

        assertThat(kit.runs()).extracting(Run::outcome).containsExactly(Outcome.MISSED, Outcome.SUCCEEDED);
        assertThat(kit.runs().get(0).missed()).isEqualTo(10);
    }

    @Test
    void aJobTakesTimeBySkippingIt() {
        started(context -> kit.skip(Duration.ofMinutes(10)), fixedDelay(Duration.ofMinutes(20)));

        kit.advance(Duration.ofMinutes(45));

        assertThat(kit.runs())
                .extracting(Run::startedAt)
                .containsExactly(Instant.parse("2030-01-01T00:00:00Z"), Instant.parse("2030-01-01T00:30:00Z"));
    }

    @Test
    void aNodeSeesWhatAnotherClientScheduled() {
        started(context -> {}, cron("0 0 2 * * ?"));
        kit.runDue();

        try (Scheduler client = kit.newScheduler().build()) {
            client.triggerJob(JOB);
        }
        kit.runDue();

        assertThat(kit.runs()).hasSize(1);
    }

    @Test
    void aRunIsListedBeforeTheClockMovesOnAndACancellationAtOnce() {
        List<Integer> seen = new ArrayList<>();
        Scheduler scheduler = started(context -> seen.add(kit.runs().size()), cron("0 0 2 * * ?"));

        kit.advance(Duration.ofDays(3));
        scheduler.cancelRun(scheduler.triggerJob(JOB).id());

        assertThat(seen).containsExactly(0, 1, 2);
        assertThat(kit.runs())
                .extracting(Run::outcome)
                .containsExactly(Outcome.SUCCEEDED, Outcome.SUCCEEDED, Outcome.SUCCEEDED, Outcome.CANCELLED);
    }

    @Test
    void timeCannotGoBackOrBeAdvancedByAJob() {
        started(context -> kit.advance(Duration.ofSeconds(1)), Schedules.once());
        kit.runDue();

        assertThat(kit.runs().get(0).detail()).contains("To take time, call skip");
        assertThatIllegalArgumentException().isThrownBy(() -> kit.advance(Duration.ofSeconds(-1)));
    }
}
