package dev.rubidium.adapters.jdbc.connection;

import java.sql.Connection;
import java.sql.SQLException;
import org.slf4j.LoggerFactory;

/** Ends a connection so that its pool drops it. JDBC has no call for that, and pools learn of it in different ways. */
final class Eviction {
    private static final String TOMCAT_ENTRY = "org.apache.tomcat.jdbc.pool.PooledConnection";

    private Eviction() {}

    static void evict(Connection connection) {
        try (connection) {
            discardInTomcat(connection);
            connection.abort(Runnable::run);
            // HikariCP and others drop a connection on which they have seen a call fail.
            connection.createStatement().close();
        } catch (SQLException | RuntimeException expected) {
            // The connection is dead, as it should be.
        }
    }

    /** Tomcat's pool watches for no failure, and by default lends a dead connection again unless it is told. */
    private static void discardInTomcat(Connection connection) {
        try {
            Class<?> entry =
                    Class.forName(TOMCAT_ENTRY, false, connection.getClass().getClassLoader());
            entry.getMethod("setDiscarded", boolean.class).invoke(connection.unwrap(entry), true);
        } catch (ClassNotFoundException | SQLException anotherPool) {
            // Only Tomcat's pool needs this.
        } catch (ReflectiveOperationException | RuntimeException e) {
            LoggerFactory.getLogger(Eviction.class).warn("Could not take a dead connection out of Tomcat's pool", e);
        }
    }
}
