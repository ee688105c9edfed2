package dev.rubidium.application.context;

import dev.rubidium.application.duty.TimeSource;
import java.time.Instant;

/** The store's time as this node last saw it, carried forward by the monotonic clock. */
public final class StoreClock {
    private static final long TOLERATED_LAG_MILLIS = 2000;

    private final TimeSource time;
    private volatile long offsetMicros;
    private boolean synced;

    StoreClock(TimeSource time) {
        this.time = time;
        this.offsetMicros = time.now().toEpochMilli() * 1000 - time.monotonicMicros();
    }

    /**
     * Takes note of a time that the store read somewhere between the question and now. A statement that waited for a
     * lock tells little, so the estimate changes only as far as the reading contradicts it.
     */
    public synchronized void sync(Instant storeNow, long askedAtMicros) {
        long micros = storeNow.toEpochMilli() * 1000;
        long least = micros - time.monotonicMicros();
        long most = micros + 999 - askedAtMicros;
        offsetMicros = synced && offsetMicros <= most ? Math.max(offsetMicros, least) : least;
        synced = true;
    }

    /** The estimate, which is never ahead of the store. */
    public Instant now() {
        return Instant.ofEpochMilli(Math.floorDiv(time.monotonicMicros() + offsetMicros, 1000));
    }

    /**
     * The time up to which triggers may fire. A node whose own clock is a little behind waits for that too, so that a
     * midnight job that asks for the date gets the new day.
     */
    public Instant horizon(Instant storeNow) {
        Instant local = time.now();
        long lag = storeNow.toEpochMilli() - local.toEpochMilli();
        return lag > 0 && lag <= TOLERATED_LAG_MILLIS ? local : storeNow;
    }
}
