package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.job.FailurePolicy;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.JobType;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job as a store keeps it.
 *
 * @param definition what the user gave
 * @param data the definition's data with the changes that runs have saved
 * @param incarnation tells this job from an earlier one with the same key
 * @param declaredTriggers the triggers of its last declaration, or null if it was never declared
 * @param defect why the stored row could not be read, in which case the definition is a stand-in
 */
public record StoredJob(
        JobDetail definition,
        JobDataMap data,
        long incarnation,
        @Nullable Set<TriggerKey> declaredTriggers,
        @Nullable String defect) {

    /** Takes read-only copies. */
    public StoredJob {
        data = data.readOnlyCopy();
        declaredTriggers = declaredTriggers == null ? null : Set.copyOf(declaredTriggers);
    }

    /** A new job. */
    public static StoredJob of(JobDetail definition, long incarnation) {
        return new StoredJob(definition.withoutClass(), definition.data(), incarnation, null, null);
    }

    /** Stands in for a row that cannot be decoded. It can be listed, replaced and deleted, and never runs. */
    public static StoredJob unreadable(JobKey key, String type, long incarnation, String defect) {
        JobDataMap none = JobDataMap.empty();
        JobDetail standIn = new JobDetail(
                key, JobType.named(type), "", none, true, false, true, false, null, null, FailurePolicy.NONE, null);
        return new StoredJob(standIn, none, incarnation, null, defect);
    }

    /** The job's key. */
    public JobKey key() {
        return definition.key();
    }

    /** The definition with the saved data. */
    public JobDetail detail() {
        return data.equals(definition.data()) ? definition : definition.withData(data);
    }

    /** Whether the job is deleted along with its last trigger. */
    public boolean goesWithLastTrigger() {
        return !definition.durable() && declaredTriggers == null;
    }

    /** Replaced by another definition, which drops the saved data. */
    public StoredJob replacedBy(JobDetail other) {
        return new StoredJob(other.withoutClass(), other.data(), incarnation, declaredTriggers, null);
    }

    /** Declared again. Saved data is kept, except for the keys whose declared values have changed. */
    public StoredJob declaredAs(JobDetail other, Set<TriggerKey> triggers) {
        JobDataMap kept = data.withChanges(definition.data(), other.data()).storable();
        return new StoredJob(other.withoutClass(), kept, incarnation, triggers, null);
    }

    /** With other saved data. */
    public StoredJob withData(JobDataMap saved) {
        return new StoredJob(definition, saved, incarnation, declaredTriggers, defect);
    }
}
