package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Version1Definitions.CALENDARS;
import static dev.rubidium.adapters.jdbc.Version1Definitions.FULL_JOB;
import static dev.rubidium.adapters.jdbc.Version1Definitions.PLAIN_JOB;
import static dev.rubidium.adapters.jdbc.Version1Definitions.TRIGGERS;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.Firing.Status;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.RunningJob;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A database of schema version 1, with every kind of row, which every later release must open. Its nodes were killed
 * at {@link #WRITTEN}. If this fails, mend the code or write a migration: the fixture stands for users' data.
 */
class Version1Test {
    private static final Instant WRITTEN = START.plusSeconds(130);
    private static final long UNUSED_SEED = 1000;

    @OnEveryDatabase
    void everyKindOfRowIsReadBack(Product product) throws Exception {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = open(box, product);

            assertDefinitions(node);
            assertTriggers(node);
            assertOwedRuns(node);
            assertHistory(node);
            assertCluster(node);
            assertThat(node.pausedGroups()).isEqualTo(new PausedGroups(false, Set.of("later"), Set.of("held")));

            Scheduler other = box.node(JdbcStore.url(box.url), SETTINGS.withName("other"));
            assertThat(other.pausedGroups()).isEqualTo(new PausedGroups(true, Set.of(), Set.of()));
            assertThat(other.triggers(TriggerQuery.all()).items())
                    .extracting(TriggerInfo::key)
                    .containsExactly(triggerKey("elsewhere"));
        }
    }

    @OnEveryDatabase
    void itsDeadNodesAreRecoveredAndItsWorkGoesOn(Product product) throws Exception {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = open(box, product);

            node.start();
            box.driver.advance(ofSeconds(40));

            assertThat(node.nodes()).extracting(Member::name).containsExactly(SETTINGS.nodeName());
            assertThat(node.runningJobs()).isEmpty();
            assertThat(history(node, HistoryQuery.all().since(WRITTEN)))
                    .filteredOn(run -> run.node().equals("second"))
                    .hasSize(7);
            assertThat(history(node, HistoryQuery.all().ofJob(jobKey("recoverable"))))
                    .filteredOn(run -> run.occurrence().id().equals("38ddaa6c6880dadc-1b8f9acc660"))
                    .extracting(Run::outcome)
                    .containsExactly(Outcome.SUCCEEDED, Outcome.LOST);
            assertThat(box.fired).containsExactlyInAnyOrder("recoverable", "behind-its-job", "reserved-waiting");

            box.fired.clear();
            node.setLimit("closed", 1);
            node.resetTriggerFromErrorState(triggerKey("error"));
            node.resumeAll();
            box.driver.advance(ofSeconds(5));
            assertThat(box.fired)
                    .containsExactlyInAnyOrder(
                            "rubidium:2a4c4ba51f75b40d-1b8f9abdc00",
                            "rubidium:2ac169b888d6294-1b8f9ac0310",
                            "backfilled",
                            "failing-once",
                            "lost",
                            "error",
                            "paused");

            box.fired.clear();
            node.standby();
            box.clock.advance(Duration.between(box.clock.now(), START.plus(ofHours(1))));
            node.start();
            box.driver.advance(ofSeconds(5));
            assertThat(box.fired).containsExactlyInAnyOrder("failing", "failing-often", "every", "cron");
        }
    }

    @OnEveryDatabase
    void aFailureInItsHistoryCanBeRetried(Product product) throws Exception {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = open(box, product);
            node.retry(history(node, HistoryQuery.all().ofJob(jobKey("timed-out")))
                    .get(0)
                    .id());

            node.start();
            box.driver.advance(ofSeconds(1));

            assertThat(box.fired).contains("timed-out");
        }
    }

    private static void assertDefinitions(Scheduler node) {
        assertThat(node.getCalendarNames()).containsExactlyInAnyOrderElementsOf(CALENDARS.keySet());
        CALENDARS.forEach((name, calendar) -> assertThat(node.getCalendar(name)).contains(calendar));
        TRIGGERS.forEach(trigger -> assertThat(node.getTrigger(trigger.key()).map(TriggerInfo::trigger))
                .contains(trigger));
        assertThat(node.limits()).isEqualTo(Map.of("mail", 5, "closed", 0));
        assertThat(node.getJobDetail(PLAIN_JOB.key())).contains(PLAIN_JOB);

        List<JobInfo> jobs = node.jobs(JobQuery.all()).items();
        assertThat(jobs).hasSize(16).allMatch(job -> job.defect().isEmpty());
        assertThat(jobs)
                .filteredOn(JobInfo::declared)
                .extracting(JobInfo::detail)
                .containsExactly(FULL_JOB);
    }

    private static void assertTriggers(Scheduler node) {
        List<TriggerInfo> triggers = node.triggers(TriggerQuery.all()).items();
        assertThat(triggers).map(Version1Test::describe).containsExactlyElementsOf("""
                backfilled PAUSED, next 2030-01-07T12:00:00Z
                behind-its-job BLOCKED, next 2030-01-07T00:01:02Z
                behind-its-run BLOCKED, next 2030-01-07T07:01:00Z, run 1 at 2030-01-07T00:01:00Z
                cancelling COMPLETE, run 1 at 2030-01-07T00:01:00Z
                deaf-to-cancel COMPLETE, run 1 at 2030-01-07T00:01:00Z
                deaf-to-timeout COMPLETE, run 1 at 2030-01-07T00:01:00Z
                declared COMPLETE, run 1 at 2030-01-07T00:00:00Z
                error ERROR, next 2030-01-07T00:00:40Z
                RETRY 2 of failing for 2030-01-07T00:00:00Z WAITING, next 2030-01-07T00:30:00Z, run 1 at 2030-01-07T00:00:00Z
                failing-often PAUSED, next 2030-01-07T01:00:00Z, run 1 at 2030-01-07T00:00:00Z
                RERUN 1 of failing-once for 2030-01-07T00:00:00Z PAUSED, next 2030-01-07T00:00:10Z, run 1 at 2030-01-07T00:00:00Z
                RECOVERY 1 of lost for 2030-01-07T00:00:00Z PAUSED, next 2030-01-07T00:00:00Z, run 1 at 2030-01-07T00:00:00Z
                missed WAITING, next 2030-01-07T12:00:00Z
                paused-blocked PAUSED_BLOCKED, next 2030-01-07T07:01:00Z, run 1 at 2030-01-07T00:01:00Z
                recoverable COMPLETE, run 1 at 2030-01-07T00:01:00Z
                reserved-begun COMPLETE, run 1 at 2030-01-07T00:01:00Z
                reserved-waiting COMPLETE, run 1 at 2030-01-07T00:01:00Z
                cron WAITING, next 2030-01-07T01:00:03.380Z
                daily WAITING, next 2030-01-07T08:00:00Z
                delay WAITING, next 2030-01-07T07:00:00Z, run 1 at 2030-01-07T00:00:00Z
                every WAITING, next 2030-01-07T01:00:00Z, run 1 at 2030-01-07T00:00:00Z
                months WAITING, next 2030-04-06T23:00:00Z, run 1 at 2030-01-07T00:00:00Z
                once WAITING, next 2030-01-07T03:00:00Z
                paused PAUSED, next 2030-01-07T00:00:10Z
                """.lines()
                .toList());
        assertThat(triggers)
                .filteredOn(TriggerInfo::declared)
                .extracting(TriggerInfo::key)
                .containsExactly(triggerKey("declared"));
        assertThat(triggers)
                .flatMap(trigger -> trigger.reason().stream().toList())
                .contains("an occurrence failed", "job group held was paused");
        assertThat(node.preview(triggerKey("every", "kinds"), 5))
                .containsExactly(START.plus(ofHours(1)), START.plus(ofHours(2)));
    }

    private static void assertOwedRuns(Scheduler node) {
        assertThat(node.owedRuns(OwedRunQuery.all()).items())
                .filteredOn(run -> run.occurrence().cause() != Occurrence.Cause.SCHEDULE)
                .extracting(run -> describe(run.occurrence()), OwedRun::state, OwedRun::origin)
                .containsExactly(
                        tuple(
                                "FOLLOW_UP 1 of rubidium:2a4c4ba51f75b40d-1b8f9abdc00 for 2030-01-07T00:00:00Z",
                                OwedRun.State.BLOCKED,
                                new Origin.FollowUp(FULL_JOB.key(), "32bf766e9e589e84-1b8f9abdc00", null)),
                        tuple(
                                "MANUAL 1 of rubidium:2ac169b888d6294-1b8f9ac0310 for 2030-01-07T00:00:10Z",
                                OwedRun.State.PAUSED,
                                new Origin.Manual()),
                        tuple(
                                "BACKFILL 1 of backfilled for 2030-01-06T12:00:00Z",
                                OwedRun.State.PAUSED,
                                new Origin.Backfill()),
                        tuple(
                                "RERUN 1 of failing-once for 2030-01-07T00:00:00Z",
                                OwedRun.State.PAUSED,
                                new Origin.Scheduled(true)),
                        tuple(
                                "RETRY 2 of failing for 2030-01-07T00:00:00Z",
                                OwedRun.State.WAITING,
                                new Origin.Scheduled(true)),
                        tuple(
                                "RECOVERY 1 of lost for 2030-01-07T00:00:00Z",
                                OwedRun.State.PAUSED,
                                new Origin.Scheduled(true)));
    }

    private static void assertHistory(Scheduler node) {
        List<Run> runs = history(node, HistoryQuery.all());
        assertThat(runs)
                .allMatch(run -> run.node().equals("first"))
                .extracting(
                        run -> run.occurrence().trigger().name(),
                        Run::outcome,
                        run -> run.duration().toSeconds(),
                        Run::missed)
                .containsExactly(
                        tuple("lost", Outcome.LOST, 25L, 0L),
                        tuple("cancelled", Outcome.CANCELLED, 5L, 0L),
                        tuple("timed-out", Outcome.TIMED_OUT, 1L, 0L),
                        tuple("missed", Outcome.MISSED, 0L, 3L),
                        tuple("months", Outcome.SUCCEEDED, 0L, 0L),
                        tuple("every", Outcome.SUCCEEDED, 0L, 0L),
                        tuple("delay", Outcome.SUCCEEDED, 0L, 0L),
                        tuple("vetoed", Outcome.VETOED, 0L, 0L),
                        tuple("failing-often", Outcome.FAILED, 0L, 0L),
                        tuple("failing", Outcome.FAILED, 0L, 0L),
                        tuple("declared", Outcome.SUCCEEDED, 0L, 0L),
                        tuple("failing-once", Outcome.FAILED, 0L, 0L));
        assertThat(runs)
                .last()
                .returns("java.lang.IllegalStateException: No paper", Run::detail)
                .returns(
                        new RunInput(
                                new Origin.Scheduled(true),
                                region("us"),
                                JobDataMap.empty(),
                                JobDataMap.empty(),
                                7,
                                null,
                                null,
                                null),
                        Run::input);
        assertThat(node.activity(START)).containsExactly(new Activity(START, 11, 5, 3, 0, 0));
    }

    private static void assertCluster(Scheduler node) {
        assertThat(node.nodes())
                .extracting(Member::name, Member::standby, Member::lease, Member::jobTypes, Member::checkedInAt)
                .containsExactly(
                        tuple("second", false, ofSeconds(15), Sandbox.TYPES, WRITTEN.minusMillis(2750)),
                        tuple("standby", true, ofSeconds(15), Sandbox.TYPES, WRITTEN));
        assertThat(node.runningJobs())
                .allMatch(running -> running.node().equals("second"))
                .map(RunningJob::firing)
                .extracting(firing -> firing.trigger().name(), Firing::status, Firing::recoverable, Firing::concurrent)
                .containsExactly(
                        tuple("behind-its-run", Status.RUNNING, false, true),
                        tuple("cancelling", Status.CANCEL_REQUESTED, true, true),
                        tuple("deaf-to-cancel", Status.IGNORING_CANCEL, true, true),
                        tuple("deaf-to-timeout", Status.IGNORING_INTERRUPT, false, true),
                        tuple("paused-blocked", Status.RUNNING, false, true),
                        tuple("recoverable", Status.RUNNING, true, false),
                        tuple("reserved-begun", Status.RUNNING, false, true));
    }

    private static Scheduler open(Sandbox box, Product product) throws SQLException {
        Version1Fixture.load(box, product, Version1Fixture.EVERY_KIND);
        return box.node(JdbcStore.url(box.url), SETTINGS, UNUSED_SEED);
    }

    private static String describe(TriggerInfo trigger) {
        return trigger.carried()
                        .map(Version1Test::describe)
                        .orElse(trigger.key().name()) + " " + trigger.state()
                + trigger.nextFireTime().map(time -> ", next " + time).orElse("")
                + trigger.previousFireTime()
                        .map(time -> ", run " + trigger.timesFired() + " at " + time)
                        .orElse("");
    }

    private static String describe(Occurrence carried) {
        return "%s %d of %s for %s"
                .formatted(carried.cause(), carried.attempt(), carried.trigger().name(), carried.plannedTime());
    }

    private static List<Run> history(Scheduler node, HistoryQuery query) {
        return node.history(query).items();
    }

    private static JobDataMap region(String region) {
        return JobDataMap.of(Map.of("region", region));
    }
}
