package dev.rubidium.application.store;

import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.key.JobKey;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Runs that nodes have. There are never many more of them than the cluster has workers. */
public sealed interface ClaimSelection {
    /** All of them. */
    record All() implements ClaimSelection {}

    /** Those of one member. */
    record OfMember(long member) implements ClaimSelection {}

    /** Those of one member that have a request to stop, or a call-off other than {@code NONE}. */
    record ToStop(long member) implements ClaimSelection {}

    /** Those that are of one of these jobs, or whose claim holds one of these named limits. */
    record Of(Set<JobKey> jobs, Set<String> limits) implements ClaimSelection {
        /** The runs that count against these limits. */
        public static Of holding(Collection<LimitKey> keys) {
            Set<JobKey> jobs = new HashSet<>();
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
