package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.sql.SessionSettings;
import dev.rubidium.adapters.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** A connection in the store's hands, which remembers what was changed on it so that all can be put back. */
public final class Link {
    private final Connection connection;
    private final Connection lent;
    private final Deque<Step> undo = new ArrayDeque<>();

    private interface Step {
        void run() throws SQLException;
    }

    /** Changes nothing yet. */
    public Link(Connection connection) {
        this(connection, connection);
    }

    /** Works on the physical connection behind the one that a pool lent. */
    Link(Connection connection, Connection lent) {
        this.connection = connection;
        this.lent = lent;
    }

    /** The connection to work on. */
    public Connection connection() {
        return connection;
    }

    /** The connection to give back. */
    Connection lent() {
        return lent;
    }

    /** Bounds the wait for each answer. */
    public void answerWithin(Duration deadline) throws SQLException {
        int before = connection.getNetworkTimeout();
        connection.setNetworkTimeout(Runnable::run, (int) deadline.toMillis());
        undo.push(() -> connection.setNetworkTimeout(Runnable::run, before));
    }

    /** Changes the session. */
    public void use(SessionSettings settings) throws SQLException {
        Statements.execute(connection, settings.set());
        undo.push(() -> Statements.execute(connection, settings.restore()));
    }

    /** Sets the connection up for the store's own work, whatever state it is in. */
    void setUp(SessionSettings settings, boolean autoCommit) throws SQLException {
        boolean before = connection.getAutoCommit();
        // Some pools pass on a transaction that the last user abandoned. Switching auto-commit on would commit it.
        if (!before && autoCommit) {
            connection.rollback();
        }
        use(settings);
        // Before the settings, a rollback might begin the next transaction at the old isolation level.
        if (!before && !autoCommit) {
            connection.rollback();
        }
        if (before != autoCommit) {
            connection.setAutoCommit(autoCommit);
            undo.push(() -> connection.setAutoCommit(before));
        }
        if (!settings.setsIsolation()) {
            readCommitted();
        }
    }

    private void readCommitted() throws SQLException {
        int before = connection.getTransactionIsolation();
        if (before != Connection.TRANSACTION_READ_COMMITTED) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            undo.push(() -> connection.setTransactionIsolation(before));
        }
    }

    /** Puts back everything that was changed. */
    public void restore() throws SQLException {
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
    }
}
