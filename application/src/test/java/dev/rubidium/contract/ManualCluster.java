package dev.rubidium.contract;

import dev.rubidium.JobFactory;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.duty.Driver;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.duty.ManualDriver;
import dev.rubidium.application.duty.SupervisedDuty;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.store.JobStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Any number of nodes whose duties and jobs all move with one manual clock. */
public final class ManualCluster implements AutoCloseable {
    private final ManualClock clock;
    private final ManualDriver driver;
    private final Map<Scheduler, NodeDriver> nodes = new LinkedHashMap<>();

    /** With no node yet. */
    public ManualCluster(ManualClock clock) {
        this.clock = clock;
        this.driver = new ManualDriver(clock);
    }

    /** Blocks the calling job for so long on the manual clock, or until it is interrupted. */
    public static void sleep(Duration duration) throws InterruptedException {
        TurnTakingExecutor.sleep(duration);
    }

    /** A new node, in standby. Its ids depend only on how many came before it. */
    public Scheduler add(SchedulerSettings settings, JobStore store, JobTypes types, JobFactory factory) {
        NodeDriver node = new NodeDriver();
        Scheduler scheduler = new SchedulerNode(
                new NodeParts(settings, store, types, factory, node.executor, clock, node, nodes.size()));
        nodes.put(scheduler, node);
        return scheduler;
    }

    /** Moves the clock on, and runs what falls due on the way. */
    public void advance(Duration duration) {
        driver.advance(duration);
    }

    /** Stops a node and its jobs dead, as a crash would. */
    public void crash(Scheduler scheduler) {
        nodes.get(scheduler).stop();
    }

    @Override
    public void close() {
        nodes.values().forEach(node -> node.executor.close());
    }

    private final class NodeDriver implements Driver {
        private final TurnTakingExecutor executor = new TurnTakingExecutor(clock);
        private final List<SupervisedDuty> duties = new ArrayList<>();

        @Override
        public void start(List<SupervisedDuty> own) {
            duties.addAll(own);
            duties.add(executor.asDuty((message, cause) -> {
                throw new AssertionError(message, cause);
            }));
            driveAll();
        }

        @Override
        public boolean await(BooleanSupplier condition, Duration timeout) {
            return driver.await(condition, timeout);
        }

        @Override
        public boolean batchesWork() {
            return driver.batchesWork();
        }

        @Override
        public void runAside(String name, Runnable task) {
            driver.runAside(name, task);
        }

        @Override
        public void stop() {
            duties.clear();
            driveAll();
        }

        private void driveAll() {
            driver.start(nodes.values().stream()
                    .flatMap(node -> node.duties.stream())
                    .toList());
        }
    }
}
