package dev.rubidium.application.complete;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.decision.Ending;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** The results that this node has yet to store. Acquisition stops while it is full. */
public final class Backlog {
    private static final int CAPACITY = 4000;

    private final NodeContext node;
    private final AtomicInteger handBacks = new AtomicInteger();
    private final Queue<Ending> fresh = new ConcurrentLinkedQueue<>();
    private final Map<FiringId, Firing> unstored = new ConcurrentHashMap<>(CAPACITY);

    /** An empty backlog. */
    public Backlog(NodeContext node) {
        this.node = node;
    }

    /** Adds a result. One that nothing waits for may be put off a little, to share its commit with others. */
    public void add(Ending ending, boolean awaited) {
        if (ending.run() == null) {
            handBacks.incrementAndGet();
        }
        unstored.put(ending.firing().id(), ending.firing());
        fresh.add(ending);
        if (awaited || unstored.size() >= 2 * Completer.MAX_BATCH) {
            node.alarms().complete().ring();
        } else {
            node.alarms().complete().ringWithin(node.gatherTime());
        }
    }

    /** Whether acquisition should wait. */
    public boolean isFull() {
        return unstored.size() >= CAPACITY;
    }

    /** Whether a firing that never started is still in the store. */
    public boolean holdsHandBacks() {
        return handBacks.get() > 0;
    }

    /** Whether every result is stored. */
    public boolean isEmpty() {
        return unstored.isEmpty();
    }

    /** The firings whose results are not stored. */
    public List<Firing> firings() {
        return unstored.values().stream()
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
        Set<FiringId> kept = left.stream().map(ending -> ending.firing().id()).collect(Collectors.toSet());
        boolean wasNearlyFull = unstored.size() >= CAPACITY - Completer.MAX_BATCH;
        for (Ending ending : batch) {
            FiringId id = ending.firing().id();
            if (!kept.contains(id) && unstored.remove(id) != null && ending.run() == null) {
                handBacks.decrementAndGet();
            }
        }
        if (wasNearlyFull) {
            node.alarms().acquire().ring();
        }
    }
}
