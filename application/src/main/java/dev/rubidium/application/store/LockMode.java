package dev.rubidium.application.store;

/** How a row is locked. */
public enum LockMode {
    /** Shared, waiting for it. */
    SHARE,
    /** Shared, passing over a row that another transaction holds exclusively. */
    TRY_SHARE,
    /** Exclusive, waiting for it. */
    WAIT,
    /** Exclusive, passing over a row that another transaction holds. */
    TRY
}
