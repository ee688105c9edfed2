package dev.rubidium.simulation;

import java.time.Instant;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/** A worker's task on a thread of its own that runs only while the simulation waits for it, so nothing is racy. */
final class Fiber {
    private static final ThreadLocal<Fiber> CURRENT = new ThreadLocal<>();

    private final Semaphore go = new Semaphore(0);
    private final Semaphore paused = new Semaphore(0);
    private Instant wakeAt = Instant.MIN;
    private BooleanSupplier wakeEarly = () -> false;
    private boolean done;

    Fiber(Runnable task, Executor threads) {
        threads.execute(() -> {
            go.acquireUninterruptibly();
            CURRENT.set(this);
            try {
                task.run();
            } finally {
                done = true;
                paused.release();
            }
        });
    }

    /** Called by a job: lets the simulation go on until the time, or until the condition holds. */
    static void waitUntil(Instant time, BooleanSupplier earlier) {
        Fiber fiber = CURRENT.get();
        fiber.wakeAt = time;
        fiber.wakeEarly = earlier;
        fiber.paused.release();
        fiber.go.acquireUninterruptibly();
    }

    static boolean isCurrent() {
        return CURRENT.get() != null;
    }

    Instant wakeAt() {
        return wakeEarly.getAsBoolean() ? Instant.MIN : wakeAt;
    }

    /** Runs it to its next wait, and says whether it has ended. */
    boolean resume() {
        go.release();
        paused.acquireUninterruptibly();
        return done;
    }
}
