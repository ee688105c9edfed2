package dev.rubidium.benchmarks.neighbours;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.testdb.Durability;
import dev.rubidium.testdb.PrivateServer;
import dev.rubidium.testdb.TestDatabases;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

class NeighboursRunTest {
    /** Lateness depends on what else the machine does, so only the full run judges it. */
    @Test
    @Timeout(180)
    void theSteadyJobMissesNothingBesideTinyNeighbours(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path logs)
            throws Exception {
        List<Neighbour> neighbours = List.of(Neighbour.DATA_DELETE, Neighbour.TRANSACTION_LIMIT);
        try (PrivateServer server = TestDatabases.privateServer(Durability.RELAXED)) {
            List<Observation> observations =
                    new NeighboursRun(server, Duration.ofSeconds(2), logs, news -> {}).run(neighbours, 0.01);

            assertThat(observations).extracting(Observation::neighbour).isEqualTo(neighbours);
            assertThat(observations)
                    .as(new NeighboursReport(observations).render())
                    .allSatisfy(seen -> {
                        assertThat(seen.failure()).isNull();
                        assertThat(seen.occurrences()).isEqualTo(3);
                        assertThat(seen.missed()).isZero();
                        assertThat(seen.runs()).isPositive();
                        assertThat(seen.calls()).isNotEmpty();
                    });
        }
    }
}
