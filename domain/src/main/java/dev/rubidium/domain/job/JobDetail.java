package dev.rubidium.domain.job;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a job. Make one with {@code JobBuilder.newJob}.
 *
 * @param key its name and group
 * @param type the registered name of its code
 * @param description a text for people, or empty
 * @param data what each run is given
 * @param durable whether it stays when it has no trigger
 * @param requestsRecovery whether a run that a crash cuts off runs again
 * @param concurrent whether its runs may overlap
 * @param persistsData whether changes to its data are saved after a run
 * @param limit the name of the concurrency limit that its runs count against
 * @param timeout how long a run may take before it is interrupted
 * @param onFailure what happens when an occurrence fails
 * @param onSuccess the job that runs after each occurrence that succeeds
 * @param metadata facts about the job that are not its runs' input, such as who owns it
 */
public record JobDetail(
        JobKey key,
        JobType type,
        String description,
        JobDataMap data,
        boolean durable,
        boolean requestsRecovery,
        boolean concurrent,
        boolean persistsData,
        @Nullable String limit,
        @Nullable Duration timeout,
        FailurePolicy onFailure,
        @Nullable JobKey onSuccess,
        JobDataMap metadata) {

    /** Checks every part, and takes a read-only copy of the data. */
    public JobDetail {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(onFailure, "onFailure");
        Names.requireDescription(description);
        data = data.storable();
        metadata = metadata.storable();
        limit = limit == null ? null : Names.require("limit name", limit);
        timeout = timeout == null ? null : Times.positive("timeout", timeout);
    }

    /** This definition with other data. */
    public JobDetail withData(JobDataMap newData) {
        return with(type, newData);
    }

    /** This definition as a store gives it back: with the name of its type, but not the class. */
    public JobDetail withoutClass() {
        return with(JobType.named(type.name()), data);
    }

    private JobDetail with(JobType newType, JobDataMap newData) {
        return new JobDetail(
                key,
                newType,
                description,
                newData,
                durable,
                requestsRecovery,
                concurrent,
                persistsData,
                limit,
                timeout,
                onFailure,
                onSuccess,
                metadata);
    }
}
