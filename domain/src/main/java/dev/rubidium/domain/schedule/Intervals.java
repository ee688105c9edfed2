package dev.rubidium.domain.schedule;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;

/** Checks and words that the kinds of schedule share. */
final class Intervals {
    private static final Duration LONGEST = Duration.ofMillis(Long.MAX_VALUE);

    private Intervals() {}

    static void check(Duration interval, String what) {
        if (interval.isNegative() || interval.isZero() || interval.toNanosPart() % 1_000_000 != 0) {
            throw new IllegalArgumentException(
                    "The " + what + " must be a whole number of milliseconds above zero, not " + interval);
        }
        if (interval.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("The " + what + " can be at most " + LONGEST + ", not " + interval);
        }
    }

    static void checkRepeatCount(int repeatCount) {
        if (repeatCount < Schedule.FOREVER) {
            throw new IllegalArgumentException(
                    "The repeat count must be 0 or more, or -1 for ever, not " + repeatCount);
        }
    }

    static String every(String words) {
        return "every " + (words.startsWith("1 ") ? words.substring(2) : words);
    }

    static String times(int repeatCount) {
        return switch (repeatCount) {
            case Schedule.FOREVER -> "";
            case 0 -> ", once";
            default -> ", " + (repeatCount + 1L) + " times";
        };
    }

    static String in(Optional<ZoneId> zone) {
        return zone.map(id -> " (" + id + ")").orElse("");
    }
}
