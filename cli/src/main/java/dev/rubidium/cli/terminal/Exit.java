package dev.rubidium.cli.terminal;

import org.jspecify.annotations.Nullable;

/** The exit codes, and a way to end a command with one of them and a message. */
public final class Exit extends RuntimeException {
    /** The command did what was asked. */
    public static final int DONE = 0;

    /** What was asked is wrong, or names something that is not there. */
    public static final int REFUSED = 1;

    /** The command line itself is wrong. */
    public static final int USAGE = 2;

    /** The store is missing or cannot be reached. */
    public static final int NO_STORE = 3;

    private static final long serialVersionUID = 1;

    private final int code;

    /** Ends the command with this code. */
    public Exit(int code, String message) {
        this(code, message, null);
    }

    /** With the cause that {@code --verbose} shows. */
    public Exit(int code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** The process's exit code. */
    public int code() {
        return code;
    }
}
