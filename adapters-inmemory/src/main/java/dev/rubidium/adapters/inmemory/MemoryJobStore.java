package dev.rubidium.adapters.inmemory;

import dev.rubidium.SchedulerException;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.Transactor;
import dev.rubidium.domain.cluster.Member;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One node's way into a scheduler's tables. It runs one transaction or read at a time. */
final class MemoryJobStore implements JobStore {
    private final Tables tables;
    private final TimeSource time;
    private final boolean ignoresCallerTransactions;

    MemoryJobStore(Tables tables, TimeSource time, boolean ignoresCallerTransactions) {
        this.tables = tables;
        this.time = time;
        this.ignoresCallerTransactions = ignoresCallerTransactions;
    }

    @Override
    public <T> T transact(Function<StoreTransaction, T> work) {
        synchronized (tables) {
            try (MemoryTransaction transaction = new MemoryTransaction(tables, time)) {
                T result = work.apply(transaction);
                transaction.commit();
                return result;
            }
        }
    }

    @Override
    public <T> T read(Function<StoreReader, T> work) {
        synchronized (tables) {
            return work.apply(new MemoryReader(tables, time));
        }
    }

    @Override
    public Roster checkIn(long member, Set<String> jobTypes, boolean standby) {
        tables.checkIns.lock();
        try {
            Instant now = time.now();
            if (tables.expelled.contains(member)) {
                return new Roster(
                        now,
                        tables.members.values().stream()
                                .filter(other -> other.id() != member)
                                .toList());
            }
            tables.members.computeIfPresent(
                    member,
                    (id, old) -> new Member(id, old.name(), old.lease(), old.joinedAt(), now, jobTypes, standby));
            return new Roster(now, List.copyOf(tables.members.values()));
        } finally {
            tables.checkIns.unlock();
        }
    }

    @Override
    public boolean markStarted(long member, long sequence) {
        synchronized (tables) {
            boolean present = tables.admits(member);
            if (present) {
                tables.startedThrough.merge(member, sequence, Math::max);
            }
            return present;
        }
    }

    @Override
    public Transactor within(Connection connection) {
        if (!ignoresCallerTransactions) {
            throw new SchedulerException("The memory store cannot take part in a JDBC transaction. Use a JDBC store on"
                    + " the same database or, in a test, new InMemoryStore().ignoringCallerTransactions()");
        }
        return this;
    }

    @Override
    public boolean isDurable() {
        return false;
    }

    @Override
    public void close() {
        // The data belongs to the InMemoryStore, and outlives its nodes.
    }
}
