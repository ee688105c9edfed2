package dev.rubidium.simulation;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.adapters.inmemory.InMemoryStore;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** A cluster under one seeded source of chance and one virtual clock. */
final class World {
    static final Duration LEASE = Duration.ofSeconds(3);

    private static final boolean TRACED = Boolean.getBoolean("simulation.trace");
    private static final int NODES = 3;
    private static final Duration STORM = Duration.ofSeconds(30);
    private static final int MAX_STEPS_AT_ONE_TIME = 20_000;

    private final SplittableRandom random;
    private final Executor threads;
    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    private final JobStore store = new InMemoryStore(clock).create(SchedulerSettings.defaults());
    private final List<SimulatedNode> nodes = new ArrayList<>();
    private final Promises promises = new Promises(this);
    private final Faults faults = new Faults(this);
    private final Calls calls = new Calls(this);
    private final Workload workload;
    private final Users users;
    private final UnreadData unreadData;
    private boolean stormy = true;
    private int lives;

    World(long seed, Executor threads) {
        this.random = new SplittableRandom(seed);
        this.threads = threads;
        this.workload = new Workload(this);
        this.users = new Users(this, workload);
        // Heavy rows make transactions reach their bounds, and deletions go in steps.
        this.unreadData = new UnreadData(pick(List.of(0, 1, 2)), pick(List.of(10_000, JobDataMap.MAX_SIZE)));
    }

    /** A storm of faults and commands, then calm, in which everything must come right by itself. */
    void run() {
        try {
            Instant calmFrom = now().plus(STORM);
            while (now().isBefore(calmFrom)) {
                replaceDeadNodes();
                runUntil(() -> false, Duration.ofMillis(random.nextInt(400)));
                SimulatedNode node = pick(nodes);
                if (random.nextInt(14) == 0) {
                    faults.strike();
                } else if (!node.isDead() && !node.isFrozen()) {
                    users.giveAny(node);
                }
            }
            calm();
        } finally {
            nodes.forEach(SimulatedNode::bury);
        }
        promises.throwIfBroken();
    }

    private void calm() {
        stormy = false;
        runUntil(
                () -> nodes.stream().noneMatch(node -> node.isFrozen() || (node.isCutOff() && !node.isDead())),
                LEASE.multipliedBy(3));
        replaceDeadNodes();
        Scheduler scheduler = nodes.get(0).scheduler();
        // A run that began in the storm may yet fail, and pause its trigger.
        runUntil(() -> false, LEASE.multipliedBy(2));
        calls.give(nodes.get(0), new Command.Resume(pause -> true), () -> {
            workload.declareOn(scheduler);
            scheduler.resumeAll();
        });
        Instant since = now();
        List<TriggerKey> recurring =
                workload.declaredTriggers().stream().map(Trigger::key).toList();
        boolean allFired = runUntil(
                () -> recurring.stream().allMatch(trigger -> promises.starts().hasFiredSince(trigger, since)),
                Duration.ofSeconds(60));
        promises.require(
                allFired,
                () -> "a trigger is stuck: "
                        + recurring.stream()
                                .filter(trigger -> !promises.starts().hasFiredSince(trigger, since))
                                .map(scheduler::getTrigger)
                                .toList());

        workload.declareWithoutTriggers(scheduler);
        Outcomes outcomes = new Outcomes(promises, scheduler);
        for (int second = 0; second < 90 && !outcomes.leftOver().isEmpty(); second++) {
            runUntil(() -> false, Duration.ofSeconds(1));
        }
        outcomes.check();
    }

    private void replaceDeadNodes() {
        for (SimulatedNode node : List.copyOf(nodes)) {
            if (node.isDead() && (!stormy || random.nextInt(6) == 0)) {
                node.bury();
                nodes.remove(node);
            }
        }
        for (int missing = NODES - nodes.size(); missing > 0; missing--) {
            SimulatedNode node = new SimulatedNode(this, "node-" + lives++);
            nodes.add(node);
            if (!calls.give(node, Command.HARMLESS, () -> {
                workload.declareOn(node.scheduler());
                node.scheduler().start();
            })) {
                node.kill();
            }
        }
    }

    /** Runs one random ready step after another, and moves the clock when none is ready. */
    boolean runUntil(BooleanSupplier condition, Duration timeout) {
        Instant end = now().plus(timeout);
        List<Runnable> ready = new ArrayList<>();
        int stepsAtThisTime = 0;
        while (!condition.getAsBoolean()) {
            ready.clear();
            Instant next = end;
            for (SimulatedNode node : nodes) {
                Instant wanted = node.offer(ready);
                next = wanted.isBefore(next) ? wanted : next;
            }
            if (!ready.isEmpty() && !now().isAfter(end)) {
                pick(ready).run();
                promises.require(++stepsAtThisTime < MAX_STEPS_AT_ONE_TIME, () -> "the services spin");
                promises.throwIfBroken();
            } else if (now().isBefore(end)) {
                clock.advance(Duration.between(now(), next));
                stepsAtThisTime = 0;
            } else {
                return false;
            }
        }
        return true;
    }

    boolean fault(double chance) {
        return stormy && random.nextDouble() < chance;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One of the last so many. */
    <T> T pickRecent(List<T> choices, int count) {
        return pick(choices.subList(Math.max(0, choices.size() - count), choices.size()));
    }

    void trace(Object event) {
        if (TRACED) {
            System.out.println(now() + " " + event);
        }
    }

    Instant now() {
        return clock.now();
    }

    ManualClock clock() {
        return clock;
    }

    SplittableRandom random() {
        return random;
    }

    Executor threads() {
        return threads;
    }

    /** The store, without any fault. */
    JobStore soundStore() {
        return store;
    }

    UnreadData unreadData() {
        return unreadData;
    }

    Calls calls() {
        return calls;
    }

    Users users() {
        return users;
    }

    List<SimulatedNode> nodes() {
        return nodes;
    }

    Promises promises() {
        return promises;
    }

    Faults faults() {
        return faults;
    }
}
