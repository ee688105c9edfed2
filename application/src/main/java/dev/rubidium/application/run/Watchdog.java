package dev.rubidium.application.run;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.duty.Duty;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** Interrupts runs that pass their timeout, and hands back those that wait too long. It never waits for the store. */
public final class Watchdog implements Duty {
    private final NodeContext node;
    private final Workers workers;

    /** Watches these workers. */
    public Watchdog(NodeContext node, Workers workers) {
        this.node = node;
        this.workers = workers;
    }

    @Override
    public Duration step() {
        long now = node.time().monotonicMicros();
        workers.interrupt(run -> run.deadline() <= now && !run.isCancelled(), Interruption.TIMED_OUT);
        long oldestQueued = workers.handBack(run -> run.queuedAt() <= now - Workers.MAX_WAIT_MICROS);
        long next = oldestQueued == Long.MAX_VALUE ? oldestQueued : oldestQueued + Workers.MAX_WAIT_MICROS;
        for (Execution run : workers.snapshot(false)) {
            if (run.deadline() > now) {
                next = Math.min(next, run.deadline());
            }
        }
        return next == Long.MAX_VALUE ? UNTIL_WOKEN : Duration.of(next - now, ChronoUnit.MICROS);
    }
}
