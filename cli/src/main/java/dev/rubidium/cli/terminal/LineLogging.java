package dev.rubidium.cli.terminal;

import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** The command line's log: one line an event on standard error. It is chosen by name, so no application ever gets it. */
public final class LineLogging implements SLF4JServiceProvider {
    private static volatile boolean verbose;

    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final MDCAdapter context = new BasicMDCAdapter();

    /** Makes this the process's log, unless the user has named another. Call it before anything logs. */
    public static void install() {
        System.getProperties().putIfAbsent("slf4j.provider", LineLogging.class.getName());
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "WARN");
    }

    /** Whether to log what the libraries do, and stack traces. */
    public static void setVerbose(boolean wanted) {
        verbose = wanted;
    }

    static boolean isVerbose() {
        return verbose;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return LineLogger::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return context;
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}
}
