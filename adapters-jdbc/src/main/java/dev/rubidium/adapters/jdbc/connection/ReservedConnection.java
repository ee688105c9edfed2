package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.SessionSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The check-in's connection, which is kept so that nothing can use it up. Between check-ins it can be lent for one brief
 * query at a time.
 */
public final class ReservedConnection implements AutoCloseable {
    private final Source source;
    private final DetectedDialect dialect;
    private final Deadlines deadlines;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final Condition checkedIn = turn.newCondition();

    /** Borrowers queue here, so that there is never a queue of them before a check-in. */
    private final ReentrantLock borrowers = new ReentrantLock(true);

    private @Nullable Long checkInDueNanos;
    private volatile @Nullable Link link;
    private volatile boolean closed;

    /** It connects when it is first used. */
    public ReservedConnection(Source source, DetectedDialect dialect, Deadlines deadlines) {
        this.dialect = dialect;
        this.source = source;
        this.deadlines = deadlines;
    }

    /** Connects now, before others can use the pool up. */
    public void open() throws SQLException {
        inTurn(() -> attempt(Link::connection));
    }

    /** Runs a check-in, and once more on a new connection if the kept one turns out to be dead. */
    public <T> T checkIn(SqlWork<T> work) throws SQLException {
        return inTurn(() -> {
            boolean wasOpen = link != null;
            try {
                return attempt(work);
            } catch (SQLException e) {
                if (!wasOpen || dialect.fault(e) != Fault.CONNECTION) {
                    throw e;
                }
                return attempt(work);
            } finally {
                checkInDueNanos =
                        System.nanoTime() + deadlines.betweenCheckIns().toNanos();
                checkedIn.signalAll();
            }
        });
    }

    /**
     * Runs one query that waits for no row, at a time when it cannot last until the next check-in is due.
     *
     * @param timeLimit makes the server end the query after {@link Deadlines#lentQuery}
     */
    public <T> T lend(SessionSettings timeLimit, SqlWork<T> query) throws SQLException {
        Turns.take(borrowers, deadlines.answer(), "other calls");
        try {
            return inTurn(() -> {
                letDueCheckInPass();
                Link current = link;
                if (current == null) {
                    throw new SQLException("It is not open");
                }
                return runLimited(current, timeLimit, query);
            });
        } finally {
            borrowers.unlock();
        }
    }

    /** A check-in that is overdue by more than a query's time is not waited for, since the node may have stopped. */
    private void letDueCheckInPass() throws SQLException {
        if (checkInDueNanos == null) {
            return;
        }
        long margin = deadlines.lentQuery().toNanos();
        try {
            for (long untilDue = checkInDueNanos - System.nanoTime();
                    Math.abs(untilDue) < margin;
                    untilDue = checkInDueNanos - System.nanoTime()) {
                checkedIn.awaitNanos(untilDue + margin);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("Interrupted while waiting for a check-in", e);
        }
    }

    /** A query that fails must not cost the connection, because a used-up pool would give no other. */
    private <T> T runLimited(Link current, SessionSettings timeLimit, SqlWork<T> query) throws SQLException {
        boolean sound = false;
        try {
            // A pool may end a connection on which it sees a statement time out.
            Link physical = new Link(current.connection().unwrap(Connection.class));
            physical.use(timeLimit);
            try {
                return query.runOn(physical);
            } finally {
                physical.restore();
                sound = true;
            }
        } finally {
            if (!sound) {
                drop(current);
            }
        }
    }

    private interface Step<T> {
        T run() throws SQLException;
    }

    private <T> T inTurn(Step<T> step) throws SQLException {
        Turns.take(turn, deadlines.answer(), "the reserved connection");
        try {
            return step.run();
        } finally {
            turn.unlock();
            if (closed) {
                close();
            }
        }
    }

    private void drop(Link broken) {
        link = null;
        source.discard(broken.lent());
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
                drop(current);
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
