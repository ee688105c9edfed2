package dev.rubidium.domain.firing;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;

/**
 * One attempt at a run, which a node has taken and not yet completed.
 *
 * @param id names the attempt, and the node that has it
 * @param job its job
 * @param occurrence what runs
 * @param input what it was given
 * @param firedAt when it was taken
 * @param recoverable whether it runs again if it is cut off
 * @param concurrent false if no other run of its job may start meanwhile
 * @param status whether anyone has tried to stop it
 */
public record Firing(
        FiringId id,
        JobKey job,
        Occurrence occurrence,
        RunInput input,
        Instant firedAt,
        boolean recoverable,
        boolean concurrent,
        Status status) {

    /** Whether anyone has tried to stop a run. */
    public enum Status {
        /** Nobody has. */
        RUNNING,
        /** Its node is asked to interrupt it. */
        CANCEL_REQUESTED,
        /** It was interrupted some time ago, by its timeout or a shutdown, and still runs. */
        IGNORING_INTERRUPT,
        /** It was cancelled some time ago and still runs. */
        IGNORING_CANCEL;

        /** Whether someone has cancelled the run, so that it must not run again. */
        public boolean isCancelled() {
            return this == CANCEL_REQUESTED || this == IGNORING_CANCEL;
        }

        /** Whether the run goes on although it was told to stop. */
        public boolean ignoresInterrupt() {
            return this == IGNORING_INTERRUPT || this == IGNORING_CANCEL;
        }
    }

    /** The trigger that planned it. */
    public TriggerKey trigger() {
        return occurrence.trigger();
    }
}
