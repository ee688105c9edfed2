package dev.rubidium.adapters.web;

import dev.rubidium.StoreException;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A store that counts the rows read from it, and can be cut off or hang. */
final class WatchedStore implements JobStore {
    final AtomicInteger rowsRead = new AtomicInteger();
    final AtomicInteger reads = new AtomicInteger();
    volatile boolean down;
    volatile CompletableFuture<Void> answering = CompletableFuture.completedFuture(null);
    private final JobStore store;

    WatchedStore(JobStore store) {
        this.store = store;
    }

    private JobStore reach() {
        answering.join();
        if (down) {
            throw new StoreException("Connection to db.internal:3306 refused", null);
        }
        return store;
    }

    @Override
    public <T> T read(Function<StoreReader, T> work) {
        reads.incrementAndGet();
        return reach().read(reader -> work.apply(counting(reader)));
    }

    private StoreReader counting(StoreReader reader) {
        return (StoreReader) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {StoreReader.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(reader, arguments);
                    rowsRead.addAndGet(result instanceof Collection<?> rows ? rows.size() : 1);
                    return result;
                });
    }

    @Override
    public <T> T transact(Function<StoreTransaction, T> work) {
        return reach().transact(work);
    }

    @Override
    public boolean markStarted(long member, long sequence) {
        return reach().markStarted(member, sequence);
    }

    @Override
    public Roster checkIn(long member, Set<String> jobTypes, boolean standby) {
        return reach().checkIn(member, jobTypes, standby);
    }

    @Override
    public boolean isDurable() {
        return store.isDurable();
    }

    @Override
    public void close() {
        store.close();
    }
}
