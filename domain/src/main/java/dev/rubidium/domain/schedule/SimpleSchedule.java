package dev.rubidium.domain.schedule;

import dev.rubidium.domain.internal.value.DurationText;
import java.time.Duration;
import java.util.Objects;

/**
 * Fires at the trigger's start and then at a fixed rate of elapsed time, whatever the clocks do.
 *
 * @param interval whole milliseconds; zero only if it never repeats
 * @param repeatCount the slots after the first, or {@link Schedule#FOREVER}. A slot that a calendar excludes is spent.
 */
public record SimpleSchedule(Duration interval, int repeatCount, SimpleMisfirePolicy misfirePolicy)
        implements Schedule {
    public SimpleSchedule {
        Objects.requireNonNull(misfirePolicy, "misfirePolicy");
        Intervals.checkRepeatCount(repeatCount);
        if (repeatCount != 0 || !interval.isZero()) {
            Intervals.check(interval, "interval of a repeating schedule");
        }
    }

    /** A copy that repeats {@code repeatCount} times after its first run. */
    public SimpleSchedule withRepeatCount(int repeatCount) {
        return new SimpleSchedule(interval, repeatCount, misfirePolicy);
    }

    /** A copy with this misfire policy. */
    public SimpleSchedule onMisfire(SimpleMisfirePolicy policy) {
        return new SimpleSchedule(interval, repeatCount, policy);
    }

    /** Whether it fires only at the trigger's start. */
    public boolean isOneShot() {
        return repeatCount == 0;
    }

    @Override
    public boolean ignoresMisfires() {
        return misfirePolicy == SimpleMisfirePolicy.IGNORE;
    }

    @Override
    public String describe() {
        return isOneShot() ? "once" : Intervals.every(DurationText.exact(interval)) + Intervals.times(repeatCount);
    }
}
