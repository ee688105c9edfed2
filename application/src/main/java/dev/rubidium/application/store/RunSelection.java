package dev.rubidium.application.store;

import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Set;

/** The runs that a command or a listing covers, whether they wait or a node has them. */
public sealed interface RunSelection {
    /** Whether it includes this one. */
    boolean covers(StoredRun run);

    /** Every run. */
    record All() implements RunSelection {
        @Override
        public boolean covers(StoredRun run) {
            return true;
        }
    }

    /** The runs of these jobs. */
    record OfJobs(Set<JobKey> jobs) implements RunSelection {
        @Override
        public boolean covers(StoredRun run) {
            return jobs.contains(run.jobKey());
        }
    }

    /** The runs under these keys, with or without the backfills. */
    record OfTriggers(Set<TriggerKey> triggers, boolean withBackfills) implements RunSelection {
        @Override
        public boolean covers(StoredRun run) {
            return triggers.contains(run.triggerKey()) && (withBackfills || !run.isBackfill());
        }
    }

    /** The waiting runs that have an error. */
    record InError() implements RunSelection {
        @Override
        public boolean covers(StoredRun run) {
            return run.state() instanceof RunState.Waiting waiting && waiting.error() != null;
        }
    }
}
