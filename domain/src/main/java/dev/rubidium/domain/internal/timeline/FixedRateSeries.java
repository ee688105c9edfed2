package dev.rubidium.domain.internal.timeline;

import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Instant;

/** Slots 0 to {@code lastSlot}, a fixed elapsed time apart. */
record FixedRateSeries(long anchor, long interval, long lastSlot) implements Series {
    static final long ENDLESS = Long.MAX_VALUE - 1;

    static FixedRateSeries of(SimpleSchedule schedule, Instant anchor) {
        return new FixedRateSeries(
                Millis.of(anchor),
                Math.max(1, Millis.of(schedule.interval())),
                schedule.repeatCount() == Schedule.FOREVER ? ENDLESS : schedule.repeatCount());
    }

    @Override
    public long atOrAfter(long time) {
        long slot = slotsUntil(time - 1);
        return slot > lastSlot ? Millis.NEVER : anchor + slot * interval;
    }

    @Override
    public long count(long after, long until) {
        return slotsUntil(until) - slotsUntil(after);
    }

    /** How many slots are not after {@code time}. */
    long slotsUntil(long time) {
        return time < anchor ? 0 : Math.min((time - anchor) / interval, lastSlot) + 1;
    }

    /** The anchor that puts {@code slot} at {@code time}. */
    Instant anchorFor(long slot, long time) {
        return Instant.ofEpochMilli(time - slot * interval);
    }
}
