package dev.rubidium.domain.internal.stored;

/** How much of a run is still wanted, after a change to its trigger that could not simply remove it. */
public enum CallOff {
    /** All of it. */
    NONE,
    /** A replacement does its work, unless its attempt has begun: then it keeps its retries. */
    REPLACED,
    /** It is dropped, unless its attempt has begun: then it is not retried. */
    UNSCHEDULED,
    /** It was unscheduled during an attempt that was cut off. It is recovered, but not retried. */
    NO_RETRY;

    /** Whether a run that has not begun is dropped. */
    public boolean dropsUnbegun() {
        return this == REPLACED || this == UNSCHEDULED;
    }

    /** Whether a failure may be retried. */
    public boolean allowsRetry() {
        return this == NONE || this == REPLACED;
    }

    /** What is left of it once an attempt has run. */
    CallOff afterAttempt() {
        return allowsRetry() ? NONE : NO_RETRY;
    }
}
