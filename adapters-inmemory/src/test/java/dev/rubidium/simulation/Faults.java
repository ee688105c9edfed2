package dev.rubidium.simulation;

import dev.rubidium.SchedulerState;
import java.time.Duration;
import java.util.List;

/** Kills, freezes, cuts off, stops and restarts nodes. */
final class Faults {
    private final World world;
    private boolean interleaving;
    private int count;

    Faults(World world) {
        this.world = world;
    }

    int count() {
        return count;
    }

    void strike() {
        SimulatedNode node = world.pick(world.nodes());
        if (node.isDead()) {
            return;
        }
        count++;
        switch (world.random().nextInt(6)) {
            case 0 -> node.kill();
            case 1, 2 -> node.freeze(someTime());
            case 3 -> node.cutOff(someTime());
            case 4 -> {
                Duration outage = someTime();
                world.nodes().forEach(each -> each.cutOff(outage));
            }
            default -> stopGracefully(node);
        }
    }

    /** The worst moment: the store has the change, and the node has not acted on it. */
    void justAfterCommit(SimulatedNode node) {
        if (world.fault(0.002)) {
            count++;
            node.kill();
        } else if (!interleaving && !Fiber.isCurrent() && !node.isDead()) {
            interleaving = true;
            interleave(node);
            interleaving = false;
        }
    }

    /** Does what other threads and nodes could do before the one that has committed goes on. */
    private void interleave(SimulatedNode node) {
        Calls calls = world.calls();
        boolean inCommand = calls.current() != null;
        if (world.fault(0.003)) {
            count++;
            Duration time = someTime();
            node.freeze(time);
            // Stops just short, since this node is still inside its step.
            calls.meanwhile(() -> world.runUntil(() -> false, time.minusMillis(1)));
            world.clock().advance(Duration.ofMillis(1));
        } else if (inCommand && world.fault(0.2)) {
            calls.meanwhile(() -> world.runUntil(() -> false, Duration.ofMillis(world.pick(List.of(0, 0, 30)))));
        } else if (!inCommand && node.scheduler().state() == SchedulerState.STARTED && world.fault(0.08)) {
            world.users().giveAny(node);
        }
    }

    private void stopGracefully(SimulatedNode node) {
        if (!node.isFrozen()) {
            node.scheduler().shutdown(Duration.ofMillis(world.pick(List.of(0, 200, 5000))));
            node.kill();
        }
    }

    private Duration someTime() {
        return Duration.ofMillis(200 + world.random().nextLong(2 * World.LEASE.toMillis()));
    }
}
