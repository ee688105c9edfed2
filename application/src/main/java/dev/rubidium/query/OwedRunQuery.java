package dev.rubidium.query;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import org.jspecify.annotations.Nullable;

/**
 * Which owed runs to list. Start from {@link #all()}.
 *
 * @param job their job
 * @param trigger the key under which they stand
 * @param afterId the id of the last run of the previous page
 * @param size the most runs on the page
 */
public record OwedRunQuery(
        @Nullable JobKey job,
        @Nullable TriggerKey trigger,
        @Nullable String afterId,
        int size) {
    /** Checks the size. */
    public OwedRunQuery {
        Page.requireSize(size);
    }

    /** The first page of all of them. */
    public static OwedRunQuery all() {
        return new OwedRunQuery(null, null, null, Page.DEFAULT_SIZE);
    }

    /** This job's, in place of any other choice. */
    public OwedRunQuery ofJob(JobKey key) {
        return new OwedRunQuery(key, null, afterId, size);
    }

    /** Those under this trigger key, in place of any other choice. */
    public OwedRunQuery ofTrigger(TriggerKey key) {
        return new OwedRunQuery(null, key, afterId, size);
    }

    /** The page that follows the run with this id. */
    public OwedRunQuery after(String id) {
        return new OwedRunQuery(job, trigger, id, size);
    }

    /** With another page size. */
    public OwedRunQuery limit(int count) {
        return new OwedRunQuery(job, trigger, afterId, count);
    }
}
