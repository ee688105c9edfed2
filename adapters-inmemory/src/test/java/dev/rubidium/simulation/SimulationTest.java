package dev.rubidium.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.occurrence.Occurrence;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code -Dsimulation.seeds=N} runs more seeds, and {@code -Dsimulation.from=SEED} replays one that failed.
 * {@code -Dsimulation.trace=true} prints every command, commit and start. */
class SimulationTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void everyPromiseHoldsThroughCrashesFreezesSkewAndLostCommits() {
        long from = Long.getLong("simulation.from", 0);
        int seeds = Integer.getInteger("simulation.seeds", 300);
        Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
        Set<Occurrence.Cause> causes = new HashSet<>();
        int faults = 0;
        for (long seed = from; seed < from + seeds; seed++) {
            World world = run(seed);
            for (Run run : world.promises().ledger().history()) {
                outcomes.merge(run.outcome(), 1, Integer::sum);
                causes.add(run.occurrence().cause());
            }
            faults += world.faults().count();
        }
        System.out.printf("%d seeds, %d faults: %s%n", seeds, faults, outcomes);
        if (seeds >= 100) {
            assertThat(outcomes)
                    .containsKeys(
                            Outcome.SUCCEEDED,
                            Outcome.FAILED,
                            Outcome.TIMED_OUT,
                            Outcome.CANCELLED,
                            Outcome.LOST,
                            Outcome.MISSED);
            assertThat(causes).containsExactlyInAnyOrder(Occurrence.Cause.values());
        }
    }

    @Test
    void aSeedReplaysExactly() {
        for (long seed = 0; seed < 5; seed++) {
            assertThat(ids(run(seed))).isNotEmpty().isEqualTo(ids(run(seed)));
        }
    }

    private static List<RunId> ids(World world) {
        return world.promises().ledger().history().stream().map(Run::id).toList();
    }

    private World run(long seed) {
        World world = new World(seed, threads);
        try {
            world.run();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError("Seed " + seed + ": " + failure.getMessage(), failure);
        }
        return world;
    }
}
