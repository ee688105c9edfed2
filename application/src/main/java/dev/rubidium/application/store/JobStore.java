package dev.rubidium.application.store;

import dev.rubidium.SchedulerException;
import dev.rubidium.domain.cluster.Member;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The port to the data of one scheduler. A store reads, locks and writes, in batches; it decides nothing. It is
 * thread-safe, and every call has a deadline. The contract suite in this module's test jar checks an implementation.
 */
public interface JobStore extends Transactor, AutoCloseable {
    /** How often a member checks in, so that several check-ins in a row may fail. */
    int CHECK_INS_PER_LEASE = 5;

    /** Runs reads, each of which sees what is committed at that moment. */
    <T> T read(Function<StoreReader, T> work);

    /**
     * Sets a member's check-in to the store's time, with its job types and standby flag, and lists the members. It
     * writes nothing if the member is gone or expelled, and then leaves it out of the list. It must not wait for a connection that others may hold, nor for a
     * transaction that holds the member's row.
     */
    Roster checkIn(long member, Set<String> jobTypes, boolean standby);

    /**
     * Raises a member's mark to a claim's sequence, durably, and returns false if the member is gone or expelled. It never
     * lowers the mark, and waits for a recovery that holds the member's check-in. If it throws, it may have committed.
     */
    boolean markStarted(long member, long sequence);

    /** Runs work inside a caller's transaction, which it never commits. Work that throws leaves no change behind. */
    default Transactor within(Connection connection) {
        throw new SchedulerException(
                "This store cannot take part in a JDBC transaction. Use a JDBC store on the same database");
    }

    /** Whether the data outlives the process. If not, a crash loses everything alike, and any job may be taken ahead. */
    boolean isDurable();

    /** How many transactions it has run again after a deadlock. */
    default long deadlockRetries() {
        return 0;
    }

    /** Frees what it opened. */
    @Override
    void close();

    /**
     * The members at one moment.
     *
     * @param now the store's time
     * @param members all of them, by id
     */
    record Roster(Instant now, List<Member> members) {}
}
