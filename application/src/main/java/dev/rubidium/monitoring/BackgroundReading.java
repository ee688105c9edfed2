package dev.rubidium.monitoring;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A value that is read on a thread of its own, so that a store that hangs holds up no caller for long. All callers
 * share one read at a time, and nothing is read while nobody asks. Thread-safe.
 */
public final class BackgroundReading<T> {
    /** How long after a read began its callers stop waiting. It leaves time to answer a probe within a second. */
    public static final Duration PATIENCE = Duration.ofMillis(700);

    private static final Logger log = LoggerFactory.getLogger(BackgroundReading.class);

    /**
     * What a caller gets.
     *
     * @param last the value of the last read that succeeded
     * @param lastTook how long that read took
     * @param current whether that read is the newest; if not, the newest has failed or is still going
     * @param sinceAsked how long ago the newest read began
     */
    public record Result<T>(Optional<T> last, Duration lastTook, boolean current, Duration sinceAsked) {}

    private final Supplier<T> source;
    private final Duration freshFor;
    private final LongSupplier freshnessClock;

    private @Nullable CountDownLatch newestEnded;
    private long newestBeganAt;
    private long freshSince;
    private @Nullable T last;
    private Duration lastTook = Duration.ZERO;
    private boolean current;

    /** Reads nothing yet. A result is shared for {@code freshFor}, as measured in the clock's nanoseconds. */
    public BackgroundReading(Supplier<T> source, Duration freshFor, LongSupplier freshnessClock) {
        this.source = source;
        this.freshFor = freshFor;
        this.freshnessClock = freshnessClock;
    }

    /** Begins a read if one is due, without waiting, so that several readings can use the same patience. */
    public void refresh() {
        newestRead();
    }

    /** Begins a read if one is due, and waits for it for what is left of the {@link #PATIENCE}. */
    public Result<T> get() {
        CountDownLatch ended = newestRead();
        try {
            boolean unused = ended.await(PATIENCE.minus(sinceAsked()).toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return result();
    }

    private synchronized CountDownLatch newestRead() {
        if (newestEnded != null
                && (newestEnded.getCount() > 0 || freshnessClock.getAsLong() - freshSince < freshFor.toNanos())) {
            return newestEnded;
        }
        CountDownLatch ended = new CountDownLatch(1);
        Thread reader = new Thread(() -> read(ended), "rubidium-monitor");
        reader.setDaemon(true);
        reader.start();
        newestEnded = ended;
        newestBeganAt = System.nanoTime();
        current = false;
        return ended;
    }

    private void read(CountDownLatch ended) {
        T value = null;
        try {
            value = source.get();
        } catch (RuntimeException e) {
            // The health check reports an outage, and a warning for each scrape would only repeat it.
            log.debug("A monitor could not read the store", e);
        } finally {
            end(value, ended);
        }
    }

    private synchronized void end(@Nullable T value, CountDownLatch ended) {
        if (value != null) {
            last = value;
            lastTook = sinceAsked();
            current = true;
        }
        freshSince = freshnessClock.getAsLong();
        ended.countDown();
    }

    private synchronized Duration sinceAsked() {
        return Duration.ofNanos(System.nanoTime() - newestBeganAt);
    }

    private synchronized Result<T> result() {
        return new Result<>(Optional.ofNullable(last), lastTook, current, sinceAsked());
    }
}
