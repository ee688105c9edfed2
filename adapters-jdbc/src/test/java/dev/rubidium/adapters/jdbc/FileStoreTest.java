package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.key.TriggerKey;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FileStoreTest {
    @TempDir
    Path folder;

    private Process writer;
    private BufferedReader committed;

    @BeforeEach
    void startWriter() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        writer = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FileWriterProcess.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        committed = writer.inputReader(UTF_8);
    }

    @AfterEach
    void killWriter() {
        writer.toHandle().destroyForcibly();
        writer.onExit().join();
    }

    @Test
    void aKilledProcessLosesNoCommit() {
        List<String> names = new ArrayList<>(committed.lines().limit(300).toList());
        killWriter();
        committed.lines().forEach(names::add);

        try (JobStore store = JdbcStore.file(folder).create(SETTINGS)) {
            assertThat(names).hasSizeGreaterThanOrEqualTo(300).isSubsetOf(storedNames(store));
        }
    }

    @Test
    void aSecondProcessWorksBesideTheFirstOverLoopbackAndTakesOverWhenItDies() throws IOException {
        assertThat(committed.readLine()).isEqualTo("t0");

        try (JobStore store = JdbcStore.file(folder).create(SETTINGS)) {
            write(store, changes -> changes.triggers().insert(row("guest")));
            assertThat(storedNames(store)).contains("t0", "guest");
            try (Stream<Path> files = Files.list(folder)) {
                assertThat(files.filter(file -> file.toString().endsWith(".server")))
                        .singleElement()
                        .satisfies(file -> assertThat(file).content().startsWith("127.0.0.1:"));
            }

            killWriter();

            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .until(() -> storedNames(store).contains("guest"));
        }
    }

    private static List<String> storedNames(JobStore store) {
        return store.read(reader -> reader.triggerKeys(new TriggerSelection.All(), null, Integer.MAX_VALUE)).stream()
                .map(TriggerKey::name)
                .toList();
    }
}
