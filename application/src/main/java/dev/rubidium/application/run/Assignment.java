package dev.rubidium.application.run;

import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;

/**
 * A committed claim, with all that a worker needs to run it.
 *
 * @param run the run, with its data
 * @param job its job at that moment, with its data
 * @param awaited whether its trigger cannot go on as it should until the end is stored
 */
public record Assignment(StoredRun run, StoredJob job, boolean awaited) {
    /** The size of the data that it holds. */
    public long weight() {
        return run.weight() + job.weight();
    }
}
