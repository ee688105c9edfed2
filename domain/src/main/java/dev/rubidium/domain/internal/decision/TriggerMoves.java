package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The ways in which a trigger moves along its schedule. */
public final class TriggerMoves {
    private TriggerMoves() {}

    /** After it has fired. A fixed delay then waits for the last attempt of that run to end. */
    static StoredTrigger fired(StoredTrigger trigger, Timeline timeline, Instant now, Duration misfireThreshold) {
        Position position = trigger.position();
        TriggerProgress counted = trigger.progress()
                .withFirings(position.planned(), trigger.progress().timesFired() + 1);
        StoredTrigger next =
                trigger.with(trigger.status().fired(), counted).moved(timeline, times -> times.after(position), now);
        if (next.isComplete()) {
            return next;
        }
        if (trigger.hasFixedDelay()) {
            return next.with(next.status().blockedBy(null));
        }
        // A trigger that is still behind goes to the back of its part of the queue, the late work or the live work, so
        // that catching up starves nobody.
        Instant lateUntil = now.minus(misfireThreshold).minusMillis(1);
        Instant back = next.dueTime().isAfter(lateUntil) ? now : lateUntil;
        return next.dueTime().isBefore(now) ? next.with(next.status().postponedTo(back)) : next;
    }

    /**
     * The trigger as it was before it fired a run that never began. That is possible only while it stands where the
     * firing left it.
     */
    public static Optional<StoredTrigger> beforeFiring(
            StoredTrigger trigger, StoredRun run, Map<String, Calendar> calendars, Instant now) {
        String calendar = trigger.definition().options().calendar();
        StoredRun.Place place = run.place();
        TriggerProgress progress = trigger.progress();
        if (place == null
                || !run.isUntried()
                || run.callOff() != CallOff.NONE
                || !run.wasFiredBy(trigger)
                || trigger.status().error() != null
                || !place.position().planned().equals(progress.previousTime())
                || !(trigger.hasFixedDelay()
                        ? trigger.status().awaitsOwnRun()
                        : Objects.equals(trigger.nextFireTime(), run.input().nextFireTime()))) {
            return Optional.empty();
        }
        return Optional.of(trigger.with(
                        TriggerStatus.WAITING,
                        progress.withFirings(run.input().previousFireTime(), progress.timesFired() - 1))
                .paused(trigger.status().pausedBy())
                .moved(
                        trigger.timeline(calendar == null ? null : calendars.get(calendar)),
                        times -> Optional.of(place.position()),
                        now));
    }

    /** After the last run that it waited for has ended. A fixed delay that has fired counts from that end. */
    public static StoredTrigger afterOwnRuns(StoredTrigger trigger, Map<String, Calendar> calendars, Instant endedAt) {
        StoredTrigger released = trigger.with(trigger.status().released());
        if (!trigger.hasFixedDelay() || trigger.progress().timesFired() == 0) {
            return released;
        }
        // The last end to be stored may be that of an earlier trigger's run, from before this one fired.
        Instant from = Times.later(
                endedAt, Objects.requireNonNullElse(trigger.progress().previousTime(), endedAt));
        try {
            return released.moved(
                    trigger.timelineIn(calendars), times -> times.afterRunEnded(trigger.position(), from), from);
        } catch (IllegalArgumentException unusable) {
            return released.with(released.status().failed(String.valueOf(unusable.getMessage())));
        }
    }

    /** After an excluded time has passed. */
    static StoredTrigger pastExcluded(StoredTrigger trigger, Timeline timeline, Instant now) {
        return trigger.moved(
                timeline,
                times -> times.skipTo(trigger.position(), now.plusMillis(1)).position(),
                now);
    }

    /** Under a calendar that has been replaced. A time that was excluded when it passed does not come back. */
    public static StoredTrigger underCalendar(StoredTrigger trigger, Calendar calendar, Instant now) {
        Optional<Position> from = trigger.progress().excluded()
                ? trigger.timeline(null).skipTo(trigger.position(), now).position()
                : Optional.of(trigger.position());
        StoredTrigger moved = trigger.moved(
                trigger.timeline(calendar),
                times -> from.flatMap(position ->
                        times.recalculate(position, trigger.progress().previousTime(), now)),
                now);
        // Its excluded times have all passed, so it is due, and the acquisition that takes it removes it.
        return moved.isComplete() ? trigger : moved;
    }

    /** Goes on from now: drops the times that have passed, or comes back from where a jump of the clock has left it. */
    public static Decision fromNow(StoredTrigger trigger, Map<String, Calendar> calendars, Instant now) {
        Timeline timeline = trigger.timelineIn(calendars);
        if (trigger.progress().isAheadOf(now)) {
            return Decision.OfTrigger.only(trigger, afterClockJump(trigger, timeline, now));
        }
        Skip skip = Skip.toNow(trigger, timeline, now);
        return new Decision.OfTrigger(trigger, List.of(skip), null, skip.trigger());
    }

    private static StoredTrigger afterClockJump(StoredTrigger trigger, Timeline timeline, Instant now) {
        TriggerProgress progress = trigger.progress();
        Instant previous = progress.previousTime();
        // A trigger that was given no start, and was stored during the jump, was meant to begin at once.
        StoredTrigger restarted = new StoredTrigger(
                trigger.definition(),
                trigger.incarnation(),
                trigger.definition().start() == null && trigger.start().isAfter(now) ? now : trigger.start(),
                trigger.zone(),
                trigger.declared(),
                null,
                trigger.jobType(),
                trigger.status().postponedTo(null),
                progress.withFirings(
                        previous != null && previous.isAfter(now) ? null : previous, progress.timesFired()));
        return restarted.moved(
                restarted.timeline(timeline.calendar()),
                times -> times.first(now)
                        .flatMap(first -> times.skipTo(first, now).position()),
                now);
    }
}
