package dev.rubidium.application.run;

import dev.rubidium.domain.firing.FiringId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The runs that wait on this node, in order: first those that may start, then those that wait for the mark. */
final class RunQueue {
    private final Deque<Execution> ready = new ArrayDeque<>();
    private final Deque<Execution> held = new ArrayDeque<>();

    void add(Execution run) {
        (held.isEmpty() && !run.claim().awaitsMark() ? ready : held).add(run);
    }

    int readyCount() {
        return ready.size();
    }

    boolean holdsAny() {
        return !held.isEmpty();
    }

    @Nullable
    Execution poll() {
        return ready.poll();
    }

    /** The last of the first so many held runs, as far as they are of one member. */
    @Nullable
    FiringId lastOfFirstHeld(int count) {
        FiringId last = null;
        Iterator<Execution> runs = held.iterator();
        for (int i = 0; i < count && runs.hasNext(); i++) {
            FiringId id = runs.next().firingId();
            if (last != null && id.node() != last.node()) {
                break;
            }
            last = id;
        }
        return last;
    }

    void admitThrough(FiringId last) {
        while (!held.isEmpty()
                && held.element().firingId().node() == last.node()
                && held.element().firingId().sequence() <= last.sequence()) {
            ready.add(held.remove());
        }
    }

    /** Frees the runs that were held only by their place behind others, and says whether there were any. */
    boolean releaseFreeHead() {
        int before = ready.size();
        while (!held.isEmpty() && !held.element().claim().awaitsMark()) {
            ready.add(held.remove());
        }
        return ready.size() > before;
    }

    /** Removes the chosen runs, and returns them. */
    List<Execution> remove(Predicate<Execution> which) {
        List<Execution> removed = new ArrayList<>();
        ready.removeIf(run -> which.test(run) && removed.add(run));
        held.removeIf(run -> which.test(run) && removed.add(run));
        return removed;
    }

    /** When the first run was queued, by the monotonic clock. */
    long oldestQueuedAt() {
        Execution first = ready.isEmpty() ? held.peek() : ready.peek();
        return first == null ? Long.MAX_VALUE : first.queuedAt();
    }

    void copyTo(List<Execution> runs) {
        runs.addAll(ready);
        runs.addAll(held);
    }
}
