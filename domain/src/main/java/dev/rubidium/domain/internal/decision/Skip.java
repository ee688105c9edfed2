package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.timeline.Misfire;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;

/**
 * A trigger after it has passed over some occurrences.
 *
 * @param trigger the trigger at its new position
 * @param first the first occurrence that was dropped
 * @param count how many were dropped, which for a late run may be none
 * @param reason why, in words
 * @param misfire whether a misfire policy decided it
 */
public record Skip(StoredTrigger trigger, Occurrence first, long count, String reason, boolean misfire) {
    static final String MISFIRED = "misfired: no node could start it in time";

    /** Applies the trigger's misfire policy. */
    static Skip misfire(StoredTrigger late, Timeline timeline, Instant now) {
        Position position = late.position();
        Instant cutOff = cutOff(late, now);
        Misfire result = timeline.misfire(position, cutOff);
        boolean firstStillRuns = result.position()
                .filter(next -> next.planned().equals(position.planned()))
                .isPresent();
        Position dropped = firstStillRuns && result.skipped() > 0
                ? timeline.after(position).orElse(position)
                : position;
        return new Skip(
                late.moved(timeline, times -> times.misfire(position, cutOff).position(), now),
                Occurrence.of(late.key(), late.incarnation(), dropped.planned(), Occurrence.Cause.SCHEDULE),
                result.skipped(),
                MISFIRED,
                true);
    }

    /** Drops every time before now. */
    static Skip toNow(StoredTrigger late, Timeline timeline, Instant now) {
        return new Skip(
                late.moved(
                        timeline,
                        times ->
                                times.skipTo(late.position(), cutOff(late, now)).position(),
                        now),
                late.occurrence(),
                timeline.skipTo(late.position(), cutOff(late, now)).skipped(),
                "passed while its trigger was paused",
                false);
    }

    /** Drops the present occurrence. */
    static Skip overlap(StoredTrigger due, Timeline timeline, Instant now) {
        return new Skip(
                due.moved(timeline, times -> times.after(due.position()), now),
                due.occurrence(),
                1,
                "an earlier run was still going",
                false);
    }

    /** The entry of the history that reports it, given the trigger's definition and its job with their data. */
    public Run toEntry(FiringId id, Trigger whole, StoredJob job, String node, Instant now) {
        RunInput input = RunInput.of(
                new Origin.Scheduled(trigger.isOneOff()),
                whole,
                trigger.progress().previousTime(),
                trigger.nextFireTime());
        return new Run(
                new RunId(Outcome.MISSED, now, id),
                job.key(),
                first,
                first.plannedTime(),
                now,
                node,
                reason,
                count,
                input,
                job.copyForHistory());
    }

    /** The planned time that is due now. A later one has not been missed, since its jitter has yet to pass. */
    private static Instant cutOff(StoredTrigger late, Instant now) {
        Instant end = late.definition().end();
        return end != null && now.isAfter(end)
                ? now
                : now.minusMillis(late.progress().jitterMillis());
    }
}
