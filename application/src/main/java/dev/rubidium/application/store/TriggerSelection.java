package dev.rubidium.application.store;

import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.JobKey;
import java.time.Instant;
import java.util.Set;

/** The triggers that a command or a listing covers. */
public sealed interface TriggerSelection {
    /** Whether it includes this one. */
    boolean covers(StoredTrigger trigger);

    /** Every trigger. */
    record All() implements TriggerSelection {
        @Override
        public boolean covers(StoredTrigger trigger) {
            return true;
        }
    }

    /** The triggers in these groups. */
    record InGroups(Set<String> groups) implements TriggerSelection {
        @Override
        public boolean covers(StoredTrigger trigger) {
            return groups.contains(trigger.key().group());
        }
    }

    /** The triggers of the jobs in these groups. */
    record InJobGroups(Set<String> groups) implements TriggerSelection {
        @Override
        public boolean covers(StoredTrigger trigger) {
            return groups.contains(trigger.jobKey().group());
        }
    }

    /** The triggers of these jobs. */
    record OfJobs(Set<JobKey> jobs) implements TriggerSelection {
        @Override
        public boolean covers(StoredTrigger trigger) {
            return jobs.contains(trigger.jobKey());
        }
    }

    /** The triggers that name this calendar, complete ones included. */
    record UsingCalendar(String name) implements TriggerSelection {
        @Override
        public boolean covers(StoredTrigger trigger) {
            return name.equals(trigger.definition().options().calendar());
        }
    }

    /** The triggers that have a {@link TriggerStatus#pausedBy()}, in any state. */
    record WithOwnPause() implements TriggerSelection {
        @Override
        public boolean covers(StoredTrigger trigger) {
            return trigger.status().pausedBy() != null;
        }
    }

    /** The triggers whose {@link TriggerProgress#movedAt()} is after this time. It is rare, and may read them all. */
    record MovedAfter(Instant time) implements TriggerSelection {
        @Override
        public boolean covers(StoredTrigger trigger) {
            return trigger.progress().movedAt().isAfter(time);
        }
    }
}
