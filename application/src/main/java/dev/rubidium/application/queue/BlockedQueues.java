package dev.rubidium.application.queue;

import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.internal.decision.Holds;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.limit.Slots;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lets the triggers and runs that wait behind a limit or a pause back into the queue of due work. */
public final class BlockedQueues {
    /** A sweep that work asks for waits this long, so that one sweep serves a whole burst of such work. */
    private static final Duration SWEEP_DELAY = Duration.ofMillis(100);

    private BlockedQueues() {}

    /** The runs that hold these limits. Read it after the limits are locked. */
    public static List<StoredRun> holders(RowReader reader, Set<LimitKey> keys) {
        return keys.isEmpty() ? List.of() : reader.claimed(ClaimSelection.Of.holding(keys));
    }

    /** The room under limits, given the runs that hold them. */
    public static Slots slots(Set<LimitKey> keys, Map<LimitKey, Limit> limits, Collection<StoredRun> holders) {
        Slots slots = new Slots(keys, limits);
        holders.forEach(run -> slots.take(run.jobKey(), run.claim().limit()));
        return slots;
    }

    /** Releases as much work as there is room for under limits that this work has locked. */
    public static void releaseBehind(UnitOfWork work, Set<LimitKey> keys, Map<LimitKey, Limit> limits) {
        if (!keys.isEmpty()) {
            work.flush();
            if (!release(work, room(work.tx(), keys, limits)).isEmpty()) {
                sweepSoon(work);
            }
        }
    }

    /** Releases a page of the work behind those of these pauses that no longer exist, and returns those that may have more. */
    public static List<Pause> releaseBehindLifted(UnitOfWork work, Collection<Pause> pauses) {
        Map<Blocker, Integer> counts = new LinkedHashMap<>();
        lifted(work.tx(), pauses).forEach(pause -> counts.put(new Blocker.ByPause(pause), Pages.SIZE));
        return release(work, counts).stream()
                .map(blocker -> ((Blocker.ByPause) blocker).pause())
                .toList();
    }

    /** Asks for a look at the queues, after work that may have used up a turn under a limit without running. */
    public static void sweepSoon(UnitOfWork work) {
        work.ringAfterCommit(work.node().alarms().release(), work.node().batchingDelay(SWEEP_DELAY));
    }

    /** The same, if what this work takes out of the queue was due. */
    public static void sweepSoon(UnitOfWork work, Queued before) {
        Instant due = before.acquirableAt();
        if (due != null && !due.isAfter(work.node().clock().now())) {
            sweepSoon(work);
        }
    }

    /** How many more runs each limit allows, for those that allow any. */
    static Map<Blocker, Integer> room(RowReader reader, Set<LimitKey> keys, Map<LimitKey, Limit> limits) {
        Slots slots = slots(keys, limits, holders(reader, keys));
        Map<Blocker, Integer> room = new LinkedHashMap<>();
        keys.stream()
                .filter(key -> slots.free(key) > 0)
                .sorted()
                .forEach(key -> room.put(new Blocker.ByLimit(key), slots.free(key)));
        return room;
    }

    /** Those of the pauses that no longer exist. */
    static List<Pause> lifted(RowReader reader, Collection<Pause> pauses) {
        if (pauses.isEmpty()) {
            return List.of();
        }
        Set<JobKey> jobs = new HashSet<>();
        Set<TriggerKey> triggers = new HashSet<>();
        for (Pause pause : pauses) {
            if (pause instanceof Pause.OfJob of) {
                jobs.add(of.job());
            } else if (pause instanceof Pause.OfTrigger of) {
                triggers.add(of.trigger());
            }
        }
        Set<Pause> existing = new HashSet<>(reader.pausedGroups().asList());
        reader.jobs(jobs).values().forEach(job -> existing.addAll(Holds.on(job, PausedGroups.NONE)));
        reader.triggers(triggers)
                .values()
                .forEach(trigger -> existing.addAll(Holds.on(trigger, null, PausedGroups.NONE)));
        return pauses.stream().filter(pause -> !existing.contains(pause)).toList();
    }

    /** Releases the first so many behind each blocker, about a page in all, and returns the blockers that used up their share. */
    static List<Blocker> release(UnitOfWork work, Map<Blocker, Integer> wanted) {
        if (wanted.isEmpty()) {
            return List.of();
        }
        int share = Math.max(1, Pages.SIZE / wanted.size());
        Map<Blocker, Integer> left = new LinkedHashMap<>();
        wanted.forEach((blocker, count) -> left.put(blocker, Math.min(count, share)));
        List<Queued> blocked = new ArrayList<>(work.tx().lockBlocked(left));
        blocked.sort(Queued.ORDER);
        List<Blocker> more = new ArrayList<>();
        long weight = 0;
        for (Queued each : blocked) {
            Blocker blocker = Objects.requireNonNull(each.waitingFor());
            int after = left.merge(blocker, -1, Integer::sum);
            if (after == 0 && wanted.getOrDefault(blocker, 0) >= share) {
                more.add(blocker);
            }
            if (after < 0) {
                continue;
            }
            // What a limit releases is about to run, so only a pause releases much more than the workers take.
            if (blocker instanceof Blocker.ByPause) {
                if (weight >= Payloads.CHANGED_WEIGHT) {
                    more.add(blocker);
                    continue;
                }
                weight += each.weight();
            }
            if (each instanceof StoredTrigger trigger) {
                work.update(trigger, trigger.with(trigger.status().released()));
            } else {
                work.update((StoredRun) each, ((StoredRun) each).with(RunState.READY));
            }
        }
        return more;
    }
}
