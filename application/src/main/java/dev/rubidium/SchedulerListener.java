package dev.rubidium;

import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import org.jspecify.annotations.Nullable;

/**
 * Hears of this node's lifecycle, the changes that it has committed, and its errors. A call that a command causes is
 * made on the caller's thread. The others are made in order on a thread that only this listener uses, so a slow one
 * holds up nothing else; one that falls about 50,000 calls behind misses some, which health reports. One that throws is
 * reported and changes nothing.
 */
public interface SchedulerListener {
    /** The scheduler started, stood by, began to stop, or stopped. */
    default void stateChanged(SchedulerState state) {}

    /** A job was stored or replaced. */
    default void jobAdded(JobDetail job) {}

    /** A job was deleted, by a call or with its last trigger. */
    default void jobDeleted(JobKey job) {}

    /** A trigger was stored or replaced. */
    default void jobScheduled(Trigger trigger) {}

    /** A trigger was removed by a call. */
    default void jobUnscheduled(TriggerKey trigger) {}

    /** A trigger will never fire again, and its last run has ended. */
    default void triggerFinalized(Trigger trigger) {}

    /** A trigger was paused, alone or with its job or group. */
    default void triggerPaused(TriggerKey trigger) {}

    /** A trigger was resumed, alone or with its job or group. */
    default void triggerResumed(TriggerKey trigger) {}

    /** Every job, trigger, calendar and limit was deleted. */
    default void schedulingDataCleared() {}

    /**
     * The end of a run, a run lost in a crash, or a miss, has been committed. If one command records more than 16 MB, the
     * later runs come without their data, which the history still has.
     */
    default void runRecorded(Run run) {}

    /** Something went wrong other than a job's own failure. It is logged as well. */
    default void schedulerError(String message, @Nullable Throwable cause) {}
}
