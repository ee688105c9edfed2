package dev.rubidium.contract;

import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.Transactor;
import java.sql.Connection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * Checks that the users of a store keep the rules of {@link StoreTransaction}. A breach fails its transaction with an
 * {@link AssertionError}, and is kept for {@link #breaches()} too, since background duties survive what they throw.
 */
public final class LockOrderStore implements JobStore {
    private final JobStore store;
    private final List<AssertionError> breaches = new CopyOnWriteArrayList<>();

    /** Around any store. */
    public LockOrderStore(JobStore store) {
        this.store = store;
    }

    /** Every breach so far. */
    public List<AssertionError> breaches() {
        return List.copyOf(breaches);
    }

    @Override
    public <T> T transact(Function<StoreTransaction, T> work) {
        return checked(store).transact(work);
    }

    @Override
    public Transactor within(Connection connection) {
        return checked(store.within(connection));
    }

    @Override
    public <T> T read(Function<StoreReader, T> work) {
        return store.read(work);
    }

    @Override
    public boolean markStarted(long member, long sequence) {
        return store.markStarted(member, sequence);
    }

    @Override
    public Roster checkIn(long member, Set<String> jobTypes, boolean standby) {
        return store.checkIn(member, jobTypes, standby);
    }

    @Override
    public boolean isDurable() {
        return store.isDurable();
    }

    @Override
    public long deadlockRetries() {
        return store.deadlockRetries();
    }

    @Override
    public void close() {
        store.close();
    }

    private Transactor checked(Transactor transactor) {
        return new Transactor() {
            @Override
            public <T> T transact(Function<StoreTransaction, T> work) {
                return transactor.transact(transaction ->
                        work.apply(CheckedTransaction.around(transaction, new HeldLocks(breaches::add))));
            }
        };
    }
}
