package dev.rubidium.benchmarks.neighbours;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.benchmarks.neighbours.Observation.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MissTest {
    private final SteadyJob steady = new SteadyJob();

    @BeforeEach
    void fireOnTimeOnce() {
        steady.begin(at(0));
        steady.started(at(0), at(10));
    }

    @Test
    void anOccurrenceThatNeverStartsIsMissedAndLateUntilNow() {
        steady.started(at(2000), at(2300));

        assertThat(steady.missedUntil(at(2500))).isOne();
        assertThat(steady.worstLateness(at(2500), at(4500))).isEqualTo(Duration.ofMillis(3500));
    }

    @Test
    void whatAPauseHeldIsLateFromTheResume() {
        steady.hold(at(500));
        assertThat(steady.owedUntil(at(2500))).containsExactly(at(0));

        steady.release(at(2200));
        steady.started(at(1000), at(2300));
        steady.started(at(2000), at(2400));
        assertThat(steady.owedUntil(at(2500))).hasSize(3);
        assertThat(steady.worstLateness(at(2500), at(4500))).isEqualTo(Duration.ofMillis(200));
    }

    @Test
    void theBoundIsASecondAndOneOfTheNeighboursRuns() {
        assertThat(report(0, 1199).misses()).isEmpty();
        assertThat(report(0, 1200).render()).contains("MISSED: backfill at 14,000: the steady job was 1200 ms late");
    }

    @Test
    void aMissedOccurrenceOrANodeThatBrokeOffIsAMiss() {
        assertThat(report(1, 0).misses()).singleElement().asString().contains("missed 1 of 20");
        assertThat(Observation.failed(Neighbour.BACKFILL, 1, "out of memory").misses())
                .containsExactly("out of memory");
    }

    @Test
    void onlyABystandersCallMustBeQuick() {
        NeighboursReport report =
                report(0, 0, new Call("backfill", 20_000, false, false), new Call("/health", 1001, true, true));

        assertThat(report.misses()).singleElement().asString().contains("/health took 1001 ms");
        assertThat(report.render()).contains("backfill cut off after 20,000 ms");
    }

    private static NeighboursReport report(long missed, long lateness, Call... calls) {
        return new NeighboursReport(List.of(new Observation(
                Neighbour.BACKFILL, 14_000, 20_000, 20, missed, lateness, 1, List.of(calls), "UP", null)));
    }

    private static Instant at(long millis) {
        return Instant.parse("2030-01-01T00:00:00Z").plusMillis(millis);
    }
}
