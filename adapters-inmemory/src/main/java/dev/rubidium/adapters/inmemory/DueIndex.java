package dev.rubidium.adapters.inmemory;

import dev.rubidium.domain.internal.stored.StoredTrigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * The waiting triggers in queue order. They stand in lanes, by job type and by how they misfire, so that no search
 * walks past a crowd that it cannot use.
 */
final class DueIndex {
    private final Buckets<Lane> lanes = new Buckets<>(TriggerRow.QUEUED);

    void add(TriggerRow row) {
        lanes.add(Lane.of(row.trigger()), row);
    }

    void remove(TriggerRow row) {
        lanes.remove(Lane.of(row.trigger()), row);
    }

    /** The first triggers of the chosen job types that are due in the range, both ends included. */
    List<StoredTrigger> first(
            Predicate<String> jobTypes, long from, long until, Predicate<StoredTrigger> wanted, int count) {
        return merge(lane -> jobTypes.test(lane.jobType()), from, lane -> until, wanted, count);
    }

    List<StoredTrigger> misfired(Set<String> jobTypes, Instant now, Duration defaultThreshold, int count) {
        long millis = now.toEpochMilli();
        return merge(
                lane -> lane.misfires() != Misfires.NEVER && jobTypes.contains(lane.jobType()),
                Long.MIN_VALUE,
                lane -> lane.misfires() == Misfires.BY_DEFAULT ? millis - defaultThreshold.toMillis() : millis,
                trigger -> trigger.hasMisfired(trigger.lateFrom(), now, defaultThreshold),
                count);
    }

    private List<StoredTrigger> merge(
            Predicate<Lane> chosen, long from, ToLongFunction<Lane> until, Predicate<StoredTrigger> wanted, int count) {
        Queue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::row, TriggerRow.QUEUED.comparator()));
        for (Lane lane : lanes.keys()) {
            if (chosen.test(lane)) {
                offerNext(heads, lanes.get(lane).iteratorFrom(row -> row.queuedAt() < from), until.applyAsLong(lane));
            }
        }
        List<StoredTrigger> found = new ArrayList<>();
        while (found.size() < count && !heads.isEmpty()) {
            Head head = heads.remove();
            if (wanted.test(head.row().trigger())) {
                found.add(head.row().trigger());
            }
            offerNext(heads, head.rest(), head.until());
        }
        return found;
    }

    private static void offerNext(Queue<Head> heads, Iterator<TriggerRow> rows, long until) {
        if (rows.hasNext()) {
            TriggerRow row = rows.next();
            if (row.queuedAt() <= until) {
                heads.add(new Head(row, rows, until));
            }
        }
    }

    private record Head(TriggerRow row, Iterator<TriggerRow> rest, long until) {}

    private enum Misfires {
        NEVER,
        /** Once the default threshold has passed since its place in the queue. */
        BY_DEFAULT,
        AT_ITS_OWN_TIME
    }

    private record Lane(String jobType, Misfires misfires) {
        static Lane of(StoredTrigger trigger) {
            if (trigger.lateFrom() == null) {
                return new Lane(trigger.jobType(), Misfires.NEVER);
            }
            boolean plain = trigger.status().notBefore() == null
                    && trigger.definition().options().misfireThreshold() == null;
            return new Lane(trigger.jobType(), plain ? Misfires.BY_DEFAULT : Misfires.AT_ITS_OWN_TIME);
        }
    }
}
