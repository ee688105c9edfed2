package dev.rubidium.bootstrap.internal;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations as people type them, for properties, jobs files and the command line. */
public final class Durations {
    /** The longest text that is read. */
    public static final int MAX_LENGTH = 100;

    private static final String HOW = "Write it like 500ms, 15s, 5m, 1h30m, 2 days or PT15S";
    private static final Pattern TERM =
            Pattern.compile("(\\d+(?:[.,]\\d+)?|\\.\\d+) ?([a-z]+)\\.?(?:,? ?(?:and )?(?=\\d)|$)");
    private static final Pattern STOPWATCH = Pattern.compile("(\\d+):([0-5]\\d):([0-5]\\d(?:\\.\\d+)?)");
    private static final Pattern ISO_WEEKS = Pattern.compile("p(\\d+w)");

    private enum Unit {
        MILLISECOND(1, "ms|msecs?|millis?|milliseconds?"),
        SECOND(1000, "s|secs?|seconds?"),
        MINUTE(60_000, "m|mins?|minutes?"),
        HOUR(3_600_000, "h|hrs?|hours?"),
        DAY(86_400_000, "d|days?"),
        WEEK(604_800_000, "w|wks?|weeks?");

        private final long millis;
        private final Pattern spellings;

        Unit(long millis, String spellings) {
            this.millis = millis;
            this.spellings = Pattern.compile(spellings);
        }
    }

    private Durations() {}

    /**
     * Reads {@code 15s}, {@code 1.5 hours}, {@code 1h 30m}, {@code 01:30:00} or ISO 8601's {@code PT1H30M}, in any
     * letter case. A day is 24 hours. The result is whole milliseconds, from zero to 100 years.
     *
     * @throws IllegalArgumentException for anything else, and for what could mean two things: a number without a unit,
     *     {@code 1M} or {@code 1,000s}
     */
    public static Duration parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw refusal(text, "it has more than " + MAX_LENGTH + " characters");
        }
        String tidy = text.replaceAll("[\\h\\v]+", " ").strip();
        if (tidy.matches("[\\d.,]+ ?M")) {
            throw refusal(text, "M could be minutes or months");
        }
        BigDecimal millis = millis(text, tidy.toLowerCase(Locale.ROOT));
        if (millis.signum() < 0 || millis.compareTo(BigDecimal.valueOf(Times.MAX_DURATION.toMillis())) > 0) {
            throw refusal(text, "it is not between zero and 100 years");
        }
        if (millis.stripTrailingZeros().scale() > 0) {
            throw refusal(text, "it is not a whole number of milliseconds");
        }
        return Duration.ofMillis(millis.longValueExact());
    }

    private static BigDecimal millis(String text, String tidy) {
        if (tidy.equals("0")) {
            return BigDecimal.ZERO;
        }
        if (tidy.matches("[\\d.,]+")) {
            throw refusal(text, "it has no unit");
        }
        if (tidy.matches(".*\\d,\\d{3}(?!\\d).*")) {
            throw refusal(text, "the comma could mark thousands or decimals");
        }
        Matcher stopwatch = STOPWATCH.matcher(tidy);
        if (stopwatch.matches()) {
            return sumOfTerms(text, stopwatch.replaceFirst("$1h$2m$3s"));
        }
        Matcher weeks = ISO_WEEKS.matcher(tidy);
        if (weeks.matches()) {
            return sumOfTerms(text, weeks.group(1));
        }
        return tidy.startsWith("p") ? iso(text, tidy) : sumOfTerms(text, tidy);
    }

    private static BigDecimal iso(String text, String tidy) {
        try {
            Duration duration = Duration.parse(tidy);
            return BigDecimal.valueOf(duration.toSeconds())
                    .add(BigDecimal.valueOf(duration.toNanosPart(), 9))
                    .movePointRight(3);
        } catch (DateTimeParseException e) {
            throw refusal(text, "it is not ISO 8601 in days, hours, minutes and seconds");
        }
    }

    private static BigDecimal sumOfTerms(String text, String terms) {
        BigDecimal sum = BigDecimal.ZERO;
        Set<Unit> seen = EnumSet.noneOf(Unit.class);
        Matcher term = TERM.matcher(terms);
        do {
            if (!term.lookingAt()) {
                throw refusal(text, "each part must be a number, without a sign, and a unit");
            }
            Unit unit = unit(text, term.group(2));
            if (!seen.add(unit)) {
                throw refusal(text, "it has the same unit twice");
            }
            sum = sum.add(new BigDecimal(term.group(1).replace(',', '.')).multiply(BigDecimal.valueOf(unit.millis)));
            term.region(term.end(), terms.length());
        } while (term.regionStart() < terms.length());
        return sum;
    }

    private static Unit unit(String text, String word) {
        if (word.matches("mo|months?|y|yrs?|years?")) {
            throw refusal(text, "months and years have no fixed length");
        }
        return Arrays.stream(Unit.values())
                .filter(unit -> unit.spellings.matcher(word).matches())
                .findFirst()
                .orElseThrow(() -> refusal(text, "'" + word + "' is not a unit"));
    }

    private static IllegalArgumentException refusal(String text, String reason) {
        return new IllegalArgumentException(
                "Cannot read '%s' as a duration: %s. %s".formatted(Names.shorten(text, MAX_LENGTH), reason, HOW));
    }
}
