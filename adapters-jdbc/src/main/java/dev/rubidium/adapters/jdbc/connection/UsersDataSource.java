package dev.rubidium.adapters.jdbc.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/**
 * An application's data source. Each connection is set up when it is borrowed, and put back as it was found. The data
 * source may wait for ever, so another thread asks it.
 */
public final class UsersDataSource implements Source {
    private static final int MOST_PENDING = 256;

    /** Time enough for a pool to open a connection, yet short for a caller who holds the pool's last one. */
    private static final Duration BESIDE_CALLER = Duration.ofMillis(250);

    private final DataSource dataSource;
    private final DetectedDialect dialect;
    private final Deadlines deadlines;
    private final ThreadPoolExecutor askers = new ThreadPoolExecutor(
            0, MOST_PENDING, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), UsersDataSource::daemon);

    /** The requests that were given up and are still unanswered. While there is one, the pool is known to be used up. */
    private final AtomicInteger overdue = new AtomicInteger();

    /** It is never closed from here. */
    public UsersDataSource(DataSource dataSource, DetectedDialect dialect, Deadlines deadlines) {
        this.dataSource = dataSource;
        this.dialect = dialect;
        this.deadlines = deadlines;
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "rubidium-connect");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public Link borrow(boolean autoCommit) throws SQLException {
        return setUp(connect(deadlines.answer()), deadlines.answer(), deadlines.idle(), autoCommit);
    }

    @Override
    public Optional<Link> borrowBesideCaller() throws SQLException {
        if (overdue.get() > 0) {
            return Optional.empty();
        }
        Connection connection;
        try {
            connection = connect(BESIDE_CALLER);
        } catch (SQLException usedUp) {
            // Some pools refuse at once where others wait.
            return Optional.empty();
        }
        return Optional.of(setUp(connection, deadlines.answer(), deadlines.idle(), true));
    }

    @Override
    public Link reserve() throws SQLException {
        return setUp(connect(deadlines.answer()), deadlines.checkIn(), Deadlines.RESERVED_IDLE, true);
    }

    private Link setUp(Connection connection, Duration answer, Duration idle, boolean autoCommit) throws SQLException {
        Link link = new Link(connection);
        try {
            link.answerWithin(answer);
            dialect.setUp(link, deadlines.lockWait(), idle, autoCommit);
            return link;
        } catch (SQLException e) {
            discard(connection);
            throw e;
        } catch (RuntimeException e) {
            giveBack(link);
            throw e;
        }
    }

    private Connection connect(Duration deadline) throws SQLException {
        CompletableFuture<Connection> answer = new CompletableFuture<>();
        try {
            askers.execute(() -> ask(answer));
            return answer.orTimeout(deadline.toMillis(), TimeUnit.MILLISECONDS).join();
        } catch (RejectedExecutionException e) {
            throw new SQLException(
                    askers.isShutdown()
                            ? "The store is closed"
                            : "The data source has left " + MOST_PENDING + " requests unanswered",
                    e);
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                overdue.incrementAndGet();
                throw new SQLTimeoutException(
                        "The data source gave no connection within " + deadline.toMillis() + " ms", e);
            }
            throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getMessage(), e);
        }
    }

    private void ask(CompletableFuture<Connection> answer) {
        Connection connection;
        try {
            connection = dataSource.getConnection();
        } catch (SQLException | RuntimeException e) {
            if (!answer.completeExceptionally(e)) {
                overdue.decrementAndGet();
            }
            return;
        }
        if (!answer.complete(connection)) {
            overdue.decrementAndGet();
            giveBack(new Link(connection));
        }
    }

    @Override
    public void discard(Connection lent) {
        Eviction.evict(lent);
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public void close() {
        askers.shutdownNow();
    }
}
