package dev.rubidium.adapters.jdbc;

import dev.rubidium.adapters.jdbc.connection.Turns;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.table.Tables;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.Transactor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/** The store port on a database. */
final class DatabaseStore implements JobStore {
    private static final int MOST_DEADLOCK_RETRIES = 8;

    private final Database database;
    private final AtomicLong deadlockRetries = new AtomicLong();

    /** Where transactions take turns, threads queue here, because the database would wake them all and starve some. */
    private final ReentrantLock turns = new ReentrantLock(true);

    DatabaseStore(Database database) {
        this.database = database;
    }

    @Override
    public <T> T read(Function<StoreReader, T> work) {
        return database.call(opened -> database.connections()
                .autoCommitted(link -> work.apply(opened.tables().reader(link.connection()))));
    }

    @Override
    public <T> T transact(Function<StoreTransaction, T> work) {
        return database.call(opened -> {
            Tables tables = opened.tables();
            boolean takesTurns = tables.dialect().takesTurns();
            long end = System.nanoTime() + database.deadlines().lockWait().toNanos();
            for (int deadlocks = 0; ; ) {
                try {
                    return takesTurns ? attemptInTurn(tables, work) : attempt(tables, work);
                } catch (SQLException e) {
                    Fault fault = database.fault(e);
                    if (fault == Fault.DEADLOCK && deadlocks < MOST_DEADLOCK_RETRIES) {
                        deadlockRetries.incrementAndGet();
                        pauseUpTo(1L << ++deadlocks);
                    } else if (fault == Fault.LOCK_TIMEOUT && takesTurns && System.nanoTime() - end < 0) {
                        // A caller's transaction has the row. Waiting here leaves the turn to others.
                        pauseUpTo(100);
                    } else {
                        throw e;
                    }
                }
            }
        });
    }

    private <T> T attemptInTurn(Tables tables, Function<StoreTransaction, T> work) throws SQLException {
        Turns.take(turns, database.deadlines().answer(), "other transactions");
        try {
            return attempt(tables, work);
        } finally {
            turns.unlock();
        }
    }

    private <T> T attempt(Tables tables, Function<StoreTransaction, T> work) throws SQLException {
        return database.connections().transact(link -> {
            T result = work.apply(
                    tables.transaction(link.connection(), database.deadlines().lockWait()));
            try {
                link.connection().commit();
            } catch (SQLException e) {
                Fault fault = database.fault(e);
                if (fault == Fault.DEADLOCK || fault == Fault.READ_ONLY) {
                    throw e;
                }
                throw database.unknownOutcome(e);
            }
            return result;
        });
    }

    private static void pauseUpTo(long millis) {
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(TimeUnit.MILLISECONDS.toNanos(millis)));
    }

    @Override
    public Roster checkIn(long member, Set<String> jobTypes, boolean standby) {
        return database.call(opened -> database.reserved()
                .checkIn(link -> opened.tables().checkIn(link.connection(), member, jobTypes, standby)));
    }

    @Override
    public boolean markStarted(long member, long sequence) {
        return database.call(opened -> database.connections()
                .autoCommitted(link -> opened.tables().markStarted(link.connection(), member, sequence)));
    }

    @Override
    public Transactor within(Connection connection) {
        return new CallerTransactor(database, connection);
    }

    @Override
    public boolean isDurable() {
        return true;
    }

    @Override
    public long deadlockRetries() {
        return deadlockRetries.get();
    }

    @Override
    public void close() {
        database.close();
    }

    @Override
    public String toString() {
        return database.toString();
    }
}
