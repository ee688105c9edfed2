package dev.rubidium.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rubidium.testdb.Durability;
import dev.rubidium.testdb.PrivateServer;
import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkCommandTest {
    private final StringWriter printed = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void aBurstOnTheUsersServerGivesRatiosAndLeavesTheServerAsItWas() throws Exception {
        try (PrivateServer server = TestDatabases.privateServer(Durability.RELAXED);
                TestDatabase users = server.newDatabase()) {
            server.execute("CREATE TABLE " + users.name() + ".scheduled_tasks (precious INT)");
            List<String> before = tables(server);
            Path json = folder.resolve("result.json");

            int status = run(
                    "burst",
                    "--rounds=1",
                    "--warm-up=0",
                    "--scale=0.0002",
                    "--jvm-option=-XX:TieredStopAtLevel=1",
                    "--jdbc-url=" + users.url(),
                    "--json=" + json,
                    "--chart=" + folder.resolve("chart.svg"));

            assertThat(status).as("%s", printed).isZero();
            JsonNode ratios = new ObjectMapper().readTree(json.toFile()).at("/burst/ratios");
            assertThat(ratios.path("quartz").asDouble()).isPositive();
            assertThat(ratios.path("db-scheduler").asDouble()).isPositive();
            assertThat(folder.resolve("chart.svg")).isNotEmptyFile();
            assertThat(tables(server)).isEqualTo(before).isNotEmpty();
            assertThat(printed + Files.readString(json))
                    .doesNotContain(users.url().replaceAll(".*password=([^&]+).*", "$1"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "brust | Choose from: burst-recoverable, burst",
                "burst --only=spring | Nothing to run",
                "verbs --work=nap | No work is called 'nap'",
                "neighbours --work=nap | There is no neighbour 'nap'",
                "neighbours --scale=0 | --scale must be above 0",
                "--rounds=0 | --rounds must be from 1 to 100",
                "--json=no/such/folder/result.json | Cannot write no/such/folder/result.json",
                "--jdbc-url=jdbc:postgresql://127.0.0.1/x?password=hunter2 | Expected a URL like jdbc:mysql:",
                "jdbc:mysql://127.0.0.1/?user=me&password=hunter2 | password=***",
                "--url=jdbc:mysql://me:hunter2@127.0.0.1/ | me:***@"
            })
    void badArgumentsAreRefusedBeforeAnyWorkAndWithoutShowingPasswords(String arguments, String message) {
        assertThat(run(arguments.split(" "))).isEqualTo(2);
        assertThat(printed.toString()).contains(message).doesNotContain("hunter2");
    }

    private int run(String... arguments) {
        PrintWriter out = new PrintWriter(printed, true);
        return BenchmarkCommand.commandLine().setOut(out).setErr(out).execute(arguments);
    }

    private static List<String> tables(PrivateServer server) throws SQLException {
        try (Connection connection = server.connectAsAdministrator();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT CONCAT_WS('.', schema_name, table_name) FROM information_schema.schemata"
                                + " LEFT JOIN information_schema.tables ON table_schema = schema_name WHERE schema_name LIKE 'rubidium%' ORDER BY 1")) {
            List<String> tables = new ArrayList<>();
            while (rows.next()) {
                tables.add(rows.getString(1));
            }
            return tables;
        }
    }
}
