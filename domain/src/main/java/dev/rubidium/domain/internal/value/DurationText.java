package dev.rubidium.domain.internal.value;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Durations in English, for schedules, the dashboard and the command line. */
public final class DurationText {
    /** From this many of a unit on, the next smaller unit adds too little to be worth reading. */
    private static final int DETAIL_BELOW = 10;

    private DurationText() {}

    /** A duration that someone chose, in the largest unit up to hours that divides it: "90 minutes". */
    public static String exact(Duration duration) {
        long millis = duration.toMillis();
        for (ChronoUnit unit : List.of(ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)) {
            long size = unit.getDuration().toMillis();
            if (millis % size == 0) {
                return exact(millis / size, unit);
            }
        }
        return exact(millis, ChronoUnit.MILLIS);
    }

    /** An amount with its unit: "1 month", "2 weeks". */
    public static String exact(long amount, ChronoUnit unit) {
        String plural = unit == ChronoUnit.MILLIS ? "milliseconds" : unit.name().toLowerCase(Locale.ROOT);
        return amount + " " + (amount == 1 ? plural.substring(0, plural.length() - 1) : plural);
    }

    /** A duration that was measured, rounded down to at most two units: "1 h 30 min". A negative one is "0 ms". */
    public static String brief(Duration duration) {
        long days = duration.toDays();
        if (days > 0) {
            return String.format(Locale.ENGLISH, "%,d d", days)
                    + (days < DETAIL_BELOW ? rest(duration.toHoursPart(), "h") : "");
        }
        if (duration.toHours() > 0) {
            return duration.toHours() + " h" + rest(duration.toMinutesPart(), "min");
        }
        long minutes = duration.toMinutes();
        if (minutes > 0) {
            return minutes + " min" + (minutes < DETAIL_BELOW ? rest(duration.toSecondsPart(), "s") : "");
        }
        long seconds = duration.toSeconds();
        if (seconds > 0) {
            int tenths = seconds < DETAIL_BELOW ? duration.toMillisPart() / 100 : 0;
            return seconds + (tenths == 0 ? "" : "." + tenths) + " s";
        }
        return Math.max(0, duration.toMillis()) + " ms";
    }

    private static String rest(int amount, String unit) {
        return amount == 0 ? "" : " " + amount + " " + unit;
    }
}
