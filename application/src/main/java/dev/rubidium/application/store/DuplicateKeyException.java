package dev.rubidium.application.store;

import dev.rubidium.SchedulerException;
import org.jspecify.annotations.Nullable;

/** A transaction inserted a row whose key is taken, and was rolled back. */
public final class DuplicateKeyException extends SchedulerException {
    private static final long serialVersionUID = 1;

    /** With what the store knows about the key. */
    public DuplicateKeyException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
