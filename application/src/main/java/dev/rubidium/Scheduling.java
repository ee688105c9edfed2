package dev.rubidium;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The calls that change jobs and triggers. Each is atomic, except that a job with more than about 1,000 triggers or runs is first paused and then deleted in steps. They throw {@link AlreadyExistsException} for a key that is
 * taken, {@link NotFoundException} for a job, calendar or limit that is not stored, and {@link
 * IllegalArgumentException} for a trigger that can never fire.
 */
public interface Scheduling {
    /**
     * Makes the store hold this job with these triggers; safe on every node at every start. What is unchanged keeps its
     * next time, pause, counts and saved data, and a one-off that has run does not run again. What has changed applies
     * from now on. Triggers of the job's last declaration that are not listed are removed; a retry or
     * recovery that one of them is owed still runs. The job stays until it is
     * deleted.
     */
    default void declare(JobDetail job, Trigger... triggers) {
        declare(Map.of(job, List.of(triggers)));
    }

    /** Declares several jobs in one transaction. */
    void declare(Map<JobDetail, ? extends Collection<Trigger>> jobs);

    /** Stores a new job with a new trigger, and returns the first fire time. */
    Instant scheduleJob(JobDetail job, Trigger trigger);

    /** Stores a new trigger for the stored job that it names, and returns the first fire time. */
    Instant scheduleJob(Trigger trigger);

    /** Stores jobs with their triggers, all or none. */
    void scheduleJobs(Map<JobDetail, ? extends Collection<Trigger>> jobs, boolean replace);

    /** Stores triggers for the stored jobs that they name, all or none. */
    void scheduleJobs(Collection<Trigger> triggers, boolean replace);

    /** Stores a job with no new trigger. It must be durable, unless it replaces one that has triggers. */
    void addJob(JobDetail job, boolean replace);

    /**
     * Replaces a trigger with one for the same job, which keeps its pause, and returns its first fire time; empty if
     * there was none. Replacing a one-off moves its run, also one that waits for a retry. An attempt that has begun
     * keeps its retries, and a replacement under the same key waits for them.
     */
    Optional<Instant> rescheduleJob(TriggerKey key, Trigger replacement);

    /** Removes a trigger and the waiting runs under its key, and says whether there was any. */
    default boolean unscheduleJob(TriggerKey key) {
        return unscheduleJobs(List.of(key));
    }

    /** Removes triggers and the waiting runs under their keys, and says whether all were there. */
    boolean unscheduleJobs(Collection<TriggerKey> keys);

    /** Deletes a job with its triggers and waiting runs, and says whether it was there. A run that has begun goes on. */
    default boolean deleteJob(JobKey key) {
        return deleteJobs(List.of(key));
    }

    /** Deletes jobs and their triggers, and says whether all were there. */
    boolean deleteJobs(Collection<JobKey> keys);

    /** Runs a job now, and returns the occurrence. */
    default Occurrence triggerJob(JobKey key) {
        return triggerJob(key, JobDataMap.empty());
    }

    /**
     * Runs a job now, with data over its own. It keeps to the job's limits. A pause of the job does not hold it, but one
     * of the job's group or of everything does.
     */
    Occurrence triggerJob(JobKey key, JobDataMap data);
}
