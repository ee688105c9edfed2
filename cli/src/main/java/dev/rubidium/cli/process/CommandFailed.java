package dev.rubidium.cli.process;

/** A program did not start, or did not succeed. It has no stack trace, since the fault is not in Java code. */
final class CommandFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    CommandFailed(String message) {
        super(message, null, false, false);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The history shows this text, and a class name would be noise.
    public String toString() {
        return String.valueOf(getMessage());
    }
}
