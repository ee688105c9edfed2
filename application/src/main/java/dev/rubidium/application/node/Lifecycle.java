package dev.rubidium.application.node;

import dev.rubidium.SchedulerState;
import dev.rubidium.ShutdownReport;
import dev.rubidium.application.context.NodeContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A node's state, and the moves between its states. */
final class Lifecycle {
    private final NodeContext node;
    private final Engine engine;
    private final NodeHooks hooks;
    private final CompletableFuture<ShutdownReport> report = new CompletableFuture<>();
    private volatile SchedulerState state = SchedulerState.STANDBY;
    private volatile @Nullable Thread stopper;

    Lifecycle(NodeContext node, Engine engine, NodeHooks hooks) {
        this.hooks = hooks;
        this.node = node;
        this.engine = engine;
    }

    SchedulerState state() {
        return state;
    }

    /** Jobs may use the scheduler until the very end. */
    void requireUsable() {
        if (state == SchedulerState.SHUT_DOWN) {
            throw new IllegalStateException("Scheduler " + node.settings().name() + " has been shut down");
        }
    }

    void start() {
        move(SchedulerState.STARTED, engine::start);
    }

    void standby() {
        move(SchedulerState.STANDBY, engine::standby);
    }

    ShutdownReport shutdown(Duration deadline) {
        if (deadline.isNegative()) {
            throw new IllegalArgumentException("A shutdown's deadline must not be negative: " + deadline);
        }
        boolean fromInside = engine.runsCurrentThread();
        if (beginShutdown()) {
            if (fromInside) {
                // A job or listener cannot wait for its own end.
                engine.standby();
                engine.runAside("shutdown", () -> finishShutdown(deadline));
            } else {
                finishShutdown(deadline);
            }
        }
        boolean cannotWait = fromInside || Thread.currentThread().equals(stopper);
        return cannotWait
                ? report.getNow(new ShutdownReport(List.of(), engine.workers().running()))
                : report.join();
    }

    private synchronized boolean beginShutdown() {
        boolean first = !isStopping();
        if (first) {
            state = SchedulerState.SHUTTING_DOWN;
        }
        return first;
    }

    private void finishShutdown(Duration deadline) {
        stopper = Thread.currentThread();
        try {
            announce(SchedulerState.SHUTTING_DOWN);
            ShutdownReport result;
            try {
                result = engine.stop(deadline);
            } finally {
                state = SchedulerState.SHUT_DOWN;
                node.store().close();
            }
            announce(SchedulerState.SHUT_DOWN);
            hooks.afterShutdown();
            report.complete(result);
        } catch (RuntimeException | Error failure) {
            report.completeExceptionally(failure);
            throw failure;
        }
    }

    private void move(SchedulerState target, Runnable action) {
        synchronized (this) {
            if (isStopping()) {
                throw new IllegalStateException(
                        "Scheduler " + node.settings().name() + " has been shut down. Make a new one");
            }
            if (state == target) {
                return;
            }
            action.run();
            state = target;
        }
        announce(target);
    }

    private boolean isStopping() {
        return state == SchedulerState.SHUTTING_DOWN || state == SchedulerState.SHUT_DOWN;
    }

    private void announce(SchedulerState reached) {
        node.listeners().tell(0, listener -> listener.stateChanged(reached));
    }
}
