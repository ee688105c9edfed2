package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.sql.Fault;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lends connections that are set up for a read or a transaction. Setting one up for transactions and back again takes
 * as many round trips as an acquisition, so it is kept for a moment in case another transaction follows.
 */
public final class Connections implements AutoCloseable {
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final Source source;
    private final DetectedDialect dialect;
    private final Deadlines deadlines;
    private final ScheduledThreadPoolExecutor sweeper =
            new ScheduledThreadPoolExecutor(1, daemons("rubidium-connections"));
    private final Deque<Kept> kept = new ArrayDeque<>();
    private int borrowers;
    private boolean sweepIsDue;
    private boolean closed;

    private record Kept(Link link, long expiry) {
        boolean isFresh() {
            return System.nanoTime() - expiry < 0;
        }
    }

    /** It closes the source in the end. */
    public Connections(Source source, DetectedDialect dialect, Deadlines deadlines) {
        this.dialect = dialect;
        this.source = source;
        this.deadlines = deadlines;
    }

    static ThreadFactory daemons(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Runs statements that each see what is committed at that moment. */
    public <T> T read(SqlWork<T> work) throws SQLException {
        Kept ready = take();
        if (ready != null) {
            return inTransaction(ready.link(), ready.expiry() - System.nanoTime(), link -> {
                T result = work.run(link);
                link.connection().rollback();
                return result;
            });
        }
        Link link = borrow(fresh -> {
            fresh.autoCommit(true);
            return fresh;
        });
        boolean sound = true;
        try {
            return work.runOn(link);
        } catch (SQLException e) {
            sound = false;
            throw e;
        } finally {
            giveBack(link, sound);
        }
    }

    /** Runs work at READ COMMITTED. The work commits; if it throws, it is rolled back. */
    public <T> T transact(SqlWork<T> work) throws SQLException {
        Kept ready = take();
        Link link = ready != null
                ? ready.link()
                : borrow(fresh -> {
                    fresh.autoCommit(false);
                    fresh.readCommitted();
                    fresh.use(dialect.of(fresh.connection()).ownSession(deadlines.lockWait(), deadlines.idle()));
                    return fresh;
                });
        return inTransaction(link, LINGER_NANOS, work);
    }

    private <T> T inTransaction(Link link, long lingerNanos, SqlWork<T> work) throws SQLException {
        boolean reusable = false;
        try {
            T result = work.runOn(link);
            reusable = true;
            return result;
        } catch (SQLException e) {
            // After a failover, only a new connection reaches the new primary.
            Fault fault = dialect.fault(e);
            reusable = fault != Fault.CONNECTION && rollBack(link) && fault != Fault.READ_ONLY;
            throw e;
        } catch (RuntimeException | Error e) {
            reusable = rollBack(link);
            throw e;
        } finally {
            if (!reusable) {
                giveBack(link, false);
                // Whatever broke this one has most likely broken the others.
                remove(any -> true).forEach(other -> giveBack(other, false));
            } else if (!keep(new Kept(link, System.nanoTime() + lingerNanos))) {
                giveBack(link, true);
            }
        }
    }

    private static boolean rollBack(Link link) {
        try {
            link.connection().rollback();
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    private Link borrow(SqlWork<Link> setUp) throws SQLException {
        Link link;
        countBorrower(1);
        try {
            link = new Link(source.borrow());
        } finally {
            countBorrower(-1);
        }
        try {
            link.answerWithin(deadlines.answer());
            return setUp.run(link);
        } catch (SQLException | RuntimeException e) {
            giveBack(link, !(e instanceof SQLException));
            throw e;
        }
    }

    private void giveBack(Link link, boolean sound) {
        if (sound) {
            source.giveBack(link);
        } else {
            source.discard(link.connection());
        }
    }

    private synchronized void countBorrower(int change) {
        borrowers += change;
    }

    private synchronized @Nullable Kept take() {
        Kept last = kept.peek();
        return last != null && last.isFresh() ? kept.pop() : null;
    }

    /** Keeps a link, unless somebody may be waiting for the pool to get it back. */
    private synchronized boolean keep(Kept link) {
        if (closed || borrowers > 0 || !link.isFresh()) {
            return false;
        }
        kept.push(link);
        planSweep();
        return true;
    }

    private synchronized void planSweep() {
        if (!sweepIsDue && !closed && !kept.isEmpty()) {
            sweepIsDue = true;
            var unused = sweeper.schedule(this::sweep, LINGER_NANOS / 2, TimeUnit.NANOSECONDS);
        }
    }

    private void sweep() {
        List<Link> expired;
        synchronized (this) {
            expired = remove(each -> !each.isFresh());
            sweepIsDue = false;
            planSweep();
        }
        expired.forEach(link -> giveBack(link, true));
    }

    private synchronized List<Link> remove(Predicate<Kept> test) {
        List<Kept> removed = kept.stream().filter(test).toList();
        kept.removeAll(removed);
        return removed.stream().map(Kept::link).toList();
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        sweeper.shutdown();
        // A pool that is about to close needs nothing put back, and the server may be out of reach.
        remove(any -> true).forEach(link -> giveBack(link, source.isShared()));
        source.close();
    }
}
