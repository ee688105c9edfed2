package dev.rubidium.domain.schedule;

import dev.rubidium.domain.internal.value.DurationText;
import java.time.Duration;
import java.util.Objects;

/**
 * Fires at the trigger's start and then {@code delay} after the last attempt of each run has ended. If a calendar excludes that time, it
 * fires at the first instant that is included.
 */
public record FixedDelaySchedule(Duration delay, CalendarMisfirePolicy misfirePolicy) implements Schedule {
    public FixedDelaySchedule {
        Objects.requireNonNull(misfirePolicy, "misfirePolicy");
        Intervals.check(delay, "delay");
    }

    /** A copy with this misfire policy. {@code DO_NOTHING} waits for one more delay. */
    public FixedDelaySchedule onMisfire(CalendarMisfirePolicy policy) {
        return new FixedDelaySchedule(delay, policy);
    }

    @Override
    public boolean ignoresMisfires() {
        return misfirePolicy == CalendarMisfirePolicy.IGNORE;
    }

    @Override
    public String describe() {
        return DurationText.exact(delay) + " after each run ends";
    }
}
