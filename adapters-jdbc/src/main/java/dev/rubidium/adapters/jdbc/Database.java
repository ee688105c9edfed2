package dev.rubidium.adapters.jdbc;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.SchedulerException;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.connection.Connections;
import dev.rubidium.adapters.jdbc.connection.Deadlines;
import dev.rubidium.adapters.jdbc.connection.DetectedDialect;
import dev.rubidium.adapters.jdbc.connection.Link;
import dev.rubidium.adapters.jdbc.connection.ReservedConnection;
import dev.rubidium.adapters.jdbc.connection.Source;
import dev.rubidium.adapters.jdbc.connection.Turns;
import dev.rubidium.adapters.jdbc.schema.Schema;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.SizeLimit;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.table.Tables;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.DuplicateKeyException;
import dev.rubidium.application.store.TooLargeException;
import dev.rubidium.domain.internal.value.Names;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One scheduler's way to its database. It opens on first use, and turns the driver's errors into the port's. */
final class Database implements AutoCloseable {
    private final String description;
    private final String scheduler;
    private final SchemaMode schemaMode;
    private final @Nullable TimeSource time;
    private final Deadlines deadlines;
    private final boolean sharesPool;
    private final DetectedDialect dialect;
    private final Connections connections;
    private final Upgrader upgrader;
    private final ReservedConnection reserved;
    private final ReentrantLock opening = new ReentrantLock();
    private volatile @Nullable Opened opened;

    /** What is known once the schema is there. */
    record Opened(Tables tables, long token) {}

    /** A call to the open database. */
    interface Call<T> {
        T run(Opened opened) throws SQLException;
    }

    Database(
            String description,
            Source source,
            DetectedDialect dialect,
            Deadlines deadlines,
            String scheduler,
            SchemaMode schemaMode,
            @Nullable TimeSource time) {
        this.description = description;
        this.scheduler = scheduler;
        this.schemaMode = schemaMode;
        this.time = time;
        this.dialect = dialect;
        this.deadlines = deadlines;
        this.sharesPool = source.isShared();
        this.connections = new Connections(source, dialect);
        this.upgrader = new Upgrader(connections, dialect, time);
        this.reserved = new ReservedConnection(source, dialect, deadlines);
    }

    Deadlines deadlines() {
        return deadlines;
    }

    Connections connections() {
        return connections;
    }

    ReservedConnection reserved() {
        return reserved;
    }

    /** Makes a call. A job that was interrupted can still use its scheduler, so the interrupt is set aside meanwhile. */
    <T> T call(Call<T> call) {
        boolean interrupted = Thread.interrupted();
        try {
            Opened known = opened;
            return call.run(known != null ? known : open());
        } catch (SQLException e) {
            throw failure(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Opened open() throws SQLException {
        awaitTurnToOpen();
        try {
            Opened result = opened;
            if (result == null) {
                if (sharesPool) {
                    reserved.open();
                }
                if (schemaMode == SchemaMode.MIGRATE) {
                    upgrader.upgrade();
                }
                result = connections.transact(this::openOn).get();
                opened = result;
            }
            return result;
        } finally {
            opening.unlock();
        }
    }

    /** The deadline does not count while the other thread upgrades the schema, which takes as long as the data needs. */
    private void awaitTurnToOpen() throws SQLException {
        while (true) {
            boolean wasUpgrading = upgrader.isAtWork();
            try {
                Turns.take(opening, deadlines.answer().multipliedBy(2), "another thread to open the store");
                return;
            } catch (SQLTimeoutException e) {
                if (!wasUpgrading && !upgrader.isAtWork()) {
                    throw e;
                }
            }
        }
    }

    /** Creates or upgrades the tables, whatever the schema mode, and says whether they needed it. */
    boolean upgrade() {
        try {
            return upgrader.upgrade();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Loading the mappers takes a while in a new JVM, so it is left until the transaction has ended. */
    private Supplier<Opened> openOn(Link link) throws SQLException {
        SqlDialect detected = dialect.of(link.connection());
        SizeLimit sizeLimit = new SizeLimit(detected, link.connection());
        Schema.Registration entry = new Schema(link.connection(), detected).open(scheduler);
        link.connection().rollback();
        return () -> new Opened(new Tables(detected, sizeLimit, entry.id(), time), entry.token());
    }

    Fault fault(SQLException error) {
        return dialect.fault(error);
    }

    private SchedulerException failure(SQLException error) {
        String problem = describe(error);
        return switch (fault(error)) {
            case DUPLICATE_KEY -> new DuplicateKeyException("A key is taken: " + problem, error);
            case TOO_LARGE -> new TooLargeException("Too large for " + description + ": " + problem, error);
            case LOCK_TIMEOUT ->
                new StoreException(
                        "Another transaction held a lock in %s for more than %d s: %s"
                                .formatted(description, deadlines.lockWait().toSeconds(), problem),
                        error);
            default -> new StoreException("Cannot use " + description + ": " + problem, error);
        };
    }

    OutcomeUnknownException unknownOutcome(SQLException error) {
        return new OutcomeUnknownException(
                "A commit in " + description + " got no answer, so it may or may not have happened: " + describe(error),
                error);
    }

    /** The first line, since H2 goes on to quote the statement. A pool's timeout has the reason as its cause. */
    private static String describe(SQLException error) {
        String line = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
        return Names.shorten(
                error.getCause() instanceof SQLException cause ? line + ": " + describe(cause) : line, 500);
    }

    @Override
    public void close() {
        reserved.close();
        connections.close();
    }

    @Override
    public String toString() {
        return description;
    }
}
