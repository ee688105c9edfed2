package dev.rubidium.application.duty;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Runs a node's duties: on threads in production, and by hand under a test clock. */
public interface Driver {
    /** Begins to run the duties. */
    void start(List<SupervisedDuty> duties);

    /** Lets the duties work until the condition holds or the time is up, and says whether it holds. */
    boolean await(BooleanSupplier condition, Duration timeout);

    /** Whether a duty may put its work off for a moment, to gather a larger batch. */
    boolean batchesWork();

    /** Runs a task that calls a listener, on a thread that no duty or other listener needs. */
    default void runListener(Runnable task) {
        runAside("listener", task);
    }

    /** Runs a task that must not hold up the step or job that asks for it. */
    default void runAside(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        // It would take after a worker, and the program could then end before the task does.
        thread.setDaemon(false);
        thread.start();
    }

    /** Runs no further step. */
    void stop();
}
