package dev.rubidium.application.event;

import dev.rubidium.application.duty.Driver;
import dev.rubidium.application.duty.TimeSource;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The calls that the scheduler's own threads have for one listener. They are made in order, on another thread. */
final class Mailbox {
    /** About so many bytes of calls are kept for a listener that is behind. */
    private static final long CAPACITY = 16_000_000;

    /** A listener that is only a little slower than a burst gets this long to make room. */
    private static final long WAIT_FOR_ROOM_MILLIS = 100;

    private static final long STUCK_AFTER_MICROS = 5_000_000;
    private static final Logger LOG = LoggerFactory.getLogger(Mailbox.class);

    private final String listener;
    private final Driver driver;
    private final TimeSource time;
    private final Queue<Letter> letters = new ArrayDeque<>();
    private long weight;
    private long dropped;
    private volatile boolean draining;
    private volatile @Nullable Thread reader;
    private volatile long callBeganAt;

    private record Letter(Runnable call, long weight) {}

    Mailbox(Object listener, Driver driver, TimeSource time) {
        this.listener = listener.getClass().getName();
        this.driver = driver;
        this.time = time;
    }

    /** Queues a call, or drops it if the listener is too far behind: it must not stop the scheduler or fill its heap. */
    void post(Runnable call, long callWeight) {
        synchronized (this) {
            boolean full = dropped > 0 || weight >= CAPACITY;
            if (full && dropped == 0) {
                awaitRoom();
            }
            // Once full, it must be half empty to take calls again. So a slow listener costs one wait, not one a call.
            if (full && weight >= CAPACITY / 2) {
                if (dropped++ == 0) {
                    LOG.error("Listener {} is too far behind, and misses calls until it has caught up", listener);
                }
                return;
            }
            if (dropped > 0) {
                LOG.error("Listener {} has missed {} calls", listener, dropped);
                dropped = 0;
            }
            letters.add(new Letter(call, callWeight));
            weight += callWeight;
            if (draining) {
                return;
            }
            callBeganAt = time.monotonicMicros();
            draining = true;
        }
        driver.runListener(this::drain);
    }

    boolean isIdle() {
        return !draining;
    }

    boolean runsCurrentThread() {
        return Thread.currentThread().equals(reader);
    }

    /** What is wrong with the listener, in words. */
    synchronized Optional<String> problem() {
        long busy = time.monotonicMicros() - callBeganAt;
        if (draining && busy > STUCK_AFTER_MICROS) {
            return Optional.of("Listener " + listener + " has been stuck in one call for " + busy / 1_000_000 + " s");
        }
        return draining && dropped > 0
                ? Optional.of("Listener " + listener + " is too slow, and has missed " + dropped + " calls")
                : Optional.empty();
    }

    @SuppressWarnings("WaitNotInLoop") // The caller looks again, and an early return only shortens the grace.
    private void awaitRoom() {
        try {
            wait(WAIT_FOR_ROOM_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void drain() {
        for (Letter letter = next(); letter != null; letter = next()) {
            letter.call().run();
        }
    }

    private synchronized @Nullable Letter next() {
        Letter letter = letters.poll();
        reader = letter == null ? null : Thread.currentThread();
        draining = letter != null;
        callBeganAt = time.monotonicMicros();
        weight -= letter == null ? 0 : letter.weight();
        if (weight < CAPACITY / 2) {
            notifyAll();
        }
        return letter;
    }
}
