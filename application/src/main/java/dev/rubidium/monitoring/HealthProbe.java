package dev.rubidium.monitoring;

import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.query.Health;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A scheduler's health within a second, whatever its store does. Thread-safe. */
public final class HealthProbe implements Supplier<Health> {
    /** How long a store that is known to be slow may take before it counts as unreachable. */
    private static final Duration SLOWEST_ANSWER = Duration.ofSeconds(5);

    /** Stands for the last answer until there is one. */
    private static final Health NONE_YET = new Health(false, true, 0, Duration.ZERO, Set.of(), 0, 0, 0, List.of());

    private final BackgroundReading<Health> reading;

    /** Checks nothing yet. An answer is shared for {@code freshFor}, as measured in the clock's nanoseconds. */
    public HealthProbe(Supplier<Health> check, Duration freshFor, LongSupplier freshnessClock) {
        this.reading = new BackgroundReading<>(check, freshFor, freshnessClock);
    }

    @Override
    public Health get() {
        BackgroundReading.Result<Health> result = reading.get();
        Health last = result.last().orElse(NONE_YET);
        if (result.current()) {
            return last;
        }
        // A store that always answers a little late would otherwise be DOWN at every probe.
        boolean knownToBeSlow = last.storeReachable()
                && result.lastTook().compareTo(BackgroundReading.PATIENCE) > 0
                && result.sinceAsked().compareTo(SLOWEST_ANSWER) < 0;
        return knownToBeSlow ? slow(last, result.lastTook()) : silent(last, result.sinceAsked());
    }

    private static Health slow(Health last, Duration took) {
        String problem = "The store is slow: the last health check took " + DurationText.brief(took);
        return new Health(
                true,
                last.leaseHeld(),
                last.liveNodes(),
                last.oldestOverdue(),
                last.unknownJobTypes(),
                last.runningJobs(),
                last.busyWorkers(),
                last.deadlockRetries(),
                Stream.concat(Stream.of(problem), last.problems().stream()).toList());
    }

    /** Keeps this node's own numbers, so that a counter never falls. */
    private static Health silent(Health last, Duration waited) {
        String problem = "The store has not answered for " + DurationText.brief(waited);
        List<String> known = last.storeReachable() ? List.of() : last.problems();
        return new Health(
                false,
                last.leaseHeld(),
                0,
                Duration.ZERO,
                Set.of(),
                0,
                last.busyWorkers(),
                last.deadlockRetries(),
                known.isEmpty() ? List.of(problem) : known);
    }
}
