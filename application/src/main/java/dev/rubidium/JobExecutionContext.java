package dev.rubidium;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** What one run knows about itself. The data maps belong to the run's own thread. */
public interface JobExecutionContext {
    /** The scheduler, through which a job may change anything, its own trigger included. */
    Scheduler scheduler();

    /** The job's definition, with its saved data. */
    JobDetail jobDetail();

    /** The job's key. */
    default JobKey jobKey() {
        return jobDetail().key();
    }

    /** The trigger that planned this run. A manual run or a follow-up has a key that names it alone. */
    default TriggerKey triggerKey() {
        return occurrence().trigger();
    }

    /** The job's own data. With {@link PersistJobDataAfterExecution}, changes to it are saved. */
    JobDataMap jobData();

    /** The trigger's data. Changes are never saved. */
    JobDataMap triggerData();

    /** The job's data with the trigger's over it and, for a follow-up, that of the job it follows under it. Changes are never saved. */
    JobDataMap mergedData();

    /** The occurrence that runs, and why. */
    Occurrence occurrence();

    /** Why this run exists. */
    Origin origin();

    /** What the run carries apart from its data. It is read-only. */
    JobDataMap metadata();

    /** The run's id. It is the same for every attempt, through misfire, retry and recovery. */
    default String occurrenceId() {
        return occurrence().id();
    }

    /** The time for which this occurrence was first planned, however late it runs. */
    default Instant scheduledTime() {
        return occurrence().plannedTime();
    }

    /** Counts from 1, and goes up with each retry. */
    default int attempt() {
        return occurrence().attempt();
    }

    /** Whether an earlier run of this attempt was cut off, and may have done some or all of its work. */
    default boolean isRecovering() {
        return occurrence().cause() == Occurrence.Cause.RECOVERY;
    }

    /** Identifies this run among the running jobs. */
    FiringId firingId();

    /** When this run started, by the store's clock. */
    Instant fireTime();

    /** The planned time of the trigger's firing before this one. Every attempt is told the same. */
    Optional<Instant> previousFireTime();

    /** When the trigger was to fire after this one. Every attempt is told the same, and a fixed delay does not know yet. */
    Optional<Instant> nextFireTime();

    /** How often this run has been refired at once by a {@link JobExecutionException}. */
    int refireCount();

    /** The name of this node. */
    String nodeName();

    /** Leaves a result for listeners. It is not stored. */
    void setResult(@Nullable Object result);

    /** What the job left with {@link #setResult}. */
    Optional<Object> result();

    /** Whether the scheduler is stopping. A long job can wind up now, before it is interrupted. */
    boolean isShuttingDown();

    /** Whether the run has been interrupted: by a user, its timeout, a shutdown's deadline or a lost lease. */
    boolean isCancelled();

    /**
     * Throws a {@link CancellationException} if the run is cancelled or the scheduler is stopping. A job that requests
     * recovery and ends this way during a shutdown runs again on another node, or after the restart.
     */
    default void throwIfCancelled() {
        if (isCancelled() || isShuttingDown()) {
            throw new CancellationException("Job " + jobKey() + " was asked to stop");
        }
    }
}
