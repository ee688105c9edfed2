package dev.rubidium.benchmarks.chaos;

import dev.rubidium.application.run.JobRunner;
import dev.rubidium.benchmarks.jvm.ChildJvm;
import dev.rubidium.testdb.TcpProxy;
import dev.rubidium.testdb.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A place where one node's JVM after another runs, behind a proxy of its own. One thread at a time may disturb it. */
final class Host implements AutoCloseable {
    /** Shorter than the slow jobs, so that a graceful stop interrupts some. */
    private static final long STOP_DEADLINE_MILLIS = 500;

    /** The host whose nodes share a pool of two connections with their application. */
    private static final String WITH_SMALL_POOL = "c";

    private final String name;
    private final TcpProxy network;
    private final Duration lease;
    private final Path folder;
    private final AtomicInteger starts = new AtomicInteger();
    private volatile @Nullable ChildJvm jvm;
    private volatile long pid;
    private boolean closed;

    Host(String name, TestDatabase database, Duration lease, Path folder) {
        this.name = name;
        this.network = database.newProxy();
        this.lease = lease;
        this.folder = folder;
    }

    String name() {
        return name;
    }

    /** The name of the node that runs here now. */
    String nodeName() {
        return name + starts.get();
    }

    TcpProxy network() {
        return network;
    }

    /** Starts a new JVM, and waits until it has joined. */
    void start() {
        ChildJvm started = launch();
        pid = started.receive(Long.class);
        started.send(new NodeMain.Orders(
                nodeName(),
                network.url(),
                lease.toMillis(),
                name.equals(WITH_SMALL_POOL),
                folder.resolve(nodeName() + Ledger.SUFFIX).toString()));
        started.receive(String.class);
    }

    private synchronized ChildJvm launch() {
        if (closed) {
            throw new CancellationException("The run was stopped.");
        }
        starts.incrementAndGet();
        ChildJvm started = new ChildJvm(
                NodeMain.class,
                List.of(
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dorg.slf4j.simpleLogger.logFile=" + folder.resolve(nodeName() + ".log"),
                        "-Dorg.slf4j.simpleLogger.showDateTime=true",
                        "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
                        "-Dorg.slf4j.simpleLogger.log." + JobRunner.class.getName() + "=error"));
        jvm = started;
        return started;
    }

    void kill() {
        Objects.requireNonNull(jvm).kill();
    }

    void stopGracefully() {
        try (ChildJvm stopping = Objects.requireNonNull(jvm)) {
            stopping.send(STOP_DEADLINE_MILLIS);
            stopping.receive(String.class);
        }
    }

    /** Sends the JVM a signal that Java has no call for. */
    void signal(String signal) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", signal, Long.toString(pid)).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Could not send SIG" + signal + " to node " + nodeName());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (jvm != null) {
            kill();
        }
        network.close();
    }
}
