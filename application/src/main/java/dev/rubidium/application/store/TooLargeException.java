package dev.rubidium.application.store;

import dev.rubidium.SchedulerException;
import org.jspecify.annotations.Nullable;

/** A transaction wrote a row that is larger than the store can take, and was rolled back. Trying again cannot help. */
public final class TooLargeException extends SchedulerException {
    private static final long serialVersionUID = 1;

    /** With what the store knows about the size and its limit. */
    public TooLargeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
