package dev.rubidium.application.limit;

import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.FiringSelection;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.limit.Slots;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Counts the runs under limits, and lets the triggers that wait for them go. */
public final class LimitQueues {
    /** The most triggers that one transaction releases from one limit. */
    static final int MAX_RELEASED = 1000;

    private LimitQueues() {}

    /** The room under limits, given the firings that count. */
    public static Slots slots(Set<LimitKey> keys, Map<LimitKey, Limit> limits, Collection<Firing> firings) {
        Slots slots = new Slots(keys, limits);
        firings.forEach(firing -> slots.take(firing.job(), firing.input().limit()));
        return slots;
    }

    /** The firings under limits, without those that this work ends. Read it after the limits are locked. */
    public static List<Firing> holders(UnitOfWork work, Set<LimitKey> keys, Set<JobKey> furtherJobs) {
        if (keys.isEmpty() && furtherJobs.isEmpty()) {
            return List.of();
        }
        Set<FiringId> ended = work.changes().firings().deleted();
        return work.tx().firings(FiringSelection.Of.holding(keys, furtherJobs)).stream()
                .filter(firing -> !ended.contains(firing.id()))
                .toList();
    }

    /** Releases as many waiting triggers as there is room for under limits that this work holds, and returns them. */
    public static List<StoredTrigger> release(UnitOfWork work, Set<LimitKey> keys, Map<LimitKey, Limit> limits) {
        Map<LimitKey, Integer> room = room(keys, slots(keys, limits, holders(work, keys, Set.of())));
        if (room.isEmpty()) {
            return List.of();
        }
        List<StoredTrigger> released = work.tx().lockWaiting(room).stream()
                .map(trigger -> trigger.with(trigger.status().released()))
                .toList();
        released.forEach(work.changes().triggers()::update);
        if (released.size() >= MAX_RELEASED) {
            sweepSoon(work);
        }
        return released;
    }

    /** Asks for a look at the queues, after work that may have used up a released trigger's turn without running it. */
    public static void sweepSoon(UnitOfWork work) {
        work.ringAfterCommit(
                work.node().alarms().release(), work.node().gatherTime().multipliedBy(5));
    }

    /** The same, if the trigger that this work takes out of the running was due. */
    public static void sweepSoon(UnitOfWork work, StoredTrigger before) {
        Instant due = before.dueAt();
        if (due != null && !due.isAfter(work.node().clock().now())) {
            sweepSoon(work);
        }
    }

    static Map<LimitKey, Integer> room(Set<LimitKey> keys, Slots slots) {
        Map<LimitKey, Integer> room = new TreeMap<>();
        keys.stream()
                .filter(key -> slots.free(key) > 0)
                .forEach(key -> room.put(key, Math.min(MAX_RELEASED, slots.free(key))));
        return room;
    }
}
