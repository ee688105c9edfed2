package dev.rubidium.domain.internal.limit;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;

/** Something that only so many runs may hold at once: a named limit, or a non-concurrent job. */
public sealed interface LimitKey extends Comparable<LimitKey> {
    /** A limit that the user has set by name. */
    record Named(String name) implements LimitKey {
        /** Checks the name against {@link Names}. */
        public Named {
            Names.require("limit name", name);
        }

        @Override
        public String toString() {
            return "limit " + name;
        }
    }

    /** The limit of one that every non-concurrent job has. */
    record OfJob(JobKey job) implements LimitKey {
        @Override
        public String toString() {
            return "non-concurrent job " + job;
        }
    }

    /** Jobs' limits come first, by key, and then named limits, by name. */
    @Override
    default int compareTo(LimitKey other) {
        if (this instanceof OfJob left) {
            return other instanceof OfJob right ? left.job().compareTo(right.job()) : -1;
        }
        return other instanceof Named right ? Names.compare(((Named) this).name(), right.name()) : 1;
    }
}
