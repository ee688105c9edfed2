package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs. Those that wait are indexed. Those that a node has are few, and are searched one by one. */
final class RunTable {
    private final Map<String, StoredRun> claimed = new HashMap<>();
    private final NavigableMap<String, StoredRun> waiting = new TreeMap<>();
    private final Index<JobKey, String> byJob = new Index<>(Comparator.naturalOrder());
    private final Index<TriggerKey, String> byTrigger = new Index<>(Comparator.naturalOrder());
    private final Index<TriggerKey, String> backfillsByTrigger = new Index<>(Comparator.naturalOrder());
    private final NavigableSet<String> inError = new TreeSet<>();
    private final Index<Lane, StoredRun> due = new Index<>(Queued.ORDER);
    private final Index<Blocker, StoredRun> blocked = new Index<>(Queued.ORDER);

    private record Lane(String jobType, boolean backfills) {}

    @Nullable
    StoredRun get(String id) {
        StoredRun run = claimed.get(id);
        return run != null ? run : waiting.get(id);
    }

    Collection<StoredRun> claimed() {
        return claimed.values();
    }

    Set<Blocker> blockers() {
        return blocked.keys();
    }

    Stream<StoredRun> behind(Blocker blocker) {
        return blocked.get(blocker).stream();
    }

    /** The first due runs of the chosen job types in the range, both ends included. */
    List<StoredRun> due(
            Predicate<String> jobTypes, boolean backfills, @Nullable Instant from, Instant until, int count) {
        List<StoredRun> found = new ArrayList<>();
        for (Lane lane : due.keys()) {
            if (lane.backfills() == backfills && jobTypes.test(lane.jobType())) {
                NavigableSet<StoredRun> runs = due.get(lane);
                (from == null ? runs : runs.tailSet(firstAt(from, runs.first()), true))
                        .stream()
                                .takeWhile(run -> !run.queuedAt().isAfter(until))
                                .limit(count)
                                .forEach(found::add);
            }
        }
        found.sort(Queued.ORDER);
        return List.copyOf(found.subList(0, Math.min(count, found.size())));
    }

    List<String> ids(RunSelection selection, @Nullable String after, int count) {
        Stream<NavigableSet<String>> indexed = Stream.of(waiting.navigableKeySet());

        if (selection instanceof RunSelection.OfJobs of) {
            indexed = of.jobs().stream().map(byJob::get);

        } else if (selection instanceof RunSelection.OfTriggers of) {
            indexed = of.triggers().stream()
                    .flatMap(key -> of.withBackfills()
                            ? Stream.of(byTrigger.get(key), backfillsByTrigger.get(key))
                            : Stream.of(byTrigger.get(key)));

        } else if (selection instanceof RunSelection.InError) {
            indexed = Stream.of(inError);
        }
        String from = after == null ? "" : after;
        return Stream.concat(
                        indexed.flatMap(ids -> ids.tailSet(from, false).stream().limit(count)),
                        claimed.values().stream()
                                .filter(selection::covers)
                                .map(StoredRun::id)
                                .filter(id -> id.compareTo(from) > 0))
                .sorted()
                .limit(count)
                .toList();
    }

    Map<TriggerKey, StoredRun> firstUnder(Set<TriggerKey> keys) {
        Map<TriggerKey, StoredRun> first = new HashMap<>();
        if (!keys.isEmpty()) {
            Stream.concat(
                            claimed.values().stream()
                                    .filter(run -> !run.isBackfill() && keys.contains(run.triggerKey())),
                            keys.stream()
                                    .flatMap(key -> byTrigger.get(key).stream().limit(1))
                                    .map(waiting::get))
                    .forEach(run -> first.merge(
                            run.triggerKey(), run, BinaryOperator.minBy(Comparator.comparing(StoredRun::id))));
        }
        return first;
    }

    /** Those of the jobs that have a run. */
    Set<JobKey> withRuns(Set<JobKey> jobs) {
        Set<JobKey> found = new HashSet<>();
        if (!jobs.isEmpty()) {
            jobs.stream().filter(byJob.keys()::contains).forEach(found::add);
            claimed.values().stream()
                    .map(StoredRun::jobKey)
                    .filter(jobs::contains)
                    .forEach(found::add);
        }
        return found;
    }

    /** Writes a run or, given null, deletes it. Returns what was there. */
    @Nullable
    StoredRun put(String id, @Nullable StoredRun run) {
        StoredRun old = claimed.remove(id);
        if (old == null && !waiting.isEmpty()) {
            old = waiting.remove(id);
            if (old != null) {
                index(old, false);
            }
        }
        if (run != null && run.isClaimed()) {
            claimed.put(id, run);
        } else if (run != null) {
            waiting.put(id, run);
            index(run, true);
        }
        return old;
    }

    private void index(StoredRun run, boolean present) {
        byJob.set(run.jobKey(), run.id(), present);
        (run.isBackfill() ? backfillsByTrigger : byTrigger).set(run.triggerKey(), run.id(), present);
        Blocker blocker = run.waitingFor();
        if (run.acquirableAt() != null) {
            due.set(new Lane(run.jobType(), run.isBackfill()), run, present);
        } else if (blocker != null) {
            blocked.set(blocker, run, present);
        } else if (present) {
            inError.add(run.id());
        } else {
            inError.remove(run.id());
        }
    }

    /** A run that sorts before all others of the same lane that are queued at this time. */
    private static StoredRun firstAt(Instant time, StoredRun like) {
        JobDataMap none = JobDataMap.empty();
        RunInput input = new RunInput(like.input().origin(), none, none, none, Integer.MAX_VALUE, null, null, null);
        Occurrence occurrence = new Occurrence("", like.triggerKey(), time, 1, Occurrence.Cause.SCHEDULE);
        return StoredRun.owed(new JobRef(like.jobKey(), "", 0), occurrence, input, null, time);
    }
}
