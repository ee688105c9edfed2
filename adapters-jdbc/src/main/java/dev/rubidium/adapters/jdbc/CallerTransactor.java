package dev.rubidium.adapters.jdbc;

import dev.rubidium.SchedulerException;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.connection.Link;
import dev.rubidium.adapters.jdbc.connection.SqlWork;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.table.Tables;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.Transactor;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.ibatis.exceptions.PersistenceException;

/** Runs work inside a caller's transaction, behind a savepoint, and leaves the connection as it found it. */
final class CallerTransactor implements Transactor {
    private final Database database;
    private final Connection connection;

    CallerTransactor(Database database, Connection connection) {
        this.database = database;
        this.connection = Objects.requireNonNull(connection, "connection");
    }

    @Override
    public <T> T transact(Function<StoreTransaction, T> work) {
        return database.call(opened -> {
            if (connection.getAutoCommit()) {
                throw new SchedulerException(
                        "The connection has auto-commit on, so there is no transaction to take part in. Call setAutoCommit(false) first");
            }
            Link link = new Link(connection);
            try (Restorer restorer = link::restore) {
                link.answerWithin(database.deadlines().answer());
                requireSameDatabase(link, opened);
                link.use(opened.tables()
                        .dialect()
                        .callersSession(database.deadlines().lockWait()));
                return atomically(link, opened.tables(), work);
            }
        });
    }

    private interface Restorer extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    private void requireSameDatabase(Link link, Database.Opened opened) throws SQLException {
        SqlWork<Optional<Long>> token = on -> opened.tables().token(connection);
        String refusal = "The connection is not to the scheduler's database, which is " + database;
        try {
            if (!opened.tables().dialect().answersTo(connection.getMetaData().getDatabaseProductName())
                    || !token.runOn(link).equals(Optional.of(opened.token()))) {
                throw new SchedulerException(refusal);
            }
        } catch (SQLException e) {
            if (database.fault(e) == Fault.MISSING_TABLE) {
                throw new SchedulerException(refusal, e);
            }
            throw e;
        }
    }

    private <T> T atomically(Link link, Tables tables, Function<StoreTransaction, T> work) throws SQLException {
        SqlWork<T> joined = on -> work.apply(tables.joining(connection, aside(tables, false), aside(tables, true)));
        Savepoint savepoint = connection.setSavepoint();
        try {
            T result = joined.runOn(link);
            connection.releaseSavepoint(savepoint);
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            try {
                connection.rollback(savepoint);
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

    /** Mappers that run each query on a connection of the store's, which they hold for no longer than that. */
    private Mappers aside(Tables tables, boolean uncommitted) {
        return new Mappers() {
            @Override
            public <M> M get(Class<M> type) {
                return type.cast(Proxy.newProxyInstance(
                        type.getClassLoader(), new Class<?>[] {type}, (proxy, query, arguments) -> {
                            try {
                                return database.readAside(link -> {
                                    if (uncommitted) {
                                        link.execute("SET TRANSACTION ISOLATION LEVEL READ UNCOMMITTED");
                                    }
                                    query.setAccessible(true);
                                    return Calls.forward(
                                            query,
                                            tables.mappers(link.connection()).get(type),
                                            arguments);
                                });
                            } catch (SQLException e) {
                                throw new PersistenceException(e);
                            }
                        }));
            }
        };
    }
}
