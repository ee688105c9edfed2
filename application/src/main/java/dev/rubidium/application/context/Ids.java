package dev.rubidium.application.context;

import dev.rubidium.domain.firing.FiringId;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Makes a node's ids from one seed, so that a simulation can be replayed. Thread-safe. */
public final class Ids {
    private final SplittableRandom random;
    private final AtomicLong sequence = new AtomicLong();
    private final long client;
    private final AtomicLong incarnation;

    Ids(long seed) {
        this.random = new SplittableRandom(seed);
        this.client = random.nextLong() >>> 1;
        this.incarnation = new AtomicLong(random.nextLong() >>> 2);
    }

    /**
     * A number for a new job, trigger or manual run. It counts up from a random start, so that the ids of runs that
     * are stored together lie together in an index.
     */
    public long incarnation() {
        return incarnation.incrementAndGet();
    }

    /** The id of a new member: random, and never negative. */
    public synchronized long member() {
        return random.nextLong() >>> 1;
    }

    /** The id of a member's next firing. */
    public FiringId firing(long member) {
        return new FiringId(member, sequence.incrementAndGet());
    }

    /** The id of an entry of the history that was never a firing. */
    public FiringId entry() {
        return firing(client);
    }

    /** Identifies this node for as long as it lives, whatever its membership. */
    public long client() {
        return client;
    }
}
