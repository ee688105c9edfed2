package dev.rubidium.application.node;

import dev.rubidium.Scheduler;

/** Lets whoever assembles a node take part in its life. Each call is made on the thread that uses the scheduler. */
public interface NodeHooks {
    /** Does nothing. */
    NodeHooks NONE = new NodeHooks() {};

    /** Comes before every call that needs the store, so it must be quick once there is nothing left to do. */
    default void beforeUse(Scheduler scheduler) {}

    /** Comes before every start. */
    default void beforeStart(Scheduler scheduler) {}

    /** Comes once the scheduler has stopped for good. */
    default void afterShutdown() {}
}
