package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.sql.Fault;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The check-in's connection, which is kept so that nothing can use it up. Its work is brief and may be repeated. */
public final class ReservedConnection implements AutoCloseable {
    private final Source source;
    private final DetectedDialect dialect;
    private final Deadlines deadlines;
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile @Nullable Link link;
    private volatile boolean closed;

    /** It connects when it is first used. */
    public ReservedConnection(Source source, DetectedDialect dialect, Deadlines deadlines) {
        this.dialect = dialect;
        this.source = source;
        this.deadlines = deadlines;
    }

    /** Runs the work, and once more on a new connection if the kept one turns out to be dead. */
    public <T> T run(SqlWork<T> work) throws SQLException {
        Turns.take(turn, deadlines.answer(), "the reserved connection");
        try {
            boolean wasOpen = link != null;
            try {
                return attempt(work);
            } catch (SQLException e) {
                if (!wasOpen || dialect.fault(e) != Fault.CONNECTION) {
                    throw e;
                }
                return attempt(work);
            }
        } finally {
            turn.unlock();
            if (closed) {
                close();
            }
        }
    }

    private <T> T attempt(SqlWork<T> work) throws SQLException {
        if (closed) {
            throw new SQLException("The store is closed");
        }
        Link current = link;
        try {
            if (current == null) {
                current = source.reserve();
                link = current;
            }
            return work.runOn(current);
        } catch (SQLException e) {
            if (current != null) {
                link = null;
                source.discard(current.lent());
            }
            throw e;
        }
    }

    /** Gives the connection back, or leaves that to the work that is using it. */
    @Override
    public void close() {
        closed = true;
        if (!turn.tryLock()) {
            return;
        }
        Link last = link;
        link = null;
        turn.unlock();
        if (last != null) {
            source.giveBack(last);
        }
    }
}
