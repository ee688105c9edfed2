package dev.rubidium.cli.process;

/** A program was ended because its run was interrupted. Like {@link CommandFailed}, it has no stack trace. */
final class CommandStopped extends InterruptedException {
    private static final long serialVersionUID = 1;

    CommandStopped(String message) {
        super(message);
        setStackTrace(new StackTraceElement[0]);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The history shows this text.
    public String toString() {
        return String.valueOf(getMessage());
    }
}
