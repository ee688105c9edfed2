package dev.rubidium.application.store;

import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.key.JobKey;
import java.util.HashSet;
import java.util.Set;

/** The firings that a service needs. There are never many more than the cluster has workers. */
public sealed interface FiringSelection {
    /** Every firing. */
    record All() implements FiringSelection {}

    /** The firings that one member owns. */
    record OfMember(long member) implements FiringSelection {}

    /** The firings of one member whose status is {@code CANCEL_REQUESTED}. */
    record ToCancel(long member) implements FiringSelection {}

    /** The firings that are of one of these jobs, or whose input names one of these limits. */
    record Of(Set<JobKey> jobs, Set<String> limits) implements FiringSelection {
        /** The firings that count against these limits, and those of these further jobs. */
        public static Of holding(Set<LimitKey> keys, Set<JobKey> furtherJobs) {
            Set<JobKey> jobs = new HashSet<>(furtherJobs);
            Set<String> limits = new HashSet<>();
            for (LimitKey key : keys) {
                if (key instanceof LimitKey.Named named) {
                    limits.add(named.name());
                } else {
                    jobs.add(((LimitKey.OfJob) key).job());
                }
            }
            return new Of(jobs, limits);
        }
    }
}
