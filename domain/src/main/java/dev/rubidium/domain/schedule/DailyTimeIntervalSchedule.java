package dev.rubidium.domain.schedule;

import dev.rubidium.domain.internal.value.DurationText;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * On each of its days, fires at {@code from} and then every {@code interval} of elapsed time, up to and including
 * {@code to}.
 *
 * @param interval at most 24 hours
 * @param repeatCount the runs after the first, over all days, or {@link Schedule#FOREVER}. Times that are excluded or
 *     dropped do not count.
 */
public record DailyTimeIntervalSchedule(
        Duration interval,
        LocalTime from,
        LocalTime to,
        Set<DayOfWeek> days,
        int repeatCount,
        Optional<ZoneId> zone,
        CalendarMisfirePolicy misfirePolicy)
        implements Schedule {
    public DailyTimeIntervalSchedule {
        Objects.requireNonNull(zone, "zone");
        Objects.requireNonNull(misfirePolicy, "misfirePolicy");
        Intervals.check(interval, "daily interval");
        Intervals.checkRepeatCount(repeatCount);
        from = from.truncatedTo(ChronoUnit.MILLIS);
        to = to.truncatedTo(ChronoUnit.MILLIS);
        if (interval.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("A daily interval can be at most 24 hours, not "
                    + DurationText.exact(interval) + ": use a calendar interval");
        }
        if (to.isBefore(from)) {
            throw new IllegalArgumentException("The daily window " + from + " to " + to
                    + " ends before it starts: to cross midnight, use two triggers or a daily calendar");
        }
        if (days.isEmpty()) {
            throw new IllegalArgumentException("A daily interval needs at least one day of the week");
        }
        days = Collections.unmodifiableSet(EnumSet.copyOf(days));
    }

    /** A copy with this window, both ends included. */
    public DailyTimeIntervalSchedule between(LocalTime from, LocalTime to) {
        return new DailyTimeIntervalSchedule(interval, from, to, days, repeatCount, zone, misfirePolicy);
    }

    /** A copy that fires only on these days. */
    public DailyTimeIntervalSchedule onDays(DayOfWeek... days) {
        return onDays(Set.copyOf(List.of(days)));
    }

    /** A copy that fires only on these days. */
    public DailyTimeIntervalSchedule onDays(Set<DayOfWeek> days) {
        return new DailyTimeIntervalSchedule(interval, from, to, days, repeatCount, zone, misfirePolicy);
    }

    /** A copy that fires only from Monday to Friday. */
    public DailyTimeIntervalSchedule onWeekdays() {
        return onDays(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));
    }

    /** A copy that repeats {@code repeatCount} times after its first run. */
    public DailyTimeIntervalSchedule withRepeatCount(int repeatCount) {
        return new DailyTimeIntervalSchedule(interval, from, to, days, repeatCount, zone, misfirePolicy);
    }

    /** A copy that follows the clocks of {@code zone}. */
    public DailyTimeIntervalSchedule inZone(ZoneId zone) {
        return new DailyTimeIntervalSchedule(interval, from, to, days, repeatCount, Optional.of(zone), misfirePolicy);
    }

    /** A copy with this misfire policy. */
    public DailyTimeIntervalSchedule onMisfire(CalendarMisfirePolicy policy) {
        return new DailyTimeIntervalSchedule(interval, from, to, days, repeatCount, zone, policy);
    }

    @Override
    public boolean ignoresMisfires() {
        return misfirePolicy == CalendarMisfirePolicy.IGNORE;
    }

    @Override
    public String describe() {
        String onDays = days.stream()
                .map(day -> day.getDisplayName(TextStyle.FULL, Locale.ENGLISH))
                .collect(Collectors.joining(", ", " on ", ""));
        return Intervals.every(DurationText.exact(interval)) + " from " + from + " to " + to
                + (days.size() == 7 ? "" : onDays) + Intervals.times(repeatCount) + Intervals.in(zone);
    }
}
