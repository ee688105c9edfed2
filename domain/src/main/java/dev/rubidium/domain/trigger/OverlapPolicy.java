package dev.rubidium.domain.trigger;

/** What a trigger does when it comes due during an earlier run. */
public enum OverlapPolicy {
    /** It waits if its job is non-concurrent, and otherwise runs beside the earlier run. */
    WAIT,
    /** The occurrence is recorded as missed if the trigger's last run, or any run of a non-concurrent job, has not ended. */
    SKIP
}
