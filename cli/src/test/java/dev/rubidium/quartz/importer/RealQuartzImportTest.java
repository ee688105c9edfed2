package dev.rubidium.quartz.importer;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerInfo;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealQuartzImportTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"2.5.2, true", "2.2.3, false"})
    void everyTriggerKeepsItsNextTwentyTimesOrTheReportSaysWhyNot(String version, boolean clustered) throws Exception {
        try (QuartzFixture quartz = new QuartzFixture()) {
            quartz.quartz(version, "run", clustered, folder.resolve("run.log"));
            List<String> listed = quartz.quartz(version, "times", false, folder.resolve("times.log"));
            assertThat(listed).contains("version " + version);
            if (clustered) {
                assertThat(importing(quartz, "billing", "--apply").refused())
                        .contains("Quartz node 'node-1' checked in");
                quartz.execute("UPDATE QRTZ_SCHEDULER_STATE SET LAST_CHECKIN_TIME = LAST_CHECKIN_TIME - 608000");
            }
            List<String> before = quartz.checksums();

            assertThat(importing(quartz, "billing").succeeded()).contains("This is only the plan");
            assertThat(quartz.column("SHOW TABLES LIKE 'rb%'", 1)).isEmpty();
            Outcome applied = importing(quartz, "billing", "--apply");
            applied.succeeded();
            assertThat(importing(quartz, "billing", "--apply").succeeded())
                    .contains("Stored 0 jobs, 0 triggers and 0 calendars");
            importing(quartz, "reports", "--apply").succeeded();
            assertThat(quartz.checksums()).isEqualTo(before);

            try (Scheduler ours = open(quartz, "billing");
                    Scheduler reports = open(quartz, "reports")) {
                compareTimes(listed, ours, applied);
                checkDefinitions(ours);
                checkProgress(ours, applied, quartz);
                checkThatItRuns(quartz);
                assertThat(reports.getJobDetail(jobKey("text"))
                                .orElseThrow()
                                .data()
                                .asMap())
                        .isEqualTo(Map.of("city", "Zürich 東京\n=:"));
            }
        }
    }

    private static void compareTimes(List<String> listed, Scheduler ours, Outcome report) {
        String differing = report.section("Times that will differ");
        String leftOut = report.section("Not carried");
        List<String> wrong = new ArrayList<>();
        int unreported = 0;
        for (String line :
                listed.stream().filter(text -> text.startsWith("times ")).toList()) {
            List<String> words = List.of(line.split(" ", -1));
            String[] parts = words.get(1).split("\\.", 2);
            TriggerKey key = new TriggerKey(parts[1], parts[0]);
            List<Instant> expected = words.stream().skip(2).map(Instant::parse).toList();
            List<Instant> actual = ours.checkExists(key) ? ours.preview(key, 20) : List.of();
            boolean same = actual.equals(expected);
            boolean saidToDiffer = differing.contains("trigger " + key + ":");
            boolean saidToBeLost = leftOut.contains("trigger " + key + ":") && actual.isEmpty();
            boolean right = switch (key.group()) {
                case "differs" -> !same && saidToDiffer;
                case "lost" -> saidToBeLost;
                case "random" -> same || saidToDiffer || (saidToBeLost && expected.size() == 1);
                case "live" -> same;
                default -> same && !saidToDiffer && !expected.isEmpty();
            };
            unreported += same && !saidToDiffer ? 1 : 0;
            if (!right) {
                wrong.add("%s reported=%s %s%n  Quartz %s%n  ours   %s%n"
                        .formatted(
                                key,
                                saidToDiffer,
                                ours.getTrigger(key).map(TriggerInfo::trigger).map(RealQuartzImportTest::describe),
                                expected,
                                actual));
            }
        }
        assertThat(wrong).isEmpty();
        assertThat(unreported).as("triggers that the report need not mention").isGreaterThan(120);
    }

    private static String describe(Trigger trigger) {
        return trigger.schedule().describe() + " from " + trigger.start() + " to " + trigger.end() + " "
                + trigger.options().calendar();
    }

    private static void checkDefinitions(Scheduler ours) {
        JobDetail counting = ours.getJobDetail(jobKey("counting", "live")).orElseThrow();
        assertThat(counting.type().name()).isEqualTo(RealQuartz.Counting.class.getName());
        assertThat(counting.description()).isEqualTo("Counts");
        assertThat(List.of(
                        counting.concurrent(),
                        counting.persistsData(),
                        counting.durable(),
                        counting.requestsRecovery()))
                .containsExactly(false, true, false, false);
        assertThat(counting.data().getInt("runs")).isGreaterThanOrEqualTo(4);
        assertThat(ours.getJobDetail(jobKey("idle")).orElseThrow().durable()).isTrue();
        assertThat(ours.getJobDetail(jobKey("recovering", "live")).orElseThrow().requestsRecovery())
                .isTrue();
        assertThat(ours.getJobDetail(jobKey("opaque")).orElseThrow().data().asMap())
                .isEqualTo(Map.of("kept", "yes"));
        assertThat(ours.getCalendarNames()).containsExactlyInAnyOrderElementsOf(QuartzSchedule.CALENDARS);

        Trigger once = trigger(ours, "same", "once").trigger();
        assertThat(List.of(
                        once.priority(),
                        once.options().description(),
                        once.data().asMap()))
                .containsExactly(9, "Once", Map.of("id", 7L));
        Map.of(
                        "once", "=FIRE_NOW",
                        "counted", "=RESCHEDULE_NEXT_WITH_EXISTING_COUNT",
                        "ending", "=RESCHEDULE_NEXT_WITH_REMAINING_COUNT",
                        "tokyo", "=DO_NOTHING",
                        "nearest", "=IGNORE",
                        "window", "=SMART")
                .forEach((name, policy) -> assertThat(
                                trigger(ours, "same", name).trigger().schedule().toString())
                        .contains(policy));
    }

    private static void checkProgress(Scheduler ours, Outcome report, QuartzFixture quartz) throws SQLException {
        TriggerInfo tick = trigger(ours, "live", "tick");
        assertThat(quartz.column("SELECT TIMES_TRIGGERED FROM QRTZ_SIMPLE_TRIGGERS WHERE TRIGGER_NAME = 'tick'", 1))
                .containsExactly(String.valueOf(tick.timesFired()));
        assertThat(tick.previousFireTime()).isPresent();
        assertThat(trigger(ours, "live", "ordinary").state())
                .as("blocked in Quartz")
                .isEqualTo(TriggerState.WAITING);
        assertThat(List.of(
                        trigger(ours, "same", "paused"),
                        trigger(ours, "same", "opaque"),
                        trigger(ours, "resting", "in-group")))
                .allMatch(trigger -> trigger.state() == TriggerState.PAUSED);
        assertThat(ours.pausedGroups().triggerGroups()).containsExactly("resting");

        assertThat(ours.upcoming(20))
                .filteredOn(trigger -> trigger.key().group().equals("RECOVERING_JOBS"))
                .singleElement()
                .satisfies(recovery -> {
                    assertThat(recovery.jobKey()).isEqualTo(jobKey("recovering", "live"));
                    assertThat(recovery.trigger().data().getInt("order")).isEqualTo(42);
                });
        assertThat(report.section("Not carried"))
                .contains("the run of job live.ordinary", "calendar lunar", "data 'locale' of job DEFAULT.opaque");
        assertThat(report.section("Times that differ only after"))
                .contains("same.counted", "differs.gap")
                .doesNotContain("same.ending", "same.once");
    }

    /** A node that has the ported class under the old name takes up the cut-off run. */
    private static void checkThatItRuns(QuartzFixture quartz) throws InterruptedException {
        BlockingQueue<String> runs = new LinkedBlockingQueue<>();
        try (Scheduler node = SchedulerBuilder.newScheduler()
                .store(quartz.url())
                .name("billing")
                .jobType(RealQuartz.Stuck.class.getName(), Ported.class)
                .jobFactory((type, context) ->
                        run -> runs.add(run.jobKey() + " " + run.mergedData().getInt("order")))
                .build()) {
            node.start();
            assertThat(runs.poll(1, TimeUnit.MINUTES)).isEqualTo("live.recovering 42");
        }
    }

    public static final class Ported implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    private static TriggerInfo trigger(Scheduler ours, String group, String name) {
        return ours.getTrigger(new TriggerKey(name, group)).orElseThrow();
    }

    private static Scheduler open(QuartzFixture quartz, String name) {
        return SchedulerBuilder.newScheduler().store(quartz.url()).name(name).build();
    }

    private static Outcome importing(QuartzFixture quartz, String name, String... more) {
        Stream<String> args = Stream.of(
                "import-quartz",
                "--url",
                quartz.url(),
                "--quartz-zone",
                "Europe/Paris",
                "--quartz-scheduler",
                name,
                "--store",
                quartz.url(),
                "--scheduler",
                name);
        return Outcome.of(Stream.concat(args, Stream.of(more)).toArray());
    }
}
