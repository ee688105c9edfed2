package dev.rubidium.cli.yaml;

import dev.rubidium.bootstrap.internal.Zones;
import dev.rubidium.domain.internal.value.Names;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads dates and times as people write them, and refuses what could mean two things. */
public final class WrittenTimes {
    private static final List<DateTimeFormatter> DATES = formats(
            "uuuu-M-d",
            "uuuu/M/d",
            "uuuu.M.d",
            "d MMM uuuu",
            "d MMMM uuuu",
            "d-MMM-uuuu",
            "MMM d[,] uuuu",
            "MMMM d[,] uuuu");
    private static final List<DateTimeFormatter> DAYS_OF_YEAR =
            formats("[--]M-d", "d MMM", "d MMMM", "MMM d", "MMMM d");
    private static final List<DateTimeFormatter> DAYS_OF_WEEK = formats("EEE", "EEEE");
    private static final List<DateTimeFormatter> TIMES =
            List.of(DateTimeFormatter.ISO_LOCAL_TIME, format("H:mm[:ss]"), format("h[:mm[:ss]][ ]a"));
    private static final Pattern DATE_AND_TIME = Pattern.compile(
            "(?i)(.{6,20}?)(?:T| +)(\\d{1,2}:\\d\\d[\\d:.]*(?: ?[AP]M)?) *(Z|UTC|GMT|[-+][\\d:]{1,8})?");

    private WrittenTimes() {}

    /** A date with its year first or its month in words. */
    public static LocalDate date(String text) {
        return parse(text, DATES, LocalDate::from, "a date; write it year first, as in 2030-12-25");
    }

    /** A day of every year. */
    public static MonthDay dayOfYear(String text) {
        return parse(text, DAYS_OF_YEAR, MonthDay::from, "a day of the year; write it month first, as in 12-25");
    }

    /** A day of the week, by its name. */
    public static DayOfWeek dayOfWeek(String text) {
        return parse(text, DAYS_OF_WEEK, DayOfWeek::from, "a day of the week, such as mon or monday");
    }

    /** A time of day. */
    public static LocalTime timeOfDay(String text) {
        return parse(text, TIMES, LocalTime::from, "a time of day from 00:00 to 23:59:59");
    }

    /** An instant. Without an offset it is read in the zone, and a bare date is the start of that day. */
    public static Instant instant(String text, Optional<ZoneId> zone) {
        return instant(text, zone, false);
    }

    /** As {@link #instant}, but a bare date is the last millisecond of that day. */
    public static Instant inclusiveEnd(String text, Optional<ZoneId> zone) {
        return instant(text, zone, true);
    }

    private static Instant instant(String text, Optional<ZoneId> zone, boolean endOfDay) {
        var parts = DATE_AND_TIME.matcher(text.strip());
        if (!parts.matches()) {
            LocalDate date = parse(text, DATES, LocalDate::from, "a time such as 2030-01-01T09:00:00Z");
            ZoneId local = requireZone(text, zone);
            return endOfDay
                    ? date.plusDays(1).atStartOfDay(local).toInstant().minusMillis(1)
                    : date.atStartOfDay(local).toInstant();
        }
        LocalDateTime time = date(parts.group(1)).atTime(timeOfDay(parts.group(2)));
        String offset = parts.group(3);
        ZoneId in = offset == null ? requireZone(text, zone) : Zones.parse(offset);
        List<ZoneOffset> offsets = in.getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new IllegalArgumentException("'%s' %s in %s, where the clocks change; add an offset such as %s"
                    .formatted(
                            text,
                            offsets.isEmpty() ? "does not exist" : "comes twice",
                            in,
                            in.getRules().getOffset(time)));
        }
        return time.toInstant(offsets.get(0));
    }

    private static ZoneId requireZone(String text, Optional<ZoneId> zone) {
        return zone.orElseThrow(() -> new IllegalArgumentException(
                "'" + text + "' does not say in which zone; give a 'zone', or write it as in 2030-01-01T09:00:00Z"));
    }

    private static <T> T parse(
            String text, List<DateTimeFormatter> formats, Function<TemporalAccessor, T> value, String expected) {
        DateTimeException refusal = null;
        for (DateTimeFormatter format : formats) {
            try {
                return value.apply(format.parse(text.strip()));
            } catch (DateTimeException e) {
                refusal = e;
            }
        }
        throw new IllegalArgumentException("'" + Names.shorten(text, 60) + "' is not " + expected, refusal);
    }

    private static List<DateTimeFormatter> formats(String... patterns) {
        return Arrays.stream(patterns).map(WrittenTimes::format).toList();
    }

    private static DateTimeFormatter format(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
