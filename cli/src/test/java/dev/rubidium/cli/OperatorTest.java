package dev.rubidium.cli;

import static dev.rubidium.cli.NodeProcess.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Formats;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The operator's commands, against a node that runs in another process on the file store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OperatorTest {
    private static final String JOBS = """
            zone: UTC
            jobs:
              - name: invoices
                group: billing
                command: [sh, -c, 'test -e fixed || { echo starting; echo "no rates for $RUBIDIUM_DATA_REGION" >&2; exit 7; }']
                data: {region: eu}
              - name: daily
                group: reports
                command: [sh, -c, 'echo $RUBIDIUM_SCHEDULED_TIME >> days.txt']
                triggers: [{name: midnight, cron: '0 0 0 * * ? 2020,2199'}]
              - name: charge
                group: orders
                command: [sh, -c, 'printf "declined\\0"; exit 3']
                data: {order: 42, 'rubidium:command': ['true']}
                on-failure: alert
                triggers: [{name: order-42, at: now}]
              - {name: alert, group: orders, command: [sh, -c, 'env | grep ^RUBIDIUM_ > alert.txt']}
              - {name: flaky, group: orders, command: 'false', retry: {attempts: 2, delay: 1d}}
              - {name: failing, group: held, command: 'false', pause-after-failures: 1, triggers: [{name: "it's", every: 1d}]}
              - {name: hang, command: [sleep, 600]}
              - {name: "evil\\e[2J\\nname", command: date}
              - {name: twin, group: a, command: date}
              - {name: twin, group: b, command: date, triggers: [{name: later, at: 2199-01-01}]}
            """;

    private Path folder;
    private NodeProcess node;

    @BeforeAll
    void startNode(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Files.writeString(folder.resolve("jobs.yaml"), JOBS);
        node = new NodeProcess(folder, Map.of(), "run", "jobs.yaml", "--node", "night-shift", "--dashboard", "0");
        node.awaitOutput("10 jobs", "Dashboard: ");
        eventually().until(() -> rubidium("nodes").out().contains("live"));
    }

    @AfterAll
    void stopNode() {
        node.close();
    }

    private Result rubidium(String... args) {
        return Result.of(Stream.concat(Stream.of(args), Stream.of("--store", "file:" + folder.resolve(".rubidium")))
                .toArray(String[]::new));
    }

    @Test
    void aFailureIsFoundWithItsCauseAndRunAgain() throws IOException {
        rubidium("trigger", "invoices", "--data", "region=uk", "--data", "rubidium:command=true")
                .succeeded();
        node.awaitOutput("billing.invoices  failed");

        assertThat(rubidium("jobs", "--group", "billing").succeeded()).containsPattern("billing.invoices .* failed");
        assertThat(rubidium("history", "billing.invoices", "--failed", "--since", "1h")
                        .succeeded())
                .contains("status 7", "no rates for uk");
        assertThat(rubidium("history", "invoices", "--errors").succeeded()).contains("    starting\n");
        assertThat(rubidium("history", "invoices", "--until", "2020-01-01").succeeded())
                .isEqualTo("No runs.\n");
        JsonNode failure = rubidium("history", "invoices", "--json").json().get(0);

        Files.createFile(folder.resolve("fixed"));
        rubidium("retry", failure.get("id").asText()).succeeded();
        node.awaitOutput("billing.invoices  succeeded");

        JsonNode success = rubidium("history", "invoices", "--outcome", "succeeded", "--json")
                .json()
                .get(0);
        assertThat(success.get("occurrence")).isEqualTo(failure.get("occurrence"));
        assertThat(rubidium("retry", "invoices").failed(Exit.REFUSED)).contains("succeeded");
    }

    @Test
    void aRunIsSeenAndCancelledFromAnotherProcess() throws IOException {
        assertThat(rubidium("cancel", "hang").failed(Exit.REFUSED)).contains("is not running");
        rubidium("trigger", "hang").succeeded();
        eventually().until(() -> rubidium("running").out().contains("DEFAULT.hang  night-shift"));

        rubidium("cancel", rubidium("running", "--json").json().get(0).get("id").asText())
                .succeeded();

        node.awaitOutput("DEFAULT.hang  cancelled");
        assertThat(rubidium("running", "--json").json()).isEmpty();
        assertThat(rubidium("history", "hang", "--errors").succeeded())
                .contains("sleep was stopped")
                .doesNotContain("Exception");
    }

    @Test
    void aPauseShowsWithItsReasonUntilItIsResumed() throws IOException {
        assertThat(rubidium("pause", "--group", "reprots").failed(Exit.REFUSED)).contains("Did you mean 'reports'?");
        rubidium("pause", "--group", "reports").succeeded();

        JsonNode paused = rubidium("triggers", "--group", "reports", "--state", "paused", "--json")
                .json();
        assertThat(paused).hasSize(1);
        assertThat(paused.get(0).get("reason").asText()).contains("reports");

        rubidium("resume", "--group", "reports", "--from-now").succeeded();
        assertThat(rubidium("triggers", "daily").succeeded()).containsPattern("reports.midnight .* waiting");
    }

    @Test
    void aResumeSaysWhichPausesRemainAndHowToLiftEach() throws IOException {
        node.awaitOutput("held.failing  failed");
        rubidium("pause", "failing").succeeded();
        rubidium("pause", "--group", "held").succeeded();

        assertThat(rubidium("trigger", "failing").err()).contains("rubidium resume --group held");
        rubidium(
                        "cancel",
                        rubidium("runs", "failing", "--state", "paused", "--json")
                                .json()
                                .get(0)
                                .get("id")
                                .asText())
                .succeeded();
        assertThat(rubidium("resume", "--group", "held").succeeded())
                .contains("Resumed job group held.", "rubidium resume held.failing");
        assertThat(rubidium("resume", "failing").succeeded())
                .contains("Resumed job held.failing.", "rubidium resume --trigger 'held.it'\\''s'");
        assertThat(rubidium("resume", "failing").succeeded()).contains("had no pause of its own");
        assertThat(rubidium("resume", "--trigger", "it's", "--json").json().get("stillPaused"))
                .isEmpty();
    }

    @Test
    void aJobWithoutTriggersShowsItsOwnPause() throws IOException {
        rubidium("pause", "hang").succeeded();
        assertThat(rubidium("jobs", "hang").succeeded()).containsPattern("DEFAULT.hang +paused");

        assertThat(rubidium("resume", "hang").succeeded()).isEqualTo("Resumed job DEFAULT.hang.\n");
        assertThat(rubidium("jobs", "hang", "--json")
                        .json()
                        .get(0)
                        .get("paused")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void aWaitingRetryIsListedAndCancelledByItsId() throws IOException {
        String id =
                rubidium("trigger", "flaky", "--json").json().get("occurrence").asText();
        node.awaitOutput("orders.flaky  failed");

        assertThat(rubidium("runs", "flaky").succeeded()).containsPattern("retry +2 +waiting .* " + id);
        assertThat(rubidium("jobs", "flaky", "--json").json().get(0).get("nextFireTime"))
                .isEqualTo(rubidium("runs", "flaky", "--json").json().get(0).get("dueAt"));
        assertThat(rubidium("history", "--occurrence", id).err()).contains("is still owed. Attempt 2");
        assertThat(rubidium("cancel", id).succeeded()).startsWith("Cancelled run");

        assertThat(rubidium("runs", "flaky").succeeded()).isEqualTo("No owed runs.\n");
        assertThat(rubidium("history", "--occurrence", id, "--json").json().findValuesAsText("outcome"))
                .containsExactly("CANCELLED", "FAILED");
        assertThat(rubidium("cancel", id).failed(Exit.REFUSED)).contains("is not running or waiting");
    }

    @Test
    void aFollowUpRunsItsOwnCommandAndIsToldWhatItFollows() throws IOException {
        node.awaitOutput("orders.alert  succeeded");

        JsonNode failure =
                rubidium("history", "--trigger", "order-42", "--json").json().get(0);
        assertThat(Files.readString(folder.resolve("alert.txt")))
                .contains(
                        "RUBIDIUM_JOB=orders.alert\n",
                        "RUBIDIUM_DATA_ORDER=42\n",
                        "RUBIDIUM_FOLLOWS_JOB=orders.charge\n",
                        "RUBIDIUM_FOLLOWS_OCCURRENCE="
                                + failure.get("occurrence").asText())
                .containsPattern("RUBIDIUM_FOLLOWS_ERROR=.*status 3")
                .doesNotContain("RUBIDIUM_DATA_RUBIDIUM_FILE");
    }

    @Test
    void theHistoryOfATriggerIsFoundAfterTheTriggerHasGone() throws IOException {
        node.awaitOutput("orders.charge  failed");

        rubidium("delete", "--trigger", "order-42").succeeded();

        assertThat(rubidium("history", "--trigger", "order-42").succeeded())
                .containsPattern("orders.charge +failed")
                .hasLineCount(2);
        assertThat(rubidium("history", "--trigger", "order-43").failed(Exit.REFUSED))
                .contains("No trigger, owed run or entry");
    }

    @Test
    void aBackfillRunsEachDayOfTheRangeWithBothEnds() throws IOException {
        assertThat(rubidium("backfill", "daily", "--from", "2020-03-01", "--to", "2020-03-03")
                        .succeeded())
                .contains("3 runs");

        node.awaitOutput(Stream.of("01", "02", "03")
                .map(day -> "planned " + Formats.time(Instant.parse("2020-03-" + day + "T00:00:00Z")))
                .toArray(String[]::new));
        assertThat(Files.readAllLines(folder.resolve("days.txt")))
                .containsExactlyInAnyOrder("2020-03-01T00:00:00Z", "2020-03-02T00:00:00Z", "2020-03-03T00:00:00Z");
    }

    @Test
    void aNameThatTwoJobsHaveDeletesNeither() {
        assertThat(rubidium("delete", "twin").failed(Exit.REFUSED)).contains("group 'a'", "group 'b'");

        rubidium("delete", "twin", "--group", "a").succeeded();
        rubidium("delete", "--trigger", "b.later").succeeded();

        assertThat(rubidium("jobs", "twin").succeeded()).contains("b.twin").doesNotContain("a.twin", "waiting");
        assertThat(rubidium("delete", "a.twin").failed(Exit.REFUSED)).contains("There is no job");
    }

    @Test
    void controlCharactersAreShownInTablesAndKeptInJson() throws IOException {
        assertThat(rubidium("jobs", "evil").succeeded())
                .contains("evil\\u001b[2J\\nname")
                .hasLineCount(2);
        assertThat(rubidium("jobs", "evil", "--json").json().get(0).get("name").asText())
                .isEqualTo("evil\033[2J\nname");
    }

    @Test
    void healthIsUpWhileANodeRunsAndDegradedForASchedulerWithNone() throws IOException {
        assertThat(rubidium("health", "--json").json().get("liveNodes").asInt()).isEqualTo(1);

        Result other = rubidium("health", "--scheduler", "other");
        assertThat(other.code()).isEqualTo(Exit.REFUSED);
        assertThat(other.out()).startsWith("DEGRADED");
    }

    @Test
    void theDashboardListensOnLoopbackAndTakesTheTokenThatTheNodeShowed() throws IOException, InterruptedException {
        var link = Pattern.compile("Dashboard: (http://127.0.0.1:\\d+/)\\S*token=(\\S+)")
                .matcher(node.awaitOutput("Dashboard: "));
        assertThat(link.find()).isTrue();
        HttpRequest.Builder metrics = HttpRequest.newBuilder(URI.create(link.group(1) + "metrics"));
        HttpClient client = HttpClient.newHttpClient();

        assertThat(client.send(metrics.build(), BodyHandlers.ofString()).statusCode())
                .isEqualTo(401);
        assertThat(client.send(
                                metrics.header("Authorization", "Bearer " + link.group(2))
                                        .build(),
                                BodyHandlers.ofString())
                        .body())
                .contains("rubidium_");
    }

    @Test
    void aListingThatIsCutSaysSo() {
        Result result = rubidium("jobs", "--limit", "2");

        assertThat(result.succeeded()).hasLineCount(3);
        assertThat(result.err()).contains("--limit 0");
    }
}
