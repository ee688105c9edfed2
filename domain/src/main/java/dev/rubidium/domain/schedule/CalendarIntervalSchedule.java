package dev.rubidium.domain.schedule;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;

import dev.rubidium.domain.internal.value.DurationText;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Fires at the trigger's start and then every {@code amount} units. Each time is computed from the start, so January
 * 31 leads to February 28 and then March 31. Days and longer units keep the time of day; shorter ones are elapsed time.
 *
 * @param unit seconds, minutes, hours, days, weeks, months or years
 */
public record CalendarIntervalSchedule(
        int amount, ChronoUnit unit, Optional<ZoneId> zone, CalendarMisfirePolicy misfirePolicy) implements Schedule {
    private static final List<ChronoUnit> UNITS = List.of(SECONDS, MINUTES, HOURS, DAYS, WEEKS, MONTHS, YEARS);

    public CalendarIntervalSchedule {
        Objects.requireNonNull(zone, "zone");
        Objects.requireNonNull(misfirePolicy, "misfirePolicy");
        if (amount < 1) {
            throw new IllegalArgumentException("A calendar interval must be 1 or more, not " + amount);
        }
        if (!UNITS.contains(unit)) {
            throw new IllegalArgumentException("A calendar interval counts one of " + UNITS + ", not " + unit);
        }
    }

    /** A copy that follows the clocks of {@code zone}. */
    public CalendarIntervalSchedule inZone(ZoneId zone) {
        return new CalendarIntervalSchedule(amount, unit, Optional.of(zone), misfirePolicy);
    }

    /** A copy with this misfire policy. */
    public CalendarIntervalSchedule onMisfire(CalendarMisfirePolicy policy) {
        return new CalendarIntervalSchedule(amount, unit, zone, policy);
    }

    @Override
    public boolean ignoresMisfires() {
        return misfirePolicy == CalendarMisfirePolicy.IGNORE;
    }

    @Override
    public String describe() {
        return Intervals.every(DurationText.exact(amount, unit)) + Intervals.in(zone);
    }
}
