package dev.rubidium.contract;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.every;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.StoreException;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.Health;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Listings, previews and health. */
abstract class InspectionContract extends SchedulerFixture {
    @Test
    void jobsAndTriggersAreListedInPages() {
        Stream.of("c", "a", "b")
                .forEach(name -> schedule(job().withIdentity(name, "g"), at(1).withIdentity(name, "h")));
        schedule(job(), at(1));
        JobQuery jobs = JobQuery.all().inGroups(groupEquals("g")).limit(2);

        Page<JobInfo> first = scheduler.jobs(jobs);
        Page<JobInfo> last = scheduler.jobs(jobs.after(jobKey("a", "g")));

        assertThat(first.items()).extracting(job -> job.key().name()).containsExactly("a", "b");
        assertThat(last.items()).extracting(job -> job.key().name()).containsExactly("b", "c");
        assertThat(List.of(first.hasMore(), last.hasMore())).containsExactly(true, false);
        assertThat(scheduler.triggers(TriggerQuery.all().limit(3)).hasMore()).isTrue();
        assertThat(scheduler.triggers(TriggerQuery.all().ofJob(JOB)).items()).containsExactly(info("t"));
        assertThat(scheduler.getJobGroupNames()).containsExactly("DEFAULT", "g");
        assertThat(scheduler.getTriggerGroupNames()).containsExactly("DEFAULT", "h");
    }

    @Test
    void aTriggerShowsItsProgress() {
        Trigger trigger = trigger(every(ofSeconds(10))).forJob(JOB).build();
        scheduler.scheduleJob(job().build(), trigger);

        advanceTo(15);

        assertThat(scheduler.now()).isEqualTo(second(15));
        assertThat(info("t"))
                .isEqualTo(new TriggerInfo(
                        trigger,
                        TriggerState.WAITING,
                        Optional.empty(),
                        ZoneOffset.UTC,
                        Optional.of(second(20)),
                        Optional.of(second(10)),
                        2,
                        false,
                        Optional.empty(),
                        List.of()));
        assertThat(scheduler.getTriggerState(triggerKey("ghost"))).isEmpty();
    }

    @Test
    void upcomingTriggersComeByTimeWithoutThePausedOnes() {
        schedule(job(), at("c", -5), at("b", 2), at("a", 3), at("paused", 1));
        scheduler.pauseTrigger(triggerKey("paused"));

        assertThat(scheduler.upcoming(2))
                .extracting(trigger -> trigger.key().name())
                .containsExactly("c", "b");
    }

    @Test
    void aPreviewGivesTheTimesThatWillFire() {
        scheduler.addCalendar("off", Calendar.weekly(DayOfWeek.TUESDAY), false);
        TriggerBuilder trigger =
                trigger(cron("0 0 1 * * ?")).modifiedByCalendar("off").endAt(second(4 * DAY));

        List<Instant> beforehand = scheduler.preview(trigger.build(), 9);
        assertThat(storedTriggers()).isEmpty();
        schedule(job(), trigger);
        advanceTo(DAY);
        assertThat(scheduler.preview(TRIGGER, 1)).isEqualTo(beforehand.subList(1, 2));
        advanceTo(5 * DAY);

        assertThat(seconds(beforehand.stream())).hasSize(3).isEqualTo(starts());
        assertThatExceptionOfType(NotFoundException.class).isThrownBy(() -> scheduler.preview(TRIGGER, 1));
    }

    @Test
    void requestsForTooMuchOrNothingAreRefused() {
        Trigger endless = trigger(every(ofSeconds(1))).build();

        assertThat(scheduler.preview(endless, Page.MAX_SIZE)).hasSize(Page.MAX_SIZE);
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.preview(endless, Page.MAX_SIZE + 1));
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.upcoming(0));
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.setLimit("tenant", -1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scheduler.addCalendar("x".repeat(201), Calendar.weekends(), false));
    }

    @Test
    void aLookUpByANameThatCouldNeverBeStoredFindsNothing() {
        assertThat(scheduler.getCalendar("x".repeat(5000))).isEmpty();
        assertThat(scheduler
                        .jobs(JobQuery.all().nameStartsWith("x".repeat(5000)))
                        .items())
                .isEmpty();
    }

    @Test
    void aWorkingSchedulerIsUp() {
        schedule(job(takes(10)), at(0));

        advanceTo(1);

        assertThat(scheduler.health())
                .isEqualTo(new Health(true, true, 1, Duration.ZERO, Set.of(), 1, 1, 0, List.of()));
    }

    @Test
    void healthSeesAStall() {
        schedule(job(), at(1));
        scheduler.standby();

        advanceTo(100);

        Health health = scheduler.health();
        assertThat(health.status()).isEqualTo(Health.Status.DEGRADED);
        assertThat(health.oldestOverdue()).isEqualTo(ofSeconds(99));
        assertThat(String.join("\n", health.problems())).contains("No node is running", "DEFAULT.t");
    }

    @Test
    void aJobTypeThatNoLiveNodeKnowsIsReportedOnce() {
        restart(ATTENTIVE);
        schedule(newJob("com.acme.New"), at(1));

        advanceTo(75);

        assertThat(scheduler.health().unknownJobTypes()).containsExactly("com.acme.New");
        assertThat(takeErrors()).singleElement().asString().contains("com.acme.New");
    }

    @Test
    void healthAnswersWhenTheStoreDoesNot() {
        scheduler.close();
        scheduler = node("client", ATTENTIVE);
        FaultyStore faults = new FaultyStore();
        Scheduler cutOff = node("b", ATTENTIVE, faults::around);
        cutOff.start();
        faults.failWith(new StoreException("connection refused", null));

        advanceTo(16);
        Health health = cutOff.health();
        assertThat(List.of(health.storeReachable(), health.leaseHeld())).containsOnly(false);
        assertThat(health.problems().get(0)).contains("connection refused");
        assertThat(scheduler.health().problems()).anyMatch(problem -> problem.startsWith("Node b has been silent"));
        assertThat(takeErrors()).isNotEmpty().allMatch(error -> error.contains("connection refused"));
    }
}
