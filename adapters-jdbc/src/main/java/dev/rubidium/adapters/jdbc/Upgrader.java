package dev.rubidium.adapters.jdbc;

import dev.rubidium.adapters.jdbc.connection.Connections;
import dev.rubidium.adapters.jdbc.connection.DetectedDialect;
import dev.rubidium.adapters.jdbc.connection.Link;
import dev.rubidium.adapters.jdbc.schema.Upgrade;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.SizeLimit;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.table.Tables;
import dev.rubidium.application.duty.TimeSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Runs the upgrade of the schema on a connection without deadlines, and on a new one if that breaks. */
final class Upgrader {
    /** A file's connections break when the process that serves it exits, and several may do so one after another. */
    private static final int ATTEMPTS = 3;

    private final Connections connections;
    private final DetectedDialect dialect;
    private final @Nullable TimeSource time;
    private volatile boolean atWork;

    /** As a resource, so that its failure on a broken connection does not hide the one that broke it. */
    private interface Restoring extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    Upgrader(Connections connections, DetectedDialect dialect, @Nullable TimeSource time) {
        this.connections = connections;
        this.dialect = dialect;
        this.time = time;
    }

    /** Whether it is changing the schema, or waiting for a node that does. */
    boolean isAtWork() {
        return atWork;
    }

    /** Creates or upgrades the tables, and says whether they needed it. One thread calls it at a time. */
    boolean upgrade() throws SQLException {
        try {
            for (int attempt = 1; ; attempt++) {
                try {
                    return connections.transact(link -> upgradeOn(link.connection()));
                } catch (SQLException e) {
                    if (!atWork || attempt == ATTEMPTS || dialect.fault(e) != Fault.CONNECTION) {
                        throw e;
                    }
                }
            }
        } finally {
            atWork = false;
        }
    }

    private boolean upgradeOn(Connection connection) throws SQLException {
        SqlDialect detected = dialect.of(connection);
        if (!Upgrade.isNeeded(connection, detected)) {
            return atWork;
        }
        atWork = true;
        SizeLimit sizeLimit = new SizeLimit(detected, connection);
        Link unhurried = new Link(connection);
        try (Restoring restoring = unhurried::restore) {
            unhurried.answerWithin(Duration.ZERO);
            unhurried.use(detected.schemaSession());
            new Upgrade(connection, detected, time, id -> new Tables(detected, sizeLimit, id, time)).run();
            return true;
        }
    }
}
