package dev.rubidium.cluster;

import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreTransaction;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;

/** A store whose user can be stopped at a chosen call, or frozen at whichever it makes next. */
final class StallingStore {
    private record Stall(String method, Predicate<Object> result, Latch latch, boolean freezes) {}

    private final AtomicReference<Stall> armed = new AtomicReference<>();
    private final AtomicInteger calls = new AtomicInteger();
    private volatile Latch frozen;

    JobStore around(JobStore store) {
        return watched(JobStore.class, store);
    }

    /** Stops the next thread that gets such a result from this method of the store, a reader or a transaction. */
    void stallAfter(String method, Predicate<Object> result, Latch latch) {
        armed.set(new Stall(method, result, latch, false));
    }

    /** Stops the next acquisition that has locked a trigger. */
    void stallHoldingDueTriggers(Latch latch) {
        stallAfter("lockDueTriggers", StallingStore::isNotEmpty, latch);
    }

    /** The same, and all the node's other threads with it. */
    void freezeHoldingDueTriggers(Latch latch) {
        armed.set(new Stall("lockDueTriggers", StallingStore::isNotEmpty, latch, true));
    }

    /** Stops every thread before its next call. Transactions that have begun run to their end. */
    void freeze(Latch latch) {
        frozen = latch;
    }

    /** The reads, transactions and check-ins so far. */
    int calls() {
        return calls.get();
    }

    private static boolean isNotEmpty(Object rows) {
        return !((List<?>) rows).isEmpty();
    }

    private <T> T watched(Class<T> type, T target) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (type == JobStore.class
                            && Set.of("read", "transact", "checkIn").contains(method.getName())) {
                        begin(method.getName(), arguments);
                    }
                    try {
                        Object result = method.invoke(target, arguments);
                        stallIfArmed(method.getName(), result);
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    @SuppressWarnings("unchecked")
    private void begin(String method, Object[] arguments) throws InterruptedException {
        calls.incrementAndGet();
        if (frozen != null) {
            frozen.pass();
        }
        if (method.equals("transact")) {
            arguments[0] = ((Function<StoreTransaction, ?>) arguments[0])
                    .compose((StoreTransaction tx) -> watched(StoreTransaction.class, tx));
        }
    }

    private void stallIfArmed(String method, Object result) throws InterruptedException {
        Stall stall = armed.get();
        if (stall != null
                && stall.method().equals(method)
                && stall.result().test(result)
                && armed.compareAndSet(stall, null)) {
            if (stall.freezes()) {
                freeze(stall.latch());
            }
            stall.latch().pass();
        }
    }
}
