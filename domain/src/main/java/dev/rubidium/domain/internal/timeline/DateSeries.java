package dev.rubidium.domain.internal.timeline;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** Every so many days, weeks, months or years from the anchor, at its time of day. */
record DateSeries(long anchor, int amount, ChronoUnit unit, ZoneId zone) implements Series {
    @Override
    public long atOrAfter(long time) {
        return timeOf(slotsUntil(time - 1));
    }

    @Override
    public long count(long after, long until) {
        return slotsUntil(until) - slotsUntil(after);
    }

    private long slotsUntil(long time) {
        // The estimate uses a unit's average length, so start safely below it.
        long slot = Math.max(0, (time - anchor) / unitMillis() / amount - 1);
        while (timeOf(slot) <= time) {
            slot++;
        }
        return slot;
    }

    private long timeOf(long slot) {
        if (slot == 0) {
            return anchor;
        }
        if (slot * amount > Millis.TOO_LONG / unitMillis() + 1) {
            return Millis.NEVER;
        }
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(anchor), zone)
                .plus(slot * amount, unit)
                .atZone(zone)
                .toInstant()
                .toEpochMilli();
    }

    private long unitMillis() {
        return unit.getDuration().toMillis();
    }
}
