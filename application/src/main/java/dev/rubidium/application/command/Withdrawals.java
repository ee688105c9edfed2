package dev.rubidium.application.command;

import dev.rubidium.application.complete.Settlement;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls off runs for a command. One that waits is deleted, and one that a node has is marked. */
final class Withdrawals {
    private Withdrawals() {}

    /** Calls off the chosen runs of a selection, and says whether there was any. Given no reason, nothing is recorded. */
    static boolean callOff(
            UnitOfWork work, RunSelection selection, Predicate<StoredRun> which, CallOff how, @Nullable String reason) {
        AtomicBoolean any = new AtomicBoolean();
        work.forEachPage(selection, ids -> {
            List<StoredRun> runs = lock(work, ids).stream().filter(which).toList();
            callOff(work, runs, how, reason);
            any.compareAndSet(false, !runs.isEmpty());
        });
        return any.get();
    }

    static List<StoredRun> lock(UnitOfWork work, List<String> ids) {
        return List.copyOf(new TreeMap<>(work.tx()
                        .lockRuns(new LinkedHashSet<>(ids), LockMode.WAIT)
                        .rows())
                .values());
    }

    /** The same for runs that are locked. */
    static void callOff(UnitOfWork work, List<StoredRun> runs, CallOff how, @Nullable String reason) {
        if (runs.isEmpty()) {
            return;
        }
        Instant now = work.now();
        Set<String> claimed = new HashSet<>();
        List<StoredRun> toRecord = new ArrayList<>();
        for (StoredRun run : runs) {
            if (run.isClaimed()) {
                work.update(run, run.calledOff(how, now));
                claimed.add(run.id());
            } else {
                BlockedQueues.sweepSoon(work, run);
                if (reason == null || run.isUnbegunOccurrence()) {
                    work.changes().runs().delete(run);
                } else {
                    toRecord.add(run);
                }
            }
        }
        if (!claimed.isEmpty()) {
            work.recall(run -> claimed.contains(run.id()));
        }
        if (reason != null) {
            for (List<StoredRun> part : Payloads.inParts(toRecord, weightToRecord(work, toRecord))) {
                record(work, part, reason, now);
                part.forEach(work.changes().runs()::delete);
                work.flush();
            }
        }
    }

    /** How much data calling off one of these runs brings into the history. */
    static ToLongFunction<StoredRun> weightToRecord(UnitOfWork work, Collection<StoredRun> runs) {
        Map<JobKey, StoredJob> jobs = jobsOf(work, runs);
        return run -> {
            StoredJob job = jobs.get(run.jobKey());
            return run.isUnbegunOccurrence() ? 0 : run.weight() + (job == null ? 0 : job.weight());
        };
    }

    private static Map<JobKey, StoredJob> jobsOf(UnitOfWork work, Collection<StoredRun> runs) {
        return work.tx().jobs(runs.stream().map(StoredRun::jobKey).collect(Collectors.toSet()));
    }

    private static void record(UnitOfWork work, List<StoredRun> runs, String reason, Instant now) {
        Map<JobKey, StoredJob> jobs =
                Payloads.ofJobs(work.tx(), jobsOf(work, runs).values());
        for (StoredRun run : Payloads.ofRuns(work.tx(), runs).values()) {
            Run entry =
                    Objects.requireNonNull(Settlement.endingWithoutAttempt(work, run, Outcome.CANCELLED, reason, now)
                            .entry());
            StoredJob job = jobs.get(run.jobKey());
            work.record(
                    entry.keeping(entry.input(), job == null || entry.input() == null ? null : job.copyForHistory()));
        }
    }
}
