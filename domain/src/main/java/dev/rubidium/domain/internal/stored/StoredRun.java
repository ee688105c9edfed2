package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Work that is owed: one record from the moment that it is due until its last attempt has ended. A retry, a recovery
 * and a hand-back are this same record, made due again. Its id is the id of its occurrence.
 *
 * @param jobKey its job
 * @param jobIncarnation tells that job from another that has had its key
 * @param input what every attempt is given
 * @param place where its trigger stood when it fired; null for a run that no firing made
 * @param byHand whether someone asked for this very run, so that no pause of its job or trigger holds it
 * @param defect why part of the stored row could not be read
 * @param occurrence its id, planned time and attempt
 * @param jobType its job's type, so that a node can pass over what it cannot run
 * @param dueAt when its present attempt is due
 * @param callOff how much of it is still wanted
 * @param state whether it waits or a node has it
 */
public record StoredRun(
        JobKey jobKey,
        long jobIncarnation,
        RunInput input,
        @Nullable Place place,
        boolean byHand,
        @Nullable String defect,
        Occurrence occurrence,
        String jobType,
        Instant dueAt,
        CallOff callOff,
        RunState state)
        implements Queued {

    /**
     * A point in one trigger's life.
     *
     * @param incarnation tells that trigger from another that has had its key
     * @param position the position that fired
     */
    public record Place(long incarnation, Position position) {}

    /** A new run that waits for its first attempt. */
    public static StoredRun owed(
            JobRef job, Occurrence occurrence, RunInput input, @Nullable Place place, Instant dueAt) {
        boolean byHand = occurrence.cause() == Occurrence.Cause.MANUAL || occurrence.cause() == Occurrence.Cause.RERUN;
        return new StoredRun(
                job.key(),
                job.incarnation(),
                input,
                place,
                byHand,
                null,
                occurrence,
                job.type(),
                dueAt,
                CallOff.NONE,
                RunState.READY);
    }

    /** Its id. */
    public String id() {
        return occurrence.id();
    }

    /** The key under which it stands. */
    public TriggerKey triggerKey() {
        return occurrence.trigger();
    }

    /** Whether a trigger may have its key. A manual run that 0.1.0 had paused is migrated with one, to keep the pause. */
    public boolean hasTrigger() {
        return place != null || input.origin().hasTrigger();
    }

    /** Whether a node has it. */
    public boolean isClaimed() {
        return state instanceof RunState.Claimed;
    }

    /** The claim of a run that a node has. */
    public RunState.Claimed claim() {
        return (RunState.Claimed) state;
    }

    /** The limits that it holds. */
    public List<LimitKey> heldLimits() {
        return state instanceof RunState.Claimed claim
                ? Limit.keysOf(jobKey, claim.concurrent(), claim.limit())
                : List.of();
    }

    /** Whether it is an occurrence that its trigger fired and that no worker has ever begun. */
    public boolean isUntried() {
        return occurrence.cause() == Occurrence.Cause.SCHEDULE;
    }

    /** Whether it is one of a trigger's times that nothing has begun. Those go with the trigger, and leave no record. */
    public boolean isUnbegunOccurrence() {
        return isUntried() || occurrence.cause() == Occurrence.Cause.BACKFILL;
    }

    /** Whether both copies of a run wait, or both have the same claim. */
    public boolean isAtSameAttemptAs(StoredRun other) {
        return isClaimed()
                ? other.isClaimed() && claim().id().equals(other.claim().id())
                : !other.isClaimed();
    }

    /** Whether this is the job that it was made for, and not another that has taken the key. */
    public boolean isOf(StoredJob job) {
        return job.incarnation() == jobIncarnation;
    }

    /** Whether this very trigger fired it, and not another that has had the key. */
    public boolean wasFiredBy(StoredTrigger trigger) {
        return place != null && place.incarnation() == trigger.incarnation();
    }

    /** Its attempt as users see it. A node must have it. */
    public Firing firing() {
        RunState.Claimed claim = claim();
        Firing.Status status = claim.stop() == RunState.Stop.NONE
                ? (claim.ignoresInterrupt() ? Firing.Status.IGNORING_INTERRUPT : Firing.Status.RUNNING)
                : (claim.ignoresInterrupt() ? Firing.Status.IGNORING_CANCEL : Firing.Status.CANCEL_REQUESTED);
        return new Firing(
                claim.id(),
                jobKey,
                occurrence,
                input.data().isUnread() ? input.withoutData() : input,
                claim.at(),
                claim.recoverable(),
                claim.concurrent(),
                status);
    }

    @Override
    public Instant dueTime() {
        return dueAt;
    }

    @Override
    public Instant queuedAt() {
        return state instanceof RunState.Waiting waiting && waiting.notBefore() != null
                ? Times.later(dueAt, waiting.notBefore())
                : dueAt;
    }

    @Override
    public @Nullable Instant acquirableAt() {
        return state instanceof RunState.Waiting waiting && waiting.waitingFor() == null && waiting.error() == null
                ? queuedAt()
                : null;
    }

    @Override
    public @Nullable Blocker waitingFor() {
        return state instanceof RunState.Waiting waiting ? waiting.waitingFor() : null;
    }

    @Override
    public int priority() {
        return input.priority();
    }

    @Override
    public @Nullable String ownLimit() {
        return input.limit();
    }

    @Override
    public long weight() {
        return input.weight();
    }

    @Override
    public boolean isBackfill() {
        return input.origin() instanceof Origin.Backfill;
    }

    /** In another state. */
    public StoredRun with(RunState newState) {
        return with(occurrence, jobType, dueAt, callOff, newState);
    }

    /** For a job whose type may have changed. */
    public StoredRun withJobType(String type) {
        return with(occurrence, type, dueAt, callOff, state);
    }

    /** With the input and defect of a copy of it whose data was fetched. */
    public StoredRun withDataOf(StoredRun whole) {
        return new StoredRun(
                jobKey,
                jobIncarnation,
                whole.input,
                place,
                byHand,
                whole.defect,
                occurrence,
                jobType,
                dueAt,
                callOff,
                state);
    }

    /** With data that cannot be used, for this reason. */
    public StoredRun withDefect(String reason) {
        return new StoredRun(
                jobKey, jobIncarnation, input, place, byHand, reason, occurrence, jobType, dueAt, callOff, state);
    }

    /**
     * Due now, if it waits for a time that only a clock which was ahead can have given it. No run is ever due later than
     * its job's longest retry delay.
     */
    public StoredRun afterClockJump(JobDetail job, Instant now) {
        RetryPolicy retry = job.onFailure().retry();
        Instant latest =
                now.plus(TriggerProgress.CLOCK_TOLERANCE).plus(retry == null ? Duration.ZERO : retry.maxDelay());
        return acquirableAt() != null && queuedAt().isAfter(latest)
                ? with(occurrence, jobType, now, callOff, RunState.READY)
                : this;
    }

    /** Due again after an attempt. */
    public StoredRun dueAgain(Occurrence next, Instant at) {
        return with(next, jobType, at, callOff.afterAttempt(), RunState.READY);
    }

    /** Called off. If it waits, it comes due so that an acquisition ends it. */
    public StoredRun calledOff(CallOff how, Instant now) {
        CallOff stronger = callOff.allowsRetry() ? how : CallOff.UNSCHEDULED;
        return isClaimed()
                ? with(occurrence, jobType, dueAt, stronger, state)
                : with(occurrence, jobType, now, stronger, RunState.READY);
    }

    private StoredRun with(Occurrence next, String type, Instant due, CallOff off, RunState newState) {
        return new StoredRun(jobKey, jobIncarnation, input, place, byHand, defect, next, type, due, off, newState);
    }
}
