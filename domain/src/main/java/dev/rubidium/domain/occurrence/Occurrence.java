package dev.rubidium.domain.occurrence;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;

/**
 * One planned run of a job. Its id and planned time stay the same through misfire, retry and recovery.
 *
 * @param id unique to the occurrence, in ASCII and of at most 64 characters; suits an idempotency key
 * @param trigger the trigger that planned it; a manual run or a follow-up has a key of its own
 * @param plannedTime the time for which it was first planned
 * @param attempt counts from 1, and goes up with each retry
 * @param cause why it runs this time
 */
public record Occurrence(String id, TriggerKey trigger, Instant plannedTime, int attempt, Cause cause) {
    /** Why an occurrence runs. */
    public enum Cause {
        /** Its trigger came due. */
        SCHEDULE,
        /** Someone asked for it. */
        MANUAL,
        /** The previous attempt failed. */
        RETRY,
        /** The previous run was cut off. */
        RECOVERY,
        /** It lies in a range that was backfilled. */
        BACKFILL,
        /** Another job ended. */
        FOLLOW_UP,
        /** Someone asked for it again, from the history. */
        RERUN
    }

    /** The first attempt at the occurrence that one incarnation of a trigger plans for a time. */
    public static Occurrence of(TriggerKey trigger, long incarnation, Instant plannedTime, Cause cause) {
        String id = Long.toHexString(incarnation) + "-" + Long.toHexString(plannedTime.toEpochMilli());
        return new Occurrence(id, trigger, plannedTime, 1, cause);
    }

    /** The first attempt at a run that no trigger planned. Its id is made from the number and the time. */
    public static Occurrence withoutTrigger(JobKey job, long number, Instant plannedTime, Cause cause) {
        return of(new TriggerKey(TriggerKey.RESERVED_PREFIX, job.group()), number, plannedTime, cause)
                .withOwnKey();
    }

    /** If no trigger planned it, with a key that names this occurrence and no other. */
    public Occurrence withOwnKey() {
        return trigger.isReserved()
                ? new Occurrence(
                        id,
                        new TriggerKey(TriggerKey.RESERVED_PREFIX + id, trigger.group()),
                        plannedTime,
                        attempt,
                        cause)
                : this;
    }

    /** The next attempt. */
    public Occurrence retried() {
        return new Occurrence(id, trigger, plannedTime, attempt + 1, Cause.RETRY);
    }

    /** The same attempt, once more. */
    public Occurrence recovered() {
        return new Occurrence(id, trigger, plannedTime, attempt, Cause.RECOVERY);
    }

    /** Started afresh, with all its retries. */
    public Occurrence rerun() {
        return new Occurrence(id, trigger, plannedTime, 1, Cause.RERUN).withOwnKey();
    }

    /** The occurrence of a job that follows this one. The same job always gets the same id. */
    public Occurrence followedBy(JobKey job) {
        return withoutTrigger(job, Names.stableHash(id + "/" + job), plannedTime, Cause.FOLLOW_UP);
    }
}
