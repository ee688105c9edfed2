package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Run;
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
 * @param incarnation tells this job from an earlier one with the same key
 * @param declaredTriggers the triggers of its last declaration, or null if it was never declared
 * @param defect why the stored row could not be read, in which case the definition is a stand-in
 * @param data the definition's data with the changes that runs have saved
 * @param pausedBy the reason for the job's own pause
 */
public record StoredJob(
        JobDetail definition,
        long incarnation,
        @Nullable Set<TriggerKey> declaredTriggers,
        @Nullable String defect,
        JobDataMap data,
        @Nullable String pausedBy) {

    /** Takes read-only copies. */
    public StoredJob {
        data = data.readOnlyCopy();
        declaredTriggers = declaredTriggers == null ? null : Set.copyOf(declaredTriggers);
    }

    /** A new job. */
    public static StoredJob of(JobDetail definition, long incarnation) {
        return new StoredJob(definition.withoutClass(), incarnation, null, null, definition.data(), null);
    }

    /** Stands in for a row that cannot be decoded. It can be listed, replaced and deleted, and never runs. */
    public static StoredJob unreadable(
            JobKey key, String type, long incarnation, String defect, @Nullable String pausedBy) {
        JobDataMap none = JobDataMap.empty();
        JobDetail standIn = new JobDetail(
                key,
                JobType.named(type),
                "",
                none,
                true,
                false,
                true,
                false,
                null,
                null,
                FailurePolicy.NONE,
                null,
                none);
        return new StoredJob(standIn, incarnation, null, defect, none, pausedBy);
    }

    /** The job's key. */
    public JobKey key() {
        return definition.key();
    }

    /** What its triggers and runs know of it. */
    public JobRef ref() {
        return new JobRef(key(), definition.type().name(), incarnation);
    }

    /** The definition with the saved data. */
    public JobDetail detail() {
        return data.equals(definition.data()) ? definition : definition.withData(data);
    }

    /** The size of its maps. */
    public long weight() {
        return data.weight()
                + definition.metadata().weight()
                + (definition.persistsData() ? definition.data().weight() : 0);
    }

    /** Whether the job is deleted once it has no trigger and no run. */
    public boolean goesWithLastTrigger() {
        return !definition.durable() && declaredTriggers == null;
    }

    /** What the history keeps of it, so that a failed run can be retried after the job has gone. */
    public Run.@Nullable JobCopy copyForHistory() {
        return goesWithLastTrigger() ? new Run.JobCopy(detail(), incarnation) : null;
    }

    /** Replaced by another definition, which drops the saved data and keeps the pause. */
    public StoredJob replacedBy(JobDetail other) {
        return new StoredJob(other.withoutClass(), incarnation, declaredTriggers, null, other.data(), pausedBy);
    }

    /** Declared again. Saved data is kept, except for the keys whose declared values have changed. */
    public StoredJob declaredAs(JobDetail other, Set<TriggerKey> triggers) {
        JobDataMap kept = data.withChanges(definition.data(), other.data()).storable();
        return new StoredJob(other.withoutClass(), incarnation, triggers, null, kept, pausedBy);
    }

    /** With other saved data. */
    public StoredJob withData(JobDataMap saved) {
        return new StoredJob(definition, incarnation, declaredTriggers, defect, saved, pausedBy);
    }

    /** Paused for this reason or, given null, resumed. */
    public StoredJob withPause(@Nullable String reason) {
        return new StoredJob(definition, incarnation, declaredTriggers, defect, data, reason);
    }
}
