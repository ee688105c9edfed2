package dev.rubidium.domain.firing;

import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An occurrence that a node has taken and not yet completed. This row is the truth about what is running.
 *
 * @param id names the node that owns it
 * @param job its job
 * @param jobIncarnation the job's incarnation when it fired
 * @param trigger the trigger that fired, which for a retry is not the occurrence's own
 * @param triggerIncarnation that trigger's incarnation
 * @param occurrence what runs
 * @param input what the trigger gave it
 * @param firedAt when it was acquired
 * @param recoverable whether it runs again if it is cut off
 * @param concurrent false if it holds its job's limit
 * @param status whether anyone has tried to stop it
 * @param defect why part of the stored row could not be read
 */
public record Firing(
        FiringId id,
        JobKey job,
        long jobIncarnation,
        TriggerKey trigger,
        long triggerIncarnation,
        Occurrence occurrence,
        RunInput input,
        Instant firedAt,
        boolean recoverable,
        boolean concurrent,
        Status status,
        @Nullable String defect) {

    /** Whether anyone has tried to stop a run. */
    public enum Status {
        /** Nobody has. */
        RUNNING,
        /** Its node is asked to interrupt it. */
        CANCEL_REQUESTED,
        /** It was interrupted some time ago, by its timeout or a shutdown, and still runs. */
        IGNORING_INTERRUPT,
        /** It was cancelled some time ago and still runs. */
        IGNORING_CANCEL,
        /** As stored only: taken ahead of the workers. Its member's mark says whether it has begun. */
        RESERVED;

        /** Whether someone has cancelled the run, so that it must not run again. */
        public boolean isCancelled() {
            return this == CANCEL_REQUESTED || this == IGNORING_CANCEL;
        }

        /** Whether the run goes on although it was told to stop. */
        public boolean ignoresInterrupt() {
            return this == IGNORING_INTERRUPT || this == IGNORING_CANCEL;
        }
    }

    /** The firing of a trigger's current occurrence. */
    public static Firing of(FiringId id, StoredTrigger trigger, StoredJob job, Instant now) {
        JobDetail detail = job.definition();
        return new Firing(
                id,
                job.key(),
                job.incarnation(),
                trigger.key(),
                trigger.incarnation(),
                trigger.occurrence(),
                trigger.input(detail),
                now,
                detail.requestsRecovery(),
                detail.concurrent(),
                Status.RUNNING,
                null);
    }

    /** Whether this very trigger fired it, and not an earlier one with the same key. */
    public boolean isOf(StoredTrigger stored) {
        return stored.incarnation() == triggerIncarnation && stored.key().equals(trigger);
    }

    /** Whether it was taken ahead of the workers, and its member's mark has yet to reach it. */
    public boolean isBeyond(long mark) {
        return status == Status.RESERVED && id.sequence() > mark;
    }

    /** Whether it may not begin before its member's mark has reached it. One that a crash runs again need not wait. */
    public boolean awaitsMark() {
        return status == Status.RESERVED && !recoverable;
    }

    /** Whether it is the first run of a scheduled occurrence that another firing took and did not start. */
    public boolean wasHandedBack() {
        return occurrence.cause() == Occurrence.Cause.SCHEDULE && !trigger.equals(occurrence.trigger());
    }

    /** The limits that it counts against. */
    public List<LimitKey> limits() {
        return Limit.keysOf(job, concurrent, input.limit());
    }

    /** Whether it counts against the limit. A run that began while its job was still concurrent counts too. */
    public boolean countsAgainst(LimitKey limit) {
        return limit instanceof LimitKey.Named named
                ? named.name().equals(input.limit())
                : ((LimitKey.OfJob) limit).job().equals(job);
    }

    /** With another status. */
    public Firing with(Status other) {
        return new Firing(
                id,
                job,
                jobIncarnation,
                trigger,
                triggerIncarnation,
                occurrence,
                input,
                firedAt,
                recoverable,
                concurrent,
                other,
                defect);
    }
}
