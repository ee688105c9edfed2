package dev.rubidium.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Secrets;
import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The commands that need no node, and what a mistake looks like. */
class CommandLineTest {
    @TempDir
    Path folder;

    @Test
    void nextExplainsAnExpressionAndPointsOutAClockChange() {
        String out = Result.of(
                        "next",
                        "0 30 2 * * ?",
                        "--zone",
                        "Europe/Berlin",
                        "--after",
                        "2030-03-30T00:00:00Z",
                        "--count",
                        "3")
                .succeeded();

        assertThat(out)
                .containsSubsequence(
                        "at 02:30",
                        "2030-03-30T02:30:00+01:00  Sat",
                        "2030-03-31T03:00:00+02:00  Sun",
                        "2030-04-01T02:30:00+02:00  Mon",
                        "02:30 does not exist")
                .hasLineCount(5);
    }

    @Test
    void nextTakesAShortcutAndSaysWhenTimesRunOut() throws IOException {
        assertThat(Result.of("next", "@daily", "--zone", "UTC", "--after", "2030-01-01", "-n", "1", "--json")
                        .json()
                        .get("times"))
                .hasToString("[\"2030-01-02T00:00:00Z\"]");
        assertThat(Result.of("next", "0 0 0 1 1 ? 2020").succeeded()).contains("no time after");
        assertThat(Result.of("next", "0 0 25 * * ?").failed(Exit.REFUSED)).contains("25");
    }

    @Test
    void checkShowsWhatAFileSchedules() {
        assertThat(Result.of("check", "../examples/jobs.yaml").succeeded())
                .contains("is valid: 3 jobs, 5 triggers", "billing.report");
    }

    @ParameterizedTest
    @ValueSource(strings = {"evry: 5s", "cron: '0 0 0 1 1 ? 2020'"})
    void checkGivesTheLineOfAMistake(String trigger) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bad.yaml"), "jobs:\n- name: a\n  command: date\n  triggers:\n  - " + trigger);

        assertThat(Result.of("check", file.toString()).failed(Exit.REFUSED))
                .startsWith(file + ":5: ")
                .hasLineCount(1);
    }

    @Test
    void neitherABadFileNorAQueryCreatesAStore() {
        Path store = folder.resolve("store");

        assertThat(Result.of("run", "absent.yaml", "--store", "file:" + store).failed(Exit.REFUSED))
                .contains("no such file");
        assertThat(Result.of("jobs", "--store", "file:" + store).failed(Exit.NO_STORE))
                .contains("There is no store");
        assertThat(Result.of("history", "--store", "memory").failed(Exit.NO_STORE))
                .contains("inside its node");
        assertThat(store).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "jbos", "run", "pause", "pause a --all", "delete", "run a --for soon", "backfill a"})
    void aWrongCommandLinePointsToTheHelp(String line) {
        assertThat(Result.of(line.isEmpty() ? new String[0] : line.split(" ")).failed(Exit.USAGE))
                .contains("--help");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:mysql://db/jobs?user=me&password=hunter2", "jdbc:mysql://me:hunter2@db/jobs"})
    void aMisplacedUrlIsRepeatedWithoutItsPassword(String url) {
        assertThat(Result.of("nodes", url).failed(Exit.USAGE))
                .contains("jdbc:mysql://")
                .doesNotContain("hunter2");
    }

    @Test
    void aRefusedLoginIsReportedWithoutThePassword() {
        try (TestDatabase database = TestDatabases.fresh()) {
            String url = database.url().replaceFirst("\\?.*", "") + "?user=nobody&password=hunter2";

            Result result = Result.of("jobs", "--store", url);

            assertThat(result.failed(Exit.NO_STORE)).doesNotContain("hunter2").hasLineCount(1);
        }
    }

    @Test
    void thePasswordMayComeFromTheEnvironment() throws IOException {
        try (TestDatabase database = TestDatabases.fresh()) {
            var setting = Pattern.compile("&password=([^&]+)").matcher(database.url());
            assumeTrue(setting.find(), "the server's account has no password");
            String password = URLDecoder.decode(setting.group(1), StandardCharsets.UTF_8);
            Map<String, String> environment =
                    Map.of(Secrets.STORE, setting.replaceFirst(""), Secrets.PASSWORD, password);
            Files.writeString(folder.resolve("jobs.yaml"), "jobs: []");

            try (NodeProcess node = new NodeProcess(folder, environment, "run", "jobs.yaml", "--for", "0s")) {
                assertThat(node.awaitExit().succeeded())
                        .contains("on jdbc:mysql://")
                        .doesNotContain("user=");
            }
        }
    }

    @Test
    void migrateSaysWhetherItChangedTheTables() {
        String store = "jdbc:h2:mem:migrate;DB_CLOSE_DELAY=-1";

        assertThat(Result.of("migrate", "--store", store).succeeded()).contains("are now up to date");
        assertThat(Result.of("migrate", "--store", store).succeeded()).contains("were already up to date");
    }

    @Test
    void migrateRefusesAStoreThatHasNoTables() {
        assertThat(Result.of("migrate", "--store", "memory").failed(2)).contains("has no tables");
    }

    @Test
    void schemaPrintsTheTables() {
        assertThat(Result.of("schema").succeeded())
                .containsIgnoringCase("create table")
                .contains("rb_job_triggers");
    }

    @Test
    void everyCommandHasHelpAndIsInTheManual() throws IOException {
        String manual = Files.readString(Path.of("../docs/command-line.md"));
        for (String command :
                new CommandLine(new RubidiumCommand()).getSubcommands().keySet()) {
            assertThat(Result.of(command, "--help").succeeded()).contains("Usage: rubidium " + command);
            assertThat(manual).contains("`" + command);
        }
    }
}
