package dev.rubidium.domain.internal.timeline;

import java.time.Duration;
import java.time.Instant;

/** Epoch milliseconds, held so close to the years 1 to 9999 that adding and subtracting them cannot overflow. */
final class Millis {
    /** No time: later than all others. */
    static final long NEVER = Long.MAX_VALUE;

    static final long FIRST = Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();
    static final long LAST = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

    /** An interval that leads from any time to beyond the last. */
    static final long TOO_LONG = LAST - FIRST + 1;

    private Millis() {}

    static long of(Instant time) {
        long second = time.getEpochSecond();
        if (second > LAST / 1000) {
            return LAST + 1;
        }
        return second < FIRST / 1000 ? FIRST : time.toEpochMilli();
    }

    static long of(Duration interval) {
        return interval.toSeconds() > TOO_LONG / 1000 ? TOO_LONG : interval.toMillis();
    }
}
