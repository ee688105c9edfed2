package dev.rubidium.application.duty;

import java.time.Instant;

/** A node's own two clocks. Due times and leases are judged by the store's. */
public interface TimeSource {
    /** The machine's clocks. */
    TimeSource SYSTEM = new TimeSource() {
        @Override
        public Instant now() {
            return Instant.ofEpochMilli(System.currentTimeMillis());
        }

        @Override
        public long monotonicMicros() {
            return System.nanoTime() / 1000;
        }
    };

    /** The time of day, in whole milliseconds. */
    Instant now();

    /** A count that never jumps, for waits. Microseconds, so that a test can span centuries. */
    long monotonicMicros();
}
