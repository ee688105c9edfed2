package dev.rubidium.contract;

import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreTransaction;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Stands between a caller and an interface with many methods. */
public final class Proxies {
    private Proxies() {}

    /** An instance of the interface whose calls all go to the handler. */
    public static <T> T of(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** A store whose transactions' calls go to the handler, which is given the real transaction as its proxy. */
    static JobStore aroundTransactions(JobStore store, InvocationHandler handler) {
        UnaryOperator<StoreTransaction> wrap =
                tx -> of(StoreTransaction.class, (proxy, method, args) -> handler.invoke(tx, method, args));
        return of(JobStore.class, (proxy, method, args) -> {
            if (!method.getName().equals("transact")) {
                return forward(store, method, args);
            }
            @SuppressWarnings("unchecked")
            Function<StoreTransaction, Object> work = (Function<StoreTransaction, Object>) args[0];
            return store.transact(work.compose(wrap));
        });
    }

    /** Passes a call on, and throws what the target throws. */
    public static Object forward(Object target, Method method, Object[] args) throws Throwable {
        try {
            return method.invoke(target, args);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
