package dev.rubidium.adapters.jdbc;

import dev.rubidium.SchedulerException;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.connection.Link;
import dev.rubidium.adapters.jdbc.connection.SqlWork;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.adapters.jdbc.table.Tables;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.Transactor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs work inside a caller's transaction, behind a savepoint, and leaves the connection as it found it. */
final class CallerTransactor implements Transactor {
    /** Savepoints are set with SQL, because a driver refuses the JDBC calls for them on an XA connection. */
    private static final String SAVEPOINT = "SAVEPOINT rb_call";

    private static final String UNDO = "ROLLBACK TO " + SAVEPOINT;

    private final Database database;
    private final Connection connection;

    CallerTransactor(Database database, Connection connection) {
        this.database = database;
        this.connection = Objects.requireNonNull(connection, "connection");
    }

    @Override
    public <T> T transact(Function<StoreTransaction, T> work) {
        return database.call(opened -> {
            Link link = new Link(connection);
            try (Restorer restorer = link::restore) {
                link.answerWithin(database.deadlines().answer());
                requireSameProduct(opened);
                requireTransaction();
                link.use(opened.tables()
                        .dialect()
                        .callersSession(database.deadlines().lockWait()));
                requireSameDatabase(link, opened);
                return atomically(link, opened.tables(), work);
            }
        });
    }

    private interface Restorer extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    /** A driver may report auto-commit inside an XA transaction. Only in a transaction does a savepoint last. */
    private void requireTransaction() throws SQLException {
        if (connection.getAutoCommit()) {
            Statements.execute(connection, SAVEPOINT);
            try {
                Statements.execute(connection, UNDO);
            } catch (SQLException e) {
                if (database.fault(e) == Fault.CONNECTION) {
                    throw e;
                }
                throw new SchedulerException(
                        "The connection has auto-commit on, so there is no transaction to take part in. Call setAutoCommit(false) first");
            }
        }
    }

    private void requireSameProduct(Database.Opened opened) throws SQLException {
        if (!opened.tables().dialect().answersTo(connection.getMetaData().getDatabaseProductName())) {
            throw anotherDatabase(null);
        }
    }

    private void requireSameDatabase(Link link, Database.Opened opened) throws SQLException {
        SqlWork<Optional<Long>> token = on -> opened.tables().token(connection);
        try {
            if (!token.runOn(link).equals(Optional.of(opened.token()))) {
                throw anotherDatabase(null);
            }
        } catch (SQLException e) {
            if (database.fault(e) == Fault.MISSING_TABLE) {
                throw anotherDatabase(e);
            }
            throw e;
        }
    }

    private SchedulerException anotherDatabase(@Nullable SQLException cause) {
        return new SchedulerException("The connection is not to the scheduler's database, which is " + database, cause);
    }

    private <T> T atomically(Link link, Tables tables, Function<StoreTransaction, T> work) throws SQLException {
        SideConnections side = new SideConnections(database, tables);
        SqlWork<T> joined = on -> work.apply(tables.joining(connection, side));
        // The next call's savepoint replaces this one, which saves the round trip to release it.
        Statements.execute(connection, SAVEPOINT);
        try {
            return joined.runOn(link);
        } catch (SQLException | RuntimeException | Error e) {
            try {
                Statements.execute(connection, UNDO);
            } catch (SQLException gone) {
                e.addSuppressed(gone);
                throw new StoreException(
                        "The database has ended your whole transaction, which you must roll back and begin again: "
                                + e.getMessage(),
                        e);
            }
            throw e;
        }
    }
}
