package dev.rubidium.cli.jobsfile;

import static dev.rubidium.cli.jobsfile.Yaml.file;
import static dev.rubidium.cli.jobsfile.Yaml.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.JobBuilder;
import dev.rubidium.Scheduler;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.adapters.inmemory.InMemoryStore;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.cli.yaml.InvalidFileException;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeclarationTest {
    private static final JobKey REPORT = JobKey.jobKey("report");
    private static final String SHARED = "limits: {database: 4}\ncalendars: {workdays: {weekly: [sat, sun]}}\n";

    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    private final Scheduler scheduler =
            SchedulerBuilder.newScheduler().store(new InMemoryStore(clock)).build();

    @AfterEach
    void close() {
        scheduler.close();
    }

    private Declaration apply(String text) {
        return Declaration.apply(file(text), scheduler);
    }

    private List<TriggerInfo> triggers() {
        return scheduler.triggers(TriggerQuery.all()).items();
    }

    @Test
    void anUnchangedFileChangesNothingEvenOnceATriggerHasEnded() {
        String text = SHARED
                + job("triggers: [{every: 7m, calendar: workdays}, {cron: '@hourly', end: 2030-01-02T00:00:00Z}]");
        apply(text);
        scheduler.pauseJob(REPORT);
        List<TriggerInfo> before = triggers();
        clock.advance(Duration.ofDays(10));

        apply(text);

        assertThat(triggers()).hasSize(2).isEqualTo(before);
    }

    @Test
    void changedCalendarsAndLimitsApplyAndARemovedTriggerStops() {
        apply(SHARED + job("triggers: [{cron: '0 12 * * *', zone: UTC, calendar: workdays}, {every: 1h}]"));

        apply("limits: {database: 2}\ncalendars: {workdays: {monthly: [1, 2]}}\n"
                + job("triggers: [{cron: '0 12 * * *', zone: UTC, calendar: workdays}]"));

        assertThat(scheduler.limits()).isEqualTo(Map.of("database", 2));
        assertThat(triggers())
                .extracting(trigger -> trigger.nextFireTime().orElseThrow())
                .containsExactly(Instant.parse("2030-01-03T12:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "triggers: [{cron: '0 0 0 1 1 ? 2020'}]",
                "triggers: [{cron: '0 0 0 ? * SUN', calendar: workdays}]",
                "triggers: [{every: 1h, name: taken}]",
                "triggers: []\n  - {name: theirs, command: date}"
            })
    void aFileThatDoesNotFitStoresNothing(String keys) {
        scheduler.declare(
                JobBuilder.newJob("app").withIdentity("theirs").build(),
                TriggerBuilder.newTrigger().withIdentity("taken").build());

        assertThatThrownBy(() -> apply(SHARED + job(keys))).isInstanceOf(InvalidFileException.class);

        assertThat(scheduler.checkExists(REPORT)).isFalse();
        assertThat(scheduler.getCalendarNames()).isEmpty();
        assertThat(scheduler.limits()).isEmpty();
    }

    @Test
    void onlyThisFilesJobsCountAsRemoved() {
        scheduler.declare(JobBuilder.newJob("app").withIdentity("theirs").build());
        apply("id: other\njobs: [{name: others, command: date}]");
        apply("jobs: [{name: report, command: date}, {name: kept, command: date}]");

        assertThat(apply("jobs: [{name: kept, command: date}]").removedJobs()).containsExactly(REPORT);
        assertThat(scheduler.checkExists(REPORT)).isTrue();
    }

    @Test
    void aTriggerMayMoveBetweenTheFilesJobs() {
        apply("jobs: [{name: a, command: date, triggers: [{name: t, every: 1h}]}, {name: b, command: date}]");

        apply("jobs: [{name: a, command: date}, {name: b, command: date, triggers: [{name: t, every: 1h}]}]");

        assertThat(triggers()).extracting(TriggerInfo::jobKey).containsExactly(JobKey.jobKey("b"));
    }
}
