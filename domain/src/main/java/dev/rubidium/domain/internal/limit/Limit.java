package dev.rubidium.domain.internal.limit;

import dev.rubidium.domain.key.JobKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The most runs that may hold a key at once, across the cluster.
 *
 * @param key what is limited
 * @param maxRuns how many runs may hold it; 0 holds every run back
 */
public record Limit(LimitKey key, int maxRuns) {
    /** Checks the count. */
    public Limit {
        if (maxRuns < 0) {
            throw new IllegalArgumentException("The " + key + " must allow 0 or more runs, not " + maxRuns);
        }
    }

    /** The keys that a run holds, given whether its job is concurrent and the limit that it names. */
    public static List<LimitKey> keysOf(JobKey job, boolean concurrent, @Nullable String named) {
        if (named == null) {
            return concurrent ? List.of() : List.of(new LimitKey.OfJob(job));
        }
        LimitKey shared = new LimitKey.Named(named);
        return concurrent ? List.of(shared) : List.of(new LimitKey.OfJob(job), shared);
    }
}
