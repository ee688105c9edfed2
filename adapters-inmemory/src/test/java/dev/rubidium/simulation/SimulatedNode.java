package dev.rubidium.simulation;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.duty.Driver;
import dev.rubidium.application.duty.SupervisedDuty;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.store.JobStore;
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
    private final Duration skew;
    private final Scheduler scheduler;
    private final List<Fiber> fibers = new ArrayList<>();
    private List<SupervisedDuty> duties = List.of();
    private Instant frozenUntil = Instant.MIN;
    private Instant cutOffUntil = Instant.MIN;
    private boolean dead;

    SimulatedNode(World world, String name) {
        this.world = world;
        this.skew = Duration.ofMillis(world.pick(List.of(0, 0, 120_000, -120_000, -300)));
        SchedulerSettings settings = SchedulerSettings.defaults()
                .withNodeName(name)
                .withZone(ZoneOffset.UTC)
                .withWorkers(world.pick(List.of(2, 4, 8)))
                .withLease(World.LEASE)
                .withMisfireThreshold(Duration.ofSeconds(2));
        JobTypes types = new JobTypes();
        types.register(SimulatedJob.class);
        JobStore store = new FaultyStore(world, this, world.store().create(settings));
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
        scheduler.listenerManager().addSchedulerListener(new SchedulerListener() {
            @Override
            public void schedulerError(String message, Throwable cause) {
                world.promises().errorReported(message, cause);
            }
        });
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

    void freeze(Duration time) {
        frozenUntil = Times.later(frozenUntil, world.now().plus(time));
    }

    void cutOff(Duration time) {
        cutOffUntil = world.now().plus(time);
    }

    /** Its threads are run to their ends, with no effect on anything. */
    void kill() {
        dead = true;
        while (!fibers.isEmpty()) {
            resume(fibers.get(0));
        }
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

    /** Now and then no time passes, as when the store's clock is set back. */
    @Override
    public void sleep(Duration wait) {
        if (!wait.isNegative() && !world.fault(0.2)) {
            world.pass(wait);
        }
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
    public Duration gatherTime() {
        return Duration.ofMillis(20);
    }

    @Override
    public void stop() {
        duties = List.of();
    }
}
