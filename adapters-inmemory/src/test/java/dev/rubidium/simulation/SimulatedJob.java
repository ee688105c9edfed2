package dev.rubidium.simulation;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import java.util.List;

/**
 * Takes a random while, sometimes fails, ignores its interrupt or changes its own trigger, and tells the promises of its
 * start and end.
 */
record SimulatedJob(World world, SimulatedNode node) implements Job {
    @Override
    public void execute(JobExecutionContext context) throws InterruptedException {
        TrackedRun.Attempt attempt =
                node.isDead() ? null : world.promises().starts().began(node, context);
        if (attempt == null) {
            return;
        }
        world.trace(context.occurrence());
        if (world.fault(context.origin().hasTrigger() ? 0.03 : 0.2)) {
            world.users().changeOwnTrigger(node, context);
        }
        int millis = world.fault(0.03) ? 4000 : world.pick(List.of(0, 0, 0, 5, 50, 300));
        boolean stubborn = world.fault(0.2);
        if (millis > 0) {
            Fiber.waitUntil(world.now().plusMillis(millis), () -> context.isCancelled() && !stubborn);
        }
        attempt.running = false;
        if (node.isDead()) {
            return;
        }
        if (context.isCancelled() && !stubborn) {
            throw new InterruptedException();
        }
        // The keys that users reuse should often stand for a run that waits for its retry.
        if (world.fault(Workload.ORDERS.contains(context.triggerKey()) ? 0.5 : 0.15)) {
            throw new PlannedFailure();
        }
        context.jobData().put("successes", context.jobData().getLong("successes", 0) + 1);
        attempt.returned = true;
    }

    private static final class PlannedFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        PlannedFailure() {
            super("planned", null, false, false);
        }
    }
}
