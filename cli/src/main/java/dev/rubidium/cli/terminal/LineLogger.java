package dev.rubidium.cli.terminal;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Logs the scheduler's warnings and whatever users' jobs have to say, each on one line. */
final class LineLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    /** The pool's and the mappers' troubles come back as the scheduler's errors, and each run has a line of its own. */
    private static final List<String> TOLD_ELSEWHERE =
            List.of("com.zaxxer.", "org.apache.ibatis.", "dev.rubidium.application.run.JobRunner");

    private final Level threshold;

    LineLogger(String name) {
        this.name = name;
        this.threshold = TOLD_ELSEWHERE.stream().anyMatch(name::startsWith)
                ? Level.ERROR
                : name.startsWith("dev.rubidium.") ? Level.WARN : Level.INFO;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable cause) {
        String message = MessageFormatter.basicArrayFormat(pattern, arguments);
        Terminal terminal = Terminal.standard();
        terminal.error(Formats.time(Instant.now()) + "  " + level + "  " + message
                + (cause == null ? "" : ": " + Formats.error(cause.toString())));
        if (cause != null && LineLogging.isVerbose()) {
            terminal.trace(cause);
        }
    }

    @Override
    protected String getFullyQualifiedCallerName() {
        return LineLogger.class.getName();
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return threshold == Level.INFO || LineLogging.isVerbose();
    }

    @Override
    public boolean isWarnEnabled() {
        return threshold != Level.ERROR || LineLogging.isVerbose();
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }
}
