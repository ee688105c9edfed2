package dev.rubidium.application.run;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.duty.Alarm;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** How much work the workers can take, and when acquisition should be told that they want more. */
public final class Demand {
    /** The most runs that one acquisition takes. */
    public static final int MAX_BATCH = 1000;

    /** Runs are taken ahead for about this much work, so that slow jobs are not hoarded. */
    private static final double AHEAD_MICROS = 100_000;

    private static final int MAX_AHEAD = 2 * MAX_BATCH;

    /** With so much data in hand nothing more is taken ahead, and with ten times as much nothing at all. */
    private static final long AHEAD_WEIGHT = Payloads.BATCH_WEIGHT;

    private static final long MAX_WEIGHT = 10 * AHEAD_WEIGHT;

    /** How long a commit for some free workers waits for the others to come free. */
    private static final Duration WAIT_FOR_WORKERS = Duration.ofMillis(2);

    /** The same when nearly all are free already. */
    private static final Duration WAIT_FOR_LAST_WORKERS = Duration.of(400, ChronoUnit.MICROS);

    private final NodeContext node;
    private final AtomicLong weight = new AtomicLong();

    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile int capacity;
    private volatile boolean behind;
    private double recentlyFinished;
    private long sampledAt;

    /** With every worker free. */
    public Demand(NodeContext node) {
        this.node = node;

        this.capacity = node.settings().workers();
        this.sampledAt = node.time().monotonicMicros();
    }

    /**
     * Sizes the next acquisition from the recent drain rate, and returns its room. Only the acquirer calls it.
     *
     * @param mayTakeAhead false while nothing that is reserved could start
     */
    public int plan(boolean mayTakeAhead) {
        long now = node.time().monotonicMicros();
        double windows = (double) (now - sampledAt) / AHEAD_MICROS;
        sampledAt = now;
        recentlyFinished = recentlyFinished * Math.exp(-windows) + finished.getAndSet(0) / Math.max(1, windows);
        int workers = node.settings().workers();
        capacity = mayTakeAhead && weight.get() < AHEAD_WEIGHT
                ? Math.max(workers, (int) Math.min(MAX_AHEAD, recentlyFinished))
                : workers;
        return room();
    }

    /** How many more runs may be taken, ahead of the workers if that was planned. */
    public int room() {
        return weight.get() >= MAX_WEIGHT ? 0 : Math.min(MAX_BATCH, capacity - inFlight.get());
    }

    /** The workers that have nothing to do, and nothing queued for them. */
    public int freeWorkers() {
        return node.settings().workers() - inFlight.get();
    }

    /** Whether nothing is queued or running. */
    public boolean isIdle() {
        return inFlight.get() == 0;
    }

    /** Whether due work may be waiting for this node. */
    public boolean isBehind() {
        return behind;
    }

    /** Notes that nothing is due. */
    public void caughtUp() {
        behind = false;
    }

    /** Notes that more may be due. Misfires are looked after and, if it can go on, acquisition is woken given room. */
    public void fellBehind(boolean canGoOn) {
        behind = true;
        node.alarms().misfire().ringWithin(Duration.ofSeconds(1));
        if (canGoOn && weight.get() < MAX_WEIGHT) {
            askForWork(inFlight.get());
        }
    }

    void taken(List<Assignment> assignments) {
        inFlight.addAndGet(assignments.size());
        weight.addAndGet(assignments.stream().mapToLong(Assignment::weight).sum());
    }

    void finished(Assignment assignment, boolean ran) {
        weight.addAndGet(-assignment.weight());
        if (ran) {
            finished.incrementAndGet();
        }
        int left = inFlight.decrementAndGet();
        if (behind) {
            askForWork(left);
        }
    }

    /** Whether more is due, and runs end quickly enough to be taken ahead. */
    boolean isRushing() {
        return behind && capacity > 2 * node.settings().workers();
    }

    /** A commit for one free worker costs as much as for all, so a moment's wait for the rest pays. */
    void wakeGivenRoom(Alarm alarm, int busy) {
        int workers = node.settings().workers();
        if (busy == 0) {
            alarm.ring();
        } else if (busy < workers) {
            alarm.ringWithin(node.batchingDelay(busy <= workers / 4 ? WAIT_FOR_LAST_WORKERS : WAIT_FOR_WORKERS));
        }
    }

    /** What was taken ahead is topped up once half of it has gone, which leaves time to fetch a large batch. */
    private void askForWork(int busy) {
        if (busy <= capacity / 2 && isRushing()) {
            node.alarms().acquire().ring();
        } else {
            wakeGivenRoom(node.alarms().acquire(), busy);
        }
    }
}
