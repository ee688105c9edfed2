package dev.rubidium.domain.internal.stored;

/** What a command has done to a run that it could not delete, because a node had it. */
public enum CallOff {
    /** Nothing. */
    NONE,
    /** Its one-off was replaced. It is dropped if its attempt has not begun, and otherwise keeps its retries. */
    REPLACED,
    /** Its trigger or job was removed. It is dropped if its attempt has not begun, and otherwise is not retried. */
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
