package dev.rubidium.application.store;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Set;

/** The runs that a command or a listing covers, whether they wait or a node has them. */
public sealed interface RunSelection {
    /** Every run. */
    record All() implements RunSelection {}

    /** The runs of these jobs. */
    record OfJobs(Set<JobKey> jobs) implements RunSelection {}

    /** The runs under these keys, with or without the backfills. */
    record OfTriggers(Set<TriggerKey> triggers, boolean withBackfills) implements RunSelection {}

    /** The waiting runs that have an error. */
    record InError() implements RunSelection {}
}
