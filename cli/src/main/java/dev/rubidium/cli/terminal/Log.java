package dev.rubidium.cli.terminal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/**
 * The command line's log: one line an event on standard error, without passwords. SLF4J writes to the JDK's logging,
 * so a driver or job that uses either of them comes through here.
 */
public final class Log extends Handler {
    /** The pool's and the mappers' troubles come back as the scheduler's errors, and each run has a line of its own. */
    private static final String QUIET_LEVELS = """
            dev.rubidium.level = WARNING
            dev.rubidium.application.run.JobRunner.level = SEVERE
            dev.rubidium.adapters.jdbc.migration.level = INFO
            dev.rubidium.adapters.jdbc.schema.level = INFO
            com.zaxxer.level = SEVERE
            org.apache.ibatis.level = SEVERE
            """;

    private final boolean verbose;

    private Log(boolean verbose) {
        this.verbose = verbose;
        setFormatter(new SimpleFormatter());
    }

    /** Makes this the process's only log. A verbose one adds what the libraries do, and stack traces. */
    public static void install(boolean verbose) {
        String levels = verbose ? "" : QUIET_LEVELS;
        try {
            LogManager.getLogManager()
                    .readConfiguration(new ByteArrayInputStream(levels.getBytes(StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Logger.getLogger("").addHandler(new Log(verbose));
    }

    @Override
    public synchronized void publish(LogRecord event) {
        Throwable cause = event.getThrown();
        Terminal terminal = Terminal.standard();
        terminal.error(Formats.time(event.getInstant()) + "  " + name(event.getLevel()) + "  "
                + getFormatter().formatMessage(event) + (cause == null ? "" : ": " + Formats.error(cause.toString())));
        if (cause != null && verbose) {
            terminal.trace(cause);
        }
    }

    /** SLF4J's name for the level, which is what a job's author wrote. */
    private static String name(Level level) {
        return switch (level.getName()) {
            case "SEVERE" -> "ERROR";
            case "WARNING" -> "WARN";
            default -> level.getName();
        };
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
