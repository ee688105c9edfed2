package dev.rubidium.adapters.jdbc.sql;

import dev.rubidium.application.store.LockMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Everything in which one database product differs from another. Each product is one implementation, and the rest of
 * the store never asks which product it has.
 */
public interface SqlDialect {
    // The product

    /** Whether a driver that gives this product name can be connected to this product. */
    boolean answersTo(String productName);

    /** The kind of an error. */
    Fault fault(SQLException error);

    /** The most bytes that one statement on this connection may have. */
    long largestStatement(Connection connection) throws SQLException;

    /** The most bytes that a column of data holds. */
    int largestValue();

    // Sessions

    /**
     * The settings for the store's own work. They override whatever could change what its statements do.
     *
     * @param lockWait the longest wait for a lock
     * @param idle the silence after which the server should end the session and free its locks
     * @param autoCommit the session's mode, for a product whose driver can be wrong about it
     */
    SessionSettings ownSession(Duration lockWait, Duration idle, boolean autoCommit);

    /** The settings for a call inside a caller's transaction. */
    SessionSettings callersSession(Duration lockWait);

    /** The setting with which the server ends a query that takes longer, also one that waits for a table's lock. */
    SessionSettings queryTimeLimit(Duration limit);

    // Time

    /** Whether the database has a clock for all nodes. If not, they are on one machine, and use that machine's. */
    boolean hasClock();

    /** An expression for the database's time in epoch microseconds, whatever the session's zone. */
    String nowMicros();

    /** The same in milliseconds. */
    String nowMillis();

    // Locks

    /** Whether the store's own transactions run one at a time, because the database has no shared row locks. */
    boolean takesTurns();

    /** The clause that locks the rows of a query. */
    Sql lock(LockMode mode);

    /** The clause that locks the rows of a query, and waits so long for them where the session would give up sooner. */
    Sql lockPatiently(Duration wait);

    /** How an insert starts that skips a row whose key is taken. It is needed only where a missing key locks a gap. */
    String insertIgnoring();

    // Query plans

    /** What follows a table's name to hold a query to an index. The primary key is called {@code PRIMARY}. */
    String useIndex(String name);

    /** Joins two tables in the order in which they are written. */
    String join();

    /**
     * The same where a row on the left has many on the right, which tempts an optimizer to start on the right. It may be
     * an outer join, so the query must drop the rows without a match.
     */
    String joinToMany();

    /** The most alternatives of an {@code OR} or {@code IN} for which a query still seeks in an index. */
    int mostAlternatives();

    /** Whether a statement costs a round trip, so that one scan can be cheaper than many seeks. */
    boolean hasRoundTrips();

    // Batches

    /** Opens one row of {@link #derivedTable}. */
    String rowStart();

    /** The placeholder for so many bytes in such a row, where no column gives them a type. */
    String bytesInRow(int length);

    /** Whether the driver sends short bytes as literals, which have a type already and need no such placeholder. */
    boolean sendsLiterals(Connection connection) throws SQLException;

    /** Rows of values as a table named {@code k}. */
    Sql derivedTable(Sql rows, Sql columns);

    /** Updates the rows of a table that match a derived table, and touches no other row. */
    Sql updateMatching(String table, Sql rows, Sql match, Sql changes);

    /** Deletes the rows of a table that match a derived table, and touches no other row. */
    Sql deleteMatching(String table, Sql keys, Sql match);

    /** Whether an update or delete with {@link #primaryKeyHint} and a list of keys touches no other row. */
    boolean keepsToListedKeys();

    /** What follows {@code UPDATE} or {@code DELETE} to hold it to the primary key. */
    String primaryKeyHint(String table);

    // The schema

    /** The suffix of the DDL scripts that only this product runs, as in {@code v1-suffix.sql}. */
    String scriptSuffix();

    /** What each <code>${name}</code> in the DDL scripts stands for. */
    Map<String, String> scriptWords();

    /** What a change of the schema sets on top of {@link #ownSession}: no statement of it has a deadline. */
    SessionSettings schemaSession();

    /** Whether building an index keeps thousands of whole rows in the heap of a node. */
    boolean buildsIndexesInHeap();

    /** What must follow the renaming of a table, so that the transactions which have written to it have ended. */
    List<String> awaitWriters(String table);

    /**
     * Makes a change to the schema, which may be repeated, so that nodes that try it at once do not fail. It waits for
     * another node's change for as long as that node is at work.
     */
    void changeSchema(Connection connection, SchemaChange change) throws SQLException;

    /** A change to the schema. */
    @FunctionalInterface
    interface SchemaChange {
        /** Makes and commits whatever part of the change is still missing. */
        void run() throws SQLException;
    }
}
