package dev.rubidium.simulation;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.duty.Driver;
import dev.rubidium.application.duty.SupervisedDuty;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.contract.LockOrderStore;
import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** One life of one process: the real services, with the simulation as their clocks, driver and executor. */
final class SimulatedNode implements TimeSource, Driver {
    private final World world;
    private final String name;
    private final Duration skew;
    private final Scheduler scheduler;
    private final LockOrderStore store;
    private final List<Runnable> listenerCalls = new ArrayList<>();
    private final List<Fiber> fibers = new ArrayList<>();
    private List<SupervisedDuty> duties = List.of();
    private Instant frozenUntil = Instant.MIN;
    private Instant cutOffUntil = Instant.MIN;
    private boolean dead;

    SimulatedNode(World world, String name) {
        this.world = world;
        this.name = name;
        this.skew = Duration.ofMillis(world.pick(List.of(0, 0, 120_000, -120_000, -300)));
        SchedulerSettings settings = SchedulerSettings.defaults()
                .withNodeName(name)
                .withZone(ZoneOffset.UTC)
                .withWorkers(world.pick(List.of(2, 4, 8)))
                .withLease(World.LEASE)
                .withMisfireThreshold(Duration.ofSeconds(2));
        JobTypes types = new JobTypes();
        types.register(SimulatedJob.class);
        this.store = new LockOrderStore(new FaultyStore(world, this));
        Executor executor = task -> fibers.add(new Fiber(task, world.threads()));
        this.scheduler = new SchedulerNode(new NodeParts(
                settings,
                store,
                types,
                (type, context) -> new SimulatedJob(world, this),
                executor,
                this,
                this,
                world.random().nextLong()));
        SimulatedListener listener = new SimulatedListener(world.promises());
        scheduler.listenerManager().addSchedulerListener(listener);
        scheduler.listenerManager().addTriggerListener(listener);
    }

    Scheduler scheduler() {
        return scheduler;
    }

    boolean isDead() {
        return dead;
    }

    boolean isCutOff() {
        return dead || world.now().isBefore(cutOffUntil);
    }

    boolean isFrozen() {
        return world.now().isBefore(frozenUntil);
    }

    Instant frozenUntil() {
        return frozenUntil;
    }

    void freeze(Duration time) {
        frozenUntil = Times.later(frozenUntil, world.now().plus(time));
    }

    void cutOff(Duration time) {
        cutOffUntil = world.now().plus(time);
    }

    void kill() {
        dead = true;
    }

    /** Kills it, runs its threads to their ends with no effect on anything, and passes on what it has yet to report. */
    void bury() {
        kill();
        while (!fibers.isEmpty()) {
            resume(fibers.get(0));
        }
        while (!listenerCalls.isEmpty()) {
            listenerCalls.remove(0).run();
        }
        store.breaches().forEach(breach -> world.promises().fail("the lock order was broken", breach));
    }

    /** Adds what it could do now, and returns when it next could do something. */
    Instant offer(List<Runnable> ready) {
        Instant now = world.now();
        if (dead || isFrozen()) {
            return dead ? Instant.MAX : frozenUntil;
        }
        long micros = Long.MAX_VALUE / 2;
        for (SupervisedDuty duty : duties) {
            long wait = duty.microsUntilDue();
            micros = Math.min(micros, wait);
            if (wait == 0) {
                ready.add(duty::step);
            }
        }
        if (!listenerCalls.isEmpty()) {
            ready.add(() -> listenerCalls.remove(0).run());
        }
        Instant next = now.plusMillis((micros + 999) / 1000);
        for (Fiber fiber : fibers) {
            Instant wakeAt = fiber.wakeAt();
            next = wakeAt.isBefore(next) ? wakeAt : next;
            if (!wakeAt.isAfter(now)) {
                ready.add(() -> resume(fiber));
            }
        }
        return next;
    }

    private void resume(Fiber fiber) {
        if (fiber.resume()) {
            fibers.remove(fiber);
        }
    }

    @Override
    public Instant now() {
        return world.now().plus(skew);
    }

    @Override
    public long monotonicMicros() {
        return (world.now().toEpochMilli() - skew.toMillis() * 7) * 1000;
    }

    @Override
    public void start(List<SupervisedDuty> toRun) {
        duties = toRun;
    }

    @Override
    public boolean await(BooleanSupplier condition, Duration timeout) {
        return world.runUntil(condition, timeout);
    }

    @Override
    public boolean batchesWork() {
        return true;
    }

    /** The simulation's listeners never wait, so their calls need no thread. */
    @Override
    public void runListener(Runnable task) {
        listenerCalls.add(task);
    }

    @Override
    public void runAside(String purpose, Runnable task) {
        fibers.add(new Fiber(task, world.threads()));
    }

    @Override
    public void stop() {
        duties = List.of();
    }

    @Override
    public String toString() {
        return name;
    }
}
