package dev.rubidium.cli;

import static dev.rubidium.cli.NodeProcess.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.cli.jobsfile.Declaration;
import dev.rubidium.cli.jobsfile.JobsFile;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Secrets;
import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole nodes, each in a process of its own. */
class RunProcessTest {
    private static final String JOBS = """
            calendars: {holidays: {holidays: [2020-01-01]}}
            limits: {one: 1}
            jobs:
              - name: once
                command: [sh, -c, 'env >> once.txt']
                data: {region: eu}
                triggers: [{at: 2020-06-01T00:00:00Z}]
              - name: tick
                limit: one
                command: [sh, -c, 'echo $RUBIDIUM_SCHEDULED_TIME >> ticks.txt']
                triggers: [{every: 300ms, calendar: holidays, misfire: ignore}]
            """;

    @TempDir
    Path folder;

    private NodeProcess run(String jobs, Map<String, String> environment, String... options) throws IOException {
        Files.writeString(folder.resolve("jobs.yaml"), jobs);
        return new NodeProcess(
                folder,
                environment,
                Stream.concat(Stream.of("run", "jobs.yaml"), Stream.of(options)).toArray(String[]::new));
    }

    private List<String> lines(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file));
    }

    @Test
    void aFileRunsInMemoryAndItsCommandsAreToldOfTheRunButNotThePassword() throws IOException {
        Map<String, String> environment = Map.of(Secrets.STORE, "memory", Secrets.PASSWORD, "hunter2", "OTHER", "kept");
        try (NodeProcess node = run(JOBS, environment, "--node", "n1")) {
            node.awaitOutput("Node n1 on memory", "DEFAULT.once  succeeded", "DEFAULT.tick  succeeded");
            assertThat(node.stop().succeeded()).endsWith("Stopped.\n");
        }

        assertThat(lines("once.txt"))
                .contains(
                        "RUBIDIUM_JOB=DEFAULT.once",
                        "RUBIDIUM_NODE=n1",
                        "RUBIDIUM_SCHEDULED_TIME=2020-06-01T00:00:00Z",
                        "RUBIDIUM_RECOVERING=false",
                        "RUBIDIUM_ATTEMPT=1",
                        "RUBIDIUM_DATA_REGION=eu",
                        "OTHER=kept")
                .anyMatch(line -> line.matches("RUBIDIUM_OCCURRENCE=.+"))
                .noneMatch(line -> line.startsWith("RUBIDIUM_STORE"));
        assertThat(folder.resolve(".rubidium")).doesNotExist();
    }

    @Test
    void aRestartOnTheDefaultFileStoreCarriesOn() throws IOException {
        restartCarriesOn();
        assertThat(folder.resolve(".rubidium")).isDirectory();
    }

    @Test
    void aRestartOnMysqlCarriesOn() throws IOException {
        try (TestDatabase database = TestDatabases.fresh()) {
            assertThat(Result.of("jobs", "--store", database.url()).code()).isEqualTo(Exit.NO_STORE);
            restartCarriesOn("--store", database.url());
        }
    }

    private void restartCarriesOn(String... store) throws IOException {
        try (NodeProcess node = run(JOBS + "  - {name: old, command: date}\n", Map.of(), store)) {
            node.awaitOutput("DEFAULT.once  succeeded", "DEFAULT.tick  succeeded");
            assertThat(node.stop().succeeded()).doesNotContain("password");
        }
        try (NodeProcess node = run(JOBS, Map.of(), store)) {
            node.awaitOutput("DEFAULT.tick  succeeded", "DEFAULT.old was removed from the file but is still scheduled");
            assertThat(node.stop().succeeded()).containsPattern("DEFAULT.once .* complete");
        }

        assertThat(lines("once.txt")).containsOnlyOnce("RUBIDIUM_JOB=DEFAULT.once");
        List<Instant> ticks =
                lines("ticks.txt").stream().map(Instant::parse).sorted().toList();
        assertThat(ticks)
                .hasSizeGreaterThan(1)
                .isEqualTo(Stream.iterate(ticks.get(0), tick -> tick.plusMillis(300))
                        .limit(ticks.size())
                        .toList());
    }

    @Test
    void sigtermLetsRunsEndWithinTheGraceAndThenEndsTheRestWithTheirChildren() throws IOException {
        String jobs = """
                jobs:
                  - name: brief
                    command: [sh, -c, 'touch begun; until [ -e finish ]; do sleep 0.05; done']
                    triggers: [{at: now}]
                  - name: stubborn
                    command: [sh, -c, 'trap "" TERM; sleep 600 & echo $! > pid.tmp; mv pid.tmp pid; wait']
                    triggers: [{at: now}]
                """;
        try (NodeProcess node = run(jobs, Map.of(), "--grace", "3s")) {
            eventually().until(() -> Files.exists(folder.resolve("pid")) && Files.exists(folder.resolve("begun")));
            ProcessHandle child =
                    ProcessHandle.of(Long.parseLong(lines("pid").get(0))).orElseThrow();

            node.sendSigterm();
            node.awaitOutput("Stopping.");
            Files.createFile(folder.resolve("finish"));

            assertThat(node.awaitExit().succeeded())
                    .contains("DEFAULT.brief  succeeded", "Interrupted DEFAULT.stubborn");
            // A process that is dead but not yet reaped has no command.
            eventually().until(() -> child.info().command().isEmpty());
        }
    }

    @Test
    void classesComeFromTheClasspathOptionAndForEndsTheNode() throws IOException {
        Path source = Files.writeString(folder.resolve("Hello.java"), """
                import dev.rubidium.*;
                public class Hello implements Job, JobListener {
                    public void execute(JobExecutionContext run) { throw new IllegalStateException("no " + run.mergedData().get("what")); }
                    public void jobToBeExecuted(JobExecutionContext run) { System.out.println("heard " + run.jobKey()); }
                }
                """);
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .isZero();
        String jobs = """
                listeners: [{type: Hello, jobs: [a]}]
                jobs:
                  - {name: a, type: Hello, data: {what: ink}, triggers: [{at: now}]}
                  - {name: b, type: Hello, data: {what: paper}, triggers: [{at: now}]}
                """;

        try (NodeProcess node = run(jobs, Map.of(), "--store", "memory", "--classpath", ".", "--for", "2s")) {
            Result result = node.awaitExit();
            assertThat(result.succeeded())
                    .contains("heard DEFAULT.a", "no ink", "no paper")
                    .doesNotContain("heard DEFAULT.b", "\tat ");
            assertThat(result.err()).isEmpty();
        }
    }

    /** Logs a password through SLF4J and through the JDK, as a job or a driver might. */
    public static final class Careless implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            org.slf4j.LoggerFactory.getLogger("shop")
                    .warn("No\nluck", new IllegalStateException("jdbc:mysql://me:hunter2@db/jobs"));
            java.util.logging.Logger.getLogger("driver")
                    .log(java.util.logging.Level.INFO, "Opening {0}", "db?password=hunter2");
            org.slf4j.LoggerFactory.getLogger("com.zaxxer.pool").warn("A detail of the pool");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLogHidesPasswordsAndHasTracesAndDetailsOnlyIfVerbose(boolean verbose) throws IOException {
        String jobs = "jobs: [{name: a, type: '%s', triggers: [{at: now}]}]".formatted(Careless.class.getName());

        try (NodeProcess node = run(jobs, Map.of(), "--store", "memory", "--verbose=" + verbose)) {
            node.awaitOutput("succeeded");
            String log = node.stop().err();

            assertThat(log)
                    .contains("  WARN  No\\nluck: java.lang.IllegalStateException: jdbc:mysql://me:***@db/jobs\n")
                    .contains("  INFO  Opening db?password=***\n")
                    .doesNotContain("hunter2", "SLF4J");
            assertThat(log.contains("at dev.rubidium.")).isEqualTo(verbose);
            assertThat(log.contains("A detail of the pool")).isEqualTo(verbose);
        }
    }

    @Test
    void pruneDeletesWhatWasRemovedFromTheFile() throws IOException {
        String store = "file:" + folder.resolve("store");
        try (Scheduler application =
                SchedulerBuilder.newScheduler().store(store).build()) {
            application.declare(JobBuilder.newJob("app").withIdentity("theirs").build());
            byte[] earlier = "jobs: [{name: old, command: date}]".getBytes(StandardCharsets.UTF_8);
            Declaration.apply(JobsFile.parse(earlier, getClass().getClassLoader()), application);
        }

        try (NodeProcess node = run("jobs: []", Map.of(), "--store", store, "--prune", "--for", "0s")) {
            assertThat(node.awaitExit().succeeded())
                    .contains("DEFAULT.old was removed from the file, and is deleted")
                    .doesNotContain("theirs");
        }

        assertThat(Result.of("jobs", "--store", store).succeeded())
                .contains("DEFAULT.theirs")
                .doesNotContain("DEFAULT.old");
    }
}
