package dev.rubidium.benchmarks.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.testdb.Durability;
import dev.rubidium.testdb.PrivateServer;
import dev.rubidium.testdb.TestDatabases;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ChaosRunTest {
    @Test
    @Timeout(300)
    void aShortRunWithEveryKindOfFaultBreaksNoPromise(
            @TempDir(cleanup = org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        ChaosOptions options =
                new ChaosOptions(Duration.ofSeconds(32), Duration.ofSeconds(3), Duration.ofSeconds(2), 1);
        try (PrivateServer server = TestDatabases.privateServer(Durability.FULL, ChaosRun.SERVER_OPTION);
                ChaosRun run = new ChaosRun(options, server, folder, news -> {})) {
            ChaosReport report = run.run();

            assertThat(report.violationCount()).as(report.render()).isZero();
            assertThat(report.faults()).contains(Fault.values());
            assertThat(report.firings()).isGreaterThan(6000);
            assertThat(report.outcomes())
                    .containsKeys(Outcome.SUCCEEDED, Outcome.FAILED, Outcome.TIMED_OUT, Outcome.LOST, Outcome.MISSED);
        }
    }

    @Test
    void aRunTooShortForItsLeaseIsRefused() {
        assertThatThrownBy(() ->
                        new ChaosOptions(Duration.ofSeconds(30), Duration.ofSeconds(15), Duration.ofSeconds(6), 1))
                .hasMessageContaining("--duration must be from 48s");
    }
}
