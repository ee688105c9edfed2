package dev.rubidium.domain.job;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import java.util.Optional;

/**
 * How often, and how soon, a failed occurrence runs again.
 *
 * @param attempts the most runs of one occurrence, the first included
 * @param delay the wait after the first failure
 * @param factor what each further wait is multiplied by
 * @param maxDelay the longest wait
 * @param jitter the share of each wait, from 0 to 1, that may be taken off to spread retries
 */
public record RetryPolicy(int attempts, Duration delay, double factor, Duration maxDelay, double jitter) {
    /** Checks every part. */
    public RetryPolicy {
        delay = Times.positive("retry delay", delay);
        maxDelay = Times.positive("longest retry delay", maxDelay);
        require(attempts >= 1, "Retry attempts must be at least 1, not " + attempts);
        require(factor >= 1 && Double.isFinite(factor), "The retry factor must be at least 1, not " + factor);
        require(jitter >= 0 && jitter <= 1, "Retry jitter must be from 0 to 1, not " + jitter);
        require(maxDelay.compareTo(delay) >= 0, "The longest retry delay is shorter than the first, " + delay);
    }

    /** Waits the same time after each failure. */
    public static RetryPolicy fixed(int attempts, Duration delay) {
        return new RetryPolicy(attempts, delay, 1, delay, 0);
    }

    /** Doubles the wait after each failure, up to a cap, with a jitter of 0.2. */
    public static RetryPolicy exponential(int attempts, Duration firstDelay, Duration maxDelay) {
        return new RetryPolicy(attempts, firstDelay, 2, maxDelay, 0.2);
    }

    /** This policy with another jitter. */
    public RetryPolicy withJitter(double share) {
        return new RetryPolicy(attempts, delay, factor, maxDelay, share);
    }

    /** The wait after the given attempt failed, counted from 1; empty if that was the last. */
    public Optional<Duration> delayAfter(int attempt, String occurrenceId) {
        if (attempt >= attempts) {
            return Optional.empty();
        }
        double full = Math.min((double) maxDelay.toMillis(), (double) delay.toMillis() * Math.pow(factor, attempt - 1));
        double chance = (double) (Names.stableHash(occurrenceId + "/" + attempt) >>> 11) * 0x1.0p-53;
        return Optional.of(Duration.ofMillis(Math.round(full * (1 - jitter * chance))));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
