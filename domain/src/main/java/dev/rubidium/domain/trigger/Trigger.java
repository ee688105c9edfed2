package dev.rubidium.domain.trigger;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedule;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The definition of when a job runs. Make one with {@code TriggerBuilder.newTrigger}.
 *
 * @param key its name and group
 * @param jobKey its job, or null to take the job that it is scheduled with
 * @param schedule its times and misfire policy
 * @param start when the schedule begins, or null for the moment it is stored
 * @param end the last time at which it may fire
 * @param priority orders triggers that are due at the same time, higher first
 * @param data what its runs are given, over the job's data
 * @param options everything that most triggers leave alone
 */
public record Trigger(
        TriggerKey key,
        @Nullable JobKey jobKey,
        Schedule schedule,
        @Nullable Instant start,
        @Nullable Instant end,
        int priority,
        JobDataMap data,
        TriggerOptions options) {

    /** The priority of a trigger that was given none. */
    public static final int DEFAULT_PRIORITY = 5;

    /** Starts the random name of a trigger that was given none. */
    public static final String UNNAMED_PREFIX = "unnamed:";

    /** Checks every part, rounds the times up to whole milliseconds, and takes a read-only copy of the data. */
    public Trigger {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(schedule, "schedule");
        Objects.requireNonNull(options, "options");
        data = data.storable();
        start = start == null ? null : Times.roundUp("start time", start);
        end = end == null ? null : Times.roundUp("end time", end);
        if (start != null && end != null && end.isBefore(start)) {
            throw new IllegalArgumentException(
                    "Trigger %s ends at %s, before it starts at %s".formatted(key, end, start));
        }
    }

    /** This trigger for the given job. Throws an {@link IllegalArgumentException} if it names another. */
    public Trigger forJob(JobKey job) {
        if (job.equals(jobKey)) {
            return this;
        }
        if (jobKey != null) {
            throw new IllegalArgumentException("Trigger %s is for job %s, not %s".formatted(key, jobKey, job));
        }
        return new Trigger(key, job, schedule, start, end, priority, data, options);
    }

    /** The job's key. Throws an {@link IllegalArgumentException} if the trigger names none. */
    public JobKey requireJobKey() {
        if (jobKey == null) {
            throw new IllegalArgumentException("Trigger " + key + " names no job; call forJob when you build it");
        }
        return jobKey;
    }
}
