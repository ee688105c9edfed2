package dev.rubidium;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.trigger.Trigger;

/** Hears of triggers that this node handles. One that throws is reported and changes nothing. */
public interface TriggerListener {
    /** The trigger has fired, and its job is about to run. */
    default void triggerFired(JobExecutionContext context) {}

    /** Returns true to keep this run from starting. */
    default boolean vetoJobExecution(JobExecutionContext context) {
        return false;
    }

    /** The trigger's misfire policy was applied, and dropped this many occurrences. It is called on a thread of its own. */
    default void triggerMisfired(Trigger trigger, long skipped) {}

    /** The run has ended. */
    default void triggerComplete(JobExecutionContext context, Outcome outcome) {}
}
