package dev.rubidium.adapters.jdbc.connection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.h2.api.ErrorCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An H2 database in a folder. The first process to open it holds the file and serves the others; when that one has
 * gone, the next to connect takes over. H2's own AUTO_SERVER would close the database as soon as the JVM begins to
 * exit, while jobs are still ending.
 */
public final class H2File implements Connector {
    /** Without WRITE_DELAY=0 commits wait in memory, and die with the process. */
    private static final String SETTINGS = ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    private final Path folder;
    private @Nullable Connection holder;
    private @Nullable H2Server server;
    private boolean closed;

    /** Nothing is created until the first connection. */
    public H2File(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
    }

    @Override
    public synchronized Connection connect(Duration deadline) throws SQLException {
        long end = System.nanoTime() + deadline.toNanos();
        while (!closed) {
            try {
                return open();
            } catch (SQLException e) {
                if (e.getErrorCode() != ErrorCode.DATABASE_ALREADY_OPEN_1) {
                    throw e;
                }
                Optional<Connection> served = H2Server.connect(folder, deadline);
                if (served.isPresent()) {
                    return served.get();
                }
                if (System.nanoTime() - end > 0) {
                    throw new SQLException("Another process has " + folder + " open and does not share it", e);
                }
            }
            // The other process is just starting or stopping.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
        throw new SQLException("The store is closed");
    }

    private Connection open() throws SQLException {
        // "retry:" reopens the file when an interrupt closes it, which would otherwise end the database for everyone.
        String database = "retry:" + folder.resolve("rubidium");
        DatabaseUrl url = new DatabaseUrl("jdbc:h2:" + database + SETTINGS, "sa", "");
        if (holder == null) {
            // H2 reads this once, when it is loaded, and has no other way to be kept from the network.
            System.getProperties().putIfAbsent(H2Server.BIND_ADDRESS, "127.0.0.1");
            try {
                Files.createDirectories(folder);
            } catch (IOException e) {
                throw new SQLException("Cannot use " + folder + " as a folder: " + e, e);
            }
            holder = url.connect(Duration.ZERO);
            server = H2Server.start(folder, database).orElse(null);
        }
        return url.connect(Duration.ZERO);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (server != null) {
            server.stop();
            server = null;
        }
        if (holder != null) {
            try {
                holder.close();
            } catch (SQLException e) {
                LoggerFactory.getLogger(H2File.class).warn("Could not close {} cleanly", folder, e);
            }
        }
    }
}
