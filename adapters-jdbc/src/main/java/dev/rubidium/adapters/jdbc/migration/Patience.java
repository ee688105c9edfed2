package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a part of an upgrade that waited too long for a lock, since a session's own limit is only seconds. */
public final class Patience {
    /** Long enough for another process to build an index of a large table. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private static final Logger LOG = LoggerFactory.getLogger(Patience.class);

    private Patience() {}

    /** Runs a statement, or a whole transaction. */
    public static void run(Connection connection, SqlDialect dialect, SqlDialect.SchemaChange part)
            throws SQLException {
        long end = System.nanoTime() + LONGEST_WAIT.toNanos();
        while (true) {
            try {
                part.run();
                return;
            } catch (SQLException e) {
                if (dialect.fault(e) != Fault.LOCK_TIMEOUT || System.nanoTime() - end > 0) {
                    throw e;
                }
                connection.rollback();
                LOG.warn("The change of the schema is waiting for another transaction on Rubidium's tables to end");
            }
        }
    }
}
