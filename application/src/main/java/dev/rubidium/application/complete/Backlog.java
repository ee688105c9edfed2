package dev.rubidium.application.complete;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** The results that this node has yet to store. Acquisition stops while it is full. */
public final class Backlog {
    private static final int CAPACITY = 4000;
    private static final long CAPACITY_WEIGHT = 8 * Payloads.BATCH_WEIGHT;

    /** A job with so many results that cannot be stored, or so much data in them, gets no new runs on this node. */
    private static final int MOST_STUCK = CAPACITY / 8;

    private static final long MOST_STUCK_WEIGHT = Payloads.BATCH_WEIGHT / 2;

    /** How long a result that nothing waits for is put off, to share its commit with others. */
    private static final Duration GATHERING = Duration.ofMillis(20);

    private final NodeContext node;
    private final AtomicInteger handBacks = new AtomicInteger();
    private final AtomicLong weight = new AtomicLong();
    private final Queue<Ending> fresh = new ConcurrentLinkedQueue<>();
    private final Map<FiringId, Unstored> unstored = new ConcurrentHashMap<>(CAPACITY);

    private volatile Set<JobKey> stuckJobs = Set.of();

    private record Unstored(Ending ending, long since) {}

    /** An empty backlog. */
    public Backlog(NodeContext node) {
        this.node = node;
    }

    /** Adds a result. One that is awaited is stored at once. */
    public void add(Ending ending, boolean awaited) {
        if (ending.entry() == null) {
            handBacks.incrementAndGet();
        }
        unstored.put(idOf(ending), new Unstored(ending, node.time().monotonicMicros()));
        boolean heavy = weight.addAndGet(ending.weight()) >= Payloads.BATCH_WEIGHT;
        fresh.add(ending);
        if (awaited || heavy || unstored.size() >= 2 * Completer.MAX_BATCH) {
            node.alarms().complete().ring();
        } else {
            node.alarms().complete().ringWithin(node.batchingDelay(GATHERING));
        }
    }

    /** Whether acquisition should wait. */
    public boolean isFull() {
        return unstored.size() >= CAPACITY || weight.get() >= CAPACITY_WEIGHT;
    }

    /** Whether a job's results pile up because its rows are busy. More runs of it would fill the backlog for all jobs. */
    public boolean isStuck(JobKey job) {
        return stuckJobs.contains(job);
    }

    /** Learns which results have found their rows busy several times. */
    void noteStuck(Collection<Ending> stuck) {
        Map<JobKey, List<Ending>> byJob = new HashMap<>(stuck.stream()
                .collect(Collectors.groupingBy(ending -> ending.run().jobKey())));
        byJob.values()
                .removeIf(endings -> endings.size() < MOST_STUCK
                        && endings.stream().mapToLong(Ending::weight).sum() < MOST_STUCK_WEIGHT);
        stuckJobs = Set.copyOf(byJob.keySet());
    }

    /** Whether a run that never began is still claimed in the store. */
    public boolean holdsHandBacks() {
        return handBacks.get() > 0;
    }

    /** Whether this claim has ended, and that is not yet stored. */
    public boolean holds(FiringId claim) {
        return unstored.containsKey(claim);
    }

    /** Whether this claim has been handed back, and that is not yet stored. */
    public boolean holdsHandBack(FiringId claim) {
        Unstored result = unstored.get(claim);
        return result != null && result.ending().entry() == null;
    }

    /** Whether every result is stored. */
    public boolean isEmpty() {
        return unstored.isEmpty();
    }

    /** The attempts whose results have been waiting for at least so long. */
    public List<Firing> waitingFor(Duration least) {
        return unstored.values().stream()
                .filter(result -> node.since(result.since()).compareTo(least) >= 0)
                .map(result -> result.ending().run().firing())
                .sorted(Comparator.comparing(Firing::id))
                .toList();
    }

    void drainTo(List<Ending> batch, int upTo) {
        while (batch.size() < upTo) {
            Ending next = fresh.poll();
            if (next == null) {
                return;
            }
            batch.add(next);
        }
    }

    /** Forgets a batch, apart from what is left of it. */
    void done(List<Ending> batch, List<Ending> left) {
        Set<FiringId> kept = left.stream().map(Backlog::idOf).collect(Collectors.toSet());
        boolean wasNearlyFull =
                unstored.size() >= CAPACITY - Completer.MAX_BATCH || weight.get() >= CAPACITY_WEIGHT / 2;
        for (Ending ending : batch) {
            Unstored result = kept.contains(idOf(ending)) ? null : unstored.remove(idOf(ending));
            if (result != null) {
                weight.addAndGet(-result.ending().weight());
                handBacks.addAndGet(ending.entry() == null ? -1 : 0);
            }
        }
        if (wasNearlyFull) {
            node.alarms().acquire().ring();
        }
    }

    static FiringId idOf(Ending ending) {
        return ending.run().claim().id();
    }
}
