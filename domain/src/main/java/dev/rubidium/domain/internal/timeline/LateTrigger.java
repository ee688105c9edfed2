package dev.rubidium.domain.internal.timeline;

import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Instant;
import java.util.Optional;

/** Applies a misfire policy to a position that is before {@code now}. */
record LateTrigger(Timeline timeline, Position late, Instant now) {
    Misfire applyPolicy() {
        Schedule schedule = timeline.schedule();
        if (occurrences().hasEndedAt(nowMillis())) {
            return new Misfire(Optional.empty(), missedUntil(nowMillis()));
        }
        if (schedule instanceof SimpleSchedule simple) {
            return applyPolicy(simple);
        }
        if (policyOf(schedule) != CalendarMisfirePolicy.DO_NOTHING) {
            return fireNow(late.anchor(), late.index(), missedUntil(nowMillis()) - 1);
        }
        return schedule instanceof FixedDelaySchedule
                ? new Misfire(timeline.afterRunEnded(late, now), 1)
                : dropBefore(nowMillis() + 1);
    }

    Misfire dropBefore(long time) {
        long index = timeline.schedule() instanceof SimpleSchedule simple
                ? indexAt(FixedRateSeries.of(simple, late.anchor()), time - 1) + 1
                : late.index();
        return new Misfire(occurrences().atOrAfter(time, index), missedUntil(time - 1));
    }

    private Misfire applyPolicy(SimpleSchedule simple) {
        FixedRateSeries slots = FixedRateSeries.of(simple, late.anchor());
        // Only a schedule with a count has runs to keep.
        boolean counted = simple.repeatCount() > 0;
        return switch (simple.misfirePolicy()) {
            case IGNORE -> new Misfire(Optional.of(late), 0);
            case SMART ->
                simple.repeatCount() == Schedule.FOREVER ? dropBefore(nowMillis() + 1) : restartNow(slots, counted);
            case FIRE_NOW, RESCHEDULE_NOW_WITH_REMAINING_REPEAT_COUNT -> restartNow(slots, false);
            case RESCHEDULE_NOW_WITH_EXISTING_REPEAT_COUNT -> restartNow(slots, counted);
            case RESCHEDULE_NEXT_WITH_EXISTING_COUNT -> counted ? postpone(slots) : dropBefore(nowMillis() + 1);
            case RESCHEDULE_NEXT_WITH_REMAINING_COUNT -> dropBefore(nowMillis() + 1);
        };
    }

    private Misfire restartNow(FixedRateSeries slots, boolean keepRuns) {
        long slot = keepRuns ? late.index() : indexAt(slots, nowMillis());
        return fireNow(slots.anchorFor(slot, nowMillis()), slot, keepRuns ? 0 : missedUntil(nowMillis()) - 1);
    }

    private Misfire postpone(FixedRateSeries slots) {
        long nextSlot = nowMillis() + slots.interval() - (nowMillis() - slots.anchor()) % slots.interval();
        Optional<Position> next =
                new Occurrences(timeline, slots.anchorFor(late.index(), nextSlot)).atOrAfter(nextSlot, late.index());
        return new Misfire(next, next.isPresent() ? 0 : missedUntil(nowMillis()));
    }

    /** The index of the last slot that was missed by {@code time}. */
    private long indexAt(FixedRateSeries slots, long time) {
        return late.index() + slots.count(Millis.of(late.next()), time);
    }

    private Misfire fireNow(Instant anchor, long index, long skipped) {
        return new Misfire(Optional.of(new Position(now, late.planned(), anchor, index)), skipped);
    }

    /** The late occurrence and those that follow it up to {@code time}. */
    private long missedUntil(long time) {
        return 1 + occurrences().count(Millis.of(late.next()), time);
    }

    private Occurrences occurrences() {
        return new Occurrences(timeline, late.anchor());
    }

    private long nowMillis() {
        return Millis.of(now);
    }

    private static CalendarMisfirePolicy policyOf(Schedule schedule) {
        if (schedule instanceof CronSchedule cron) {
            return cron.misfirePolicy();
        }
        if (schedule instanceof CalendarIntervalSchedule every) {
            return every.misfirePolicy();
        }
        return schedule instanceof DailyTimeIntervalSchedule daily
                ? daily.misfirePolicy()
                : ((FixedDelaySchedule) schedule).misfirePolicy();
    }
}
