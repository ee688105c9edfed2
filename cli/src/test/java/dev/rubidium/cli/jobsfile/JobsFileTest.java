package dev.rubidium.cli.jobsfile;

import static dev.rubidium.cli.jobsfile.Yaml.file;
import static dev.rubidium.cli.jobsfile.Yaml.job;
import static dev.rubidium.cli.jobsfile.Yaml.meaning;
import static dev.rubidium.cli.jobsfile.Yaml.trigger;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.cli.process.CommandJob;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobsFileTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @Test
    void everySettingOfAJobIsRead() {
        JobDetail job = file("""
                limits: {database: 4}
                jobs:
                  - name: report
                    group: billing
                    description: Monthly figures
                    command: [sh, -c, 'date >> report.txt']
                    concurrent: false
                    recover: true
                    persist-data: true
                    timeout: 10m
                    limit: database
                    retry: {attempts: 5, delay: 30s, max-delay: 1h, factor: 3, jitter: 0.5}
                    pause-after-failures: 3
                    on-success: archive
                    on-failure: ops.alert
                  - {name: archive, group: billing, command: date}
                  - {name: archive, group: ops, command: date}
                  - {name: alert, group: ops, command: date}
                """).jobs().get(0).detail();

        assertThat(job)
                .isEqualTo(CommandJob.running(List.of("sh", "-c", "date >> report.txt"))
                        .withMetadata(JobsFile.MARK, "default")
                        .withIdentity("report", "billing")
                        .withDescription("Monthly figures")
                        .storeDurably()
                        .concurrent(false)
                        .requestRecovery()
                        .persistData(true)
                        .withTimeout(Duration.ofMinutes(10))
                        .limitedBy("database")
                        .withRetries(new RetryPolicy(5, Duration.ofSeconds(30), 3, Duration.ofHours(1), 0.5))
                        .pauseAfterFailures(3)
                        .onSuccessRun(new JobKey("archive", "billing"))
                        .onFailureRun(new JobKey("alert", "ops"))
                        .build());
        assertThat(CommandJob.commandOf(job)).containsExactly("sh", "-c", "date >> report.txt");
    }

    @Test
    void everySettingOfATriggerIsRead() {
        String text = "zone: Europe/Berlin\nlimits: {one: 1}\ncalendars: {workdays: {weekly: [sat, sun]}}\n" + job("""
                        triggers: [{name: nightly, group: night, cron: '0 0 2 * * ?', start: 2030-01-01, end: 2030-06-30,
                              calendar: workdays, priority: 9, misfire: do-nothing, misfire-threshold: 5m, overlap: skip,
                              jitter: 30s, limit: one, data: {region: eu}, description: At night}]""");

        assertThat(file(text).triggers().get(0).trigger())
                .isEqualTo(TriggerBuilder.newTrigger()
                        .withIdentity("nightly", "night")
                        .forJob(JobKey.jobKey("report"))
                        .withSchedule(Schedules.cron("0 0 2 * * ?")
                                .inZone(BERLIN)
                                .onMisfire(CalendarMisfirePolicy.DO_NOTHING))
                        .startAt(Instant.parse("2029-12-31T23:00:00Z"))
                        .endAt(Instant.parse("2030-06-30T21:59:59.999Z"))
                        .modifiedByCalendar("workdays")
                        .withPriority(9)
                        .withMisfireThreshold(Duration.ofMinutes(5))
                        .onOverlap(OverlapPolicy.SKIP)
                        .withJitter(Duration.ofSeconds(30))
                        .limitedBy("one")
                        .usingJobData("region", "eu")
                        .withDescription("At night")
                        .build());
    }

    @Test
    void everyKindOfScheduleIsRead() {
        assertThat(trigger("at: now").schedule()).isEqualTo(Schedules.once());
        assertThat(trigger("every: 5s, repeat: 3, misfire: FIRE_NOW").schedule())
                .isEqualTo(Schedules.every(Duration.ofSeconds(5))
                        .withRepeatCount(3)
                        .onMisfire(SimpleMisfirePolicy.FIRE_NOW));
        assertThat(trigger("delay: 1m").schedule()).isEqualTo(Schedules.fixedDelay(Duration.ofMinutes(1)));
        assertThat(trigger("calendar-interval: 3 Months, zone: europe/berlin").schedule())
                .isEqualTo(Schedules.calendarInterval(3, ChronoUnit.MONTHS).inZone(BERLIN));
        assertThat(trigger("daily-interval: 15m, from: 1:30, to: 5pm, days: [Mon, friday], repeat: 7")
                        .schedule())
                .isEqualTo(Schedules.dailyInterval(Duration.ofMinutes(15), LocalTime.of(1, 30), LocalTime.of(17, 0))
                        .onDays(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)
                        .withRepeatCount(7));
    }

    @Test
    void everyKindOfCalendarIsReadAndABaseMayComeLater() {
        Map<String, Calendar> calendars = file("""
                jobs: []
                calendars:
                  weekly: {weekly: [sat, sun], base: holidays, zone: Europe/Berlin}
                  holidays: {holidays: [2030-12-25, 26 Dec 2030]}
                  annual: {annual: [12-25, Feb 29]}
                  monthly: {monthly: [1, 015]}
                  daily: {daily: {from: 22:00, to: 06:00}}
                  office: {only-between: {from: 9:00, to: 17:00}}
                  cron: {cron: "* * 0-7 ? * *"}
                """).calendars();

        Calendar holidays = Calendar.holidays(LocalDate.of(2030, 12, 25), LocalDate.of(2030, 12, 26));
        assertThat(calendars)
                .isEqualTo(Map.of(
                        "weekly", Calendar.weekends().inZone(BERLIN).basedOn(holidays),
                        "holidays", holidays,
                        "annual", Calendar.annual(MonthDay.of(12, 25), MonthDay.of(2, 29)),
                        "monthly", Calendar.monthly(1, 15),
                        "daily", Calendar.daily(LocalTime.of(22, 0), LocalTime.of(6, 0)),
                        "office", Calendar.onlyBetween(LocalTime.of(9, 0), LocalTime.of(17, 0)),
                        "cron", Calendar.cron("* * 0-7 ? * *")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-01-01T08:00:00Z",
                "'2030-01-01t08:00:00.000z'",
                "2030-01-01 09:00 +01:00",
                "2030-01-01T09:00:00+0100",
                "2030/1/1 8:00 UTC",
                "'Jan 1, 2030 8:00 AM GMT'",
                "2030-01-01 09:00, zone: Europe/Berlin"
            })
    void aTimeMayBeSpelledInManyWays(String time) {
        assertThat(trigger("at: " + time).start()).isEqualTo(Instant.parse("2030-01-01T08:00:00Z"));
    }

    @Test
    void textThatOtherYamlReadersConvertStaysAsItIsWritten() {
        JobDetail job = file("""
                jobs:
                  - name: no
                    group: 010
                    command: [true, 1:30, 1.10, null, 0x1F]
                    concurrent: no
                    data: {country: no, zip: 010, time: 1:30, day: 2030-01-01, price: 1.50, huge: 9223372036854775808,
                           quoted: "7", tagged: !!str 7, count: 9223372036854775807, rate: 0.25, on: true, list: [~, -1]}
                """).jobs().get(0).detail();

        assertThat(job.key()).isEqualTo(new JobKey("no", "010"));
        assertThat(job.concurrent()).isFalse();
        assertThat(CommandJob.commandOf(job)).containsExactly("true", "1:30", "1.10", "null", "0x1F");
        assertThat(job.data().asMap())
                .containsAllEntriesOf(Map.of(
                        "country",
                        "no",
                        "zip",
                        "010",
                        "time",
                        "1:30",
                        "day",
                        "2030-01-01",
                        "price",
                        "1.50",
                        "huge",
                        "9223372036854775808",
                        "quoted",
                        "7",
                        "tagged",
                        "7"))
                .containsAllEntriesOf(
                        Map.of("count", Long.MAX_VALUE, "rate", 0.25, "on", true, "list", Arrays.asList(null, -1L)));
        assertThat(trigger("at: now, priority: 010").priority()).isEqualTo(10);
    }

    @Test
    void aFileMeansTheSameHoweverItIsSaved() throws IOException {
        String clean = Files.readString(Path.of("../examples/jobs.yaml"));

        assertThat(List.of(
                        file("\uFEFF" + clean.replace("\n", "\r\n")),
                        file(("\uFEFF" + clean).getBytes(StandardCharsets.UTF_16LE)),
                        file("---\n" + clean.replace("\n", "  \n\n") + "---\n"),
                        file(clean.replace("triggers:", "Triggers:").replace("max-delay", "maxDelay"))))
                .allSatisfy(variant -> assertThat(meaning(variant)).isEqualTo(meaning(file(clean))));
    }

    @Test
    void anchorsAndMergesShareSettings() {
        JobsFile file = file("""
                x-careful: &careful {recover: true, timeout: 1m, command: [date]}
                jobs:
                  - {<<: *careful, name: a}
                  - {name: b, timeout: 2m, <<: *careful}
                """);

        assertThat(file.jobs())
                .extracting(job -> job.detail().timeout())
                .containsExactly(Duration.ofMinutes(1), Duration.ofMinutes(2));
        assertThat(file.jobs()).allMatch(job -> job.detail().requestsRecovery());
    }

    @Test
    void anUnnamedTriggerKeepsItsNameWhateverHappensAroundIt() {
        List<TriggerKey> before = keys("triggers: [{every: 5s}, {at: 2030-01-01T00:00:00Z}]");
        List<TriggerKey> after = keys(
                "triggers: [{at: '2030-01-01 01:00 +01:00', priority: 9, data: {a: 1}}, {every: 6s}, {every: 6s, data: {a: 1}}]");

        assertThat(after.get(0)).isEqualTo(before.get(1));
        assertThat(after).doesNotContain(before.get(0)).doesNotHaveDuplicates();
    }

    @Test
    void derivedNamesAreThoseThatStoresAlreadyHold() {
        assertThat(keys("""
                        triggers: [{at: 2030-01-01T00:00:00Z, data: {a: [1, x]}}, {cron: '0 0 2 ? * mon', zone: UTC}, {delay: 1s},
                              {calendar-interval: 1 day}, {daily-interval: 1h, days: [fri, mon]}]"""))
                .extracting(TriggerKey::name)
                .containsExactly(
                        "report-at-fg0p9gfp",
                        "report-cron-pztlm6gx",
                        "report-delay-oeoa6gn9",
                        "report-calendar-interval-o1mcvel5",
                        "report-daily-interval-axqd24wg");
    }

    @Test
    void theManualsExampleIsValid() throws IOException {
        String manual = Files.readString(Path.of("../docs/jobs-file.md"));
        int start = manual.indexOf("```yaml") + "```yaml".length();

        assertThat(file(manual.substring(start, manual.indexOf("```", start))).triggers())
                .hasSize(3);
    }

    private static List<TriggerKey> keys(String triggers) {
        return file(job(triggers)).triggers().stream()
                .map(declared -> declared.trigger().key())
                .toList();
    }
}
