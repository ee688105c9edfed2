package dev.rubidium.domain.occurrence;

import dev.rubidium.domain.key.JobKey;
import org.jspecify.annotations.Nullable;

/** Why a run exists. It stays the same through retry, recovery and a rerun from the history. */
public sealed interface Origin {
    /** Whether the run stands under the key of a trigger, whose pause then holds it. */
    default boolean hasTrigger() {
        return this instanceof Scheduled || this instanceof Backfill;
    }

    /**
     * A trigger came due.
     *
     * @param oneOff whether that trigger fires only once, so that its key stands for this one run
     */
    record Scheduled(boolean oneOff) implements Origin {}

    /** It lies in a past range of a trigger that was backfilled. */
    record Backfill() implements Origin {}

    /** Someone asked for it with {@code triggerJob}. */
    record Manual() implements Origin {}

    /**
     * A run of another job ended.
     *
     * @param job that job
     * @param occurrenceId the id of that run
     * @param error the first line of its failure, or null if it succeeded
     */
    record FollowUp(
            JobKey job, String occurrenceId, @Nullable String error) implements Origin {}
}
