package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.timeline.Misfire;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.occurrence.Occurrence;
import java.time.Instant;
import java.util.Optional;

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
    /** Applies the trigger's misfire policy. */
    public static Skip misfire(StoredTrigger late, Timeline timeline, Instant now) {
        Position position = late.position();
        Misfire result = timeline.misfire(position, now);
        boolean firstStillRuns = result.position()
                .filter(next -> next.planned().equals(position.planned()))
                .isPresent();
        StoredTrigger dropped = firstStillRuns && result.skipped() > 0
                ? late.movedTo(timeline.after(position).or(() -> Optional.of(position)))
                : late;
        return new Skip(
                late.movedTo(result.position()),
                dropped.occurrence(),
                result.skipped(),
                "misfired: no node could start it in time",
                true);
    }

    /** Drops every time before now. */
    public static Skip toNow(StoredTrigger late, Timeline timeline, Instant now) {
        Misfire result = timeline.skipTo(late.position(), now);
        return new Skip(
                late.movedTo(result.position()),
                late.occurrence(),
                result.skipped(),
                "passed while its trigger was paused",
                false);
    }

    /** Drops the present occurrence. */
    public static Skip overlap(StoredTrigger due, Timeline timeline) {
        return new Skip(
                due.movedTo(timeline.after(due.position())),
                due.occurrence(),
                1,
                "an earlier run was still going",
                false);
    }

    /** The entry of the history that reports it. */
    public Run toRun(FiringId id, JobDetail job, String node, Instant now) {
        return new Run(
                new RunId(Outcome.MISSED, now, id),
                job.key(),
                first,
                first.plannedTime(),
                now,
                node,
                reason,
                count,
                trigger.input(job));
    }
}
