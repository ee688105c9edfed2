package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.sql.SessionSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** A connection in the store's hands, which remembers what was changed on it so that all can be put back. */
public final class Link {
    private final Connection connection;
    private final Deque<Step> undo = new ArrayDeque<>();

    private interface Step {
        void run() throws SQLException;
    }

    /** Changes nothing yet. */
    public Link(Connection connection) {
        this.connection = connection;
    }

    /** The connection. */
    public Connection connection() {
        return connection;
    }

    /** Bounds the wait for each answer. */
    public void answerWithin(Duration deadline) throws SQLException {
        int before = connection.getNetworkTimeout();
        connection.setNetworkTimeout(Runnable::run, (int) deadline.toMillis());
        undo.push(() -> connection.setNetworkTimeout(Runnable::run, before));
    }

    /** Changes the session. */
    public void use(SessionSettings settings) throws SQLException {
        execute(settings.set());
        undo.push(() -> execute(settings.restore()));
    }

    void autoCommit(boolean on) throws SQLException {
        if (connection.getAutoCommit() != on) {
            connection.setAutoCommit(on);
            undo.push(() -> connection.setAutoCommit(!on));
        }
    }

    /** At REPEATABLE READ an acquisition would lock gaps, and so block inserts. */
    void readCommitted() throws SQLException {
        int before = connection.getTransactionIsolation();
        if (before != Connection.TRANSACTION_READ_COMMITTED) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            undo.push(() -> connection.setTransactionIsolation(before));
        }
    }

    /** Runs a statement that has no result. */
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Puts back everything that was changed. */
    public void restore() throws SQLException {
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
    }
}
