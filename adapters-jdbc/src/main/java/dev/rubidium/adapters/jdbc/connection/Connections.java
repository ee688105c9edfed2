package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.sql.Fault;
import java.sql.SQLException;
import java.util.Optional;

/** Borrows a connection for each piece of work, and gives it back at once. Only a sound connection is used again. */
public final class Connections implements AutoCloseable {
    private final Source source;
    private final DetectedDialect dialect;

    /** It closes the source in the end. */
    public Connections(Source source, DetectedDialect dialect) {
        this.source = source;
        this.dialect = dialect;
    }

    /** Runs statements that each commit by themselves, and see what is committed at that moment. */
    public <T> T autoCommitted(SqlWork<T> work) throws SQLException {
        return run(source.borrow(true), work);
    }

    /** The same for a thread that is in a caller's transaction. It is empty if callers have used the pool up. */
    public <T> Optional<T> besideCaller(SqlWork<T> work) throws SQLException {
        Optional<Link> link = source.borrowBesideCaller();
        return link.isPresent() ? Optional.of(run(link.get(), work)) : Optional.empty();
    }

    /** Runs work at READ COMMITTED. The work commits; if it throws, it is rolled back. */
    public <T> T transact(SqlWork<T> work) throws SQLException {
        return run(source.borrow(false), work);
    }

    private <T> T run(Link link, SqlWork<T> work) throws SQLException {
        boolean sound = false;
        try {
            T result = work.runOn(link);
            sound = true;
            return result;
        } catch (SQLException e) {
            // After a failover, only a new connection reaches the new primary.
            Fault fault = dialect.fault(e);
            sound = fault != Fault.CONNECTION && rollBack(link) && fault != Fault.READ_ONLY;
            throw e;
        } catch (RuntimeException | Error e) {
            sound = rollBack(link);
            throw e;
        } finally {
            if (sound) {
                source.giveBack(link);
            } else {
                source.discard(link.lent());
            }
        }
    }

    /** Ends the transaction, if there is one, and says whether the connection still works. */
    private static boolean rollBack(Link link) {
        try {
            if (!link.connection().getAutoCommit()) {
                link.connection().rollback();
            }
            return !link.connection().isClosed();
        } catch (SQLException e) {
            return false;
        }
    }

    @Override
    public void close() {
        source.close();
    }
}
