package dev.rubidium.domain.internal.value;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The range and precision of stored times: whole milliseconds, up to the year 9999. */
public final class Times {
    /** The longest timeout, delay or threshold. */
    public static final Duration MAX_DURATION = Duration.ofDays(36_500);

    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");

    private Times() {}

    /** The first whole millisecond at or after the time, so that nothing starts early. */
    public static Instant roundUp(String what, Instant time) {
        if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
            throw new IllegalArgumentException("The " + what + " " + time + " is outside the years 1 to 9999");
        }
        Instant whole = time.truncatedTo(ChronoUnit.MILLIS);
        return whole.equals(time) ? time : whole.plusMillis(1);
    }

    /** The duration in whole milliseconds, which must be at least one. */
    public static Duration positive(String what, Duration duration) {
        if (duration.compareTo(Duration.ofMillis(1)) < 0 || duration.compareTo(MAX_DURATION) > 0) {
            throw new IllegalArgumentException("The " + what + " must be from 1 ms to 100 years, not " + duration);
        }
        return duration.truncatedTo(ChronoUnit.MILLIS);
    }

    /** The later of two times. */
    public static Instant later(Instant one, Instant other) {
        return one.isBefore(other) ? other : one;
    }
}
