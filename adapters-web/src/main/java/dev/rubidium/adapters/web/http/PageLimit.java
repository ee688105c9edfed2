package dev.rubidium.adapters.web.http;

import dev.rubidium.StoreException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Bounds the requests that wait for the store, so that the server always has threads left for health and metrics. */
public final class PageLimit {
    /** The most requests that work or wait. It is room for a team's open tabs, refreshing together. */
    public static final int ADMITTED = 40;

    /** The most requests that use the store at once, so that viewers leave its connections to the jobs. */
    private static final int WORKING = 8;

    private final Semaphore admitted = new Semaphore(ADMITTED);
    private final Semaphore working = new Semaphore(WORKING, true);

    /**
     * Does the work in its turn.
     *
     * @throws StoreException if too many requests are waiting already
     */
    public <T> T call(Supplier<T> work) {
        if (!admitted.tryAcquire()) {
            throw new StoreException(ADMITTED + " requests are waiting for it already", null);
        }
        working.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            working.release();
            admitted.release();
        }
    }
}
