package dev.rubidium.simulation;

import dev.rubidium.JobExecutionContext;
import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Sees every commit and every start of a job, and checks at once what must never happen. */
final class Promises {
    private final World world;
    private final Map<Long, SimulatedNode> members = new HashMap<>();
    private final Map<Long, Instant> lastCheckIn = new HashMap<>();
    private final Map<FiringId, Firing> owned = new HashMap<>();
    private final Map<FiringId, Started> active = new HashMap<>();
    private final Map<String, Integer> starts = new HashMap<>();
    private final Map<String, Integer> askedFor = new HashMap<>();
    private final Map<String, Instant> failedAt = new HashMap<>();
    private final Map<TriggerKey, Instant> lastFired = new HashMap<>();
    private final Set<TriggerKey> paused = new HashSet<>();
    private final List<String> broken = new ArrayList<>();
    final Map<JobKey, JobDetail> jobs = new HashMap<>();
    final Map<TriggerKey, JobKey> scheduledOnce = new HashMap<>();
    final Set<JobKey> calledOff = new HashSet<>();
    final List<FiringId> started = new ArrayList<>();
    final List<Run> history = new ArrayList<>();

    Promises(World world) {
        this.world = world;
    }

    void committed(SimulatedNode writer, ChangeSet changes) {
        changes.jobs().inserted().values().forEach(job -> jobs.put(job.key(), job.definition()));
        for (FiringId id : changes.firings().deleted()) {
            require(
                    owned.remove(id) != null,
                    () -> "firing " + id + " ended twice: the fence let a recovered node write");
        }
        changes.firings().inserted().values().forEach(this::acquired);
        changes.members().inserted().keySet().forEach(id -> {
            members.put(id, writer);
            lastCheckIn.put(id, world.now());
        });
        int mostWorkers = changes.members().deleted().stream()
                .mapToInt(id -> members.get(id).scheduler().settings().workers())
                .sum();
        for (long id : changes.members().deleted()) {
            boolean silent = world.now().isAfter(lastCheckIn.get(id).plus(World.LEASE));
            require(members.remove(id) == writer || silent, () -> "a member was recovered within its lease");
        }
        long lostUnstarted = changes.runs().stream()
                .filter(run -> run.outcome() == Outcome.LOST
                        && !jobs.get(run.job()).requestsRecovery()
                        && !started.contains(run.id().firing()))
                .count();
        require(
                lostUnstarted <= mostWorkers,
                () -> "a crash lost " + lostUnstarted + " ordinary runs that had not begun");
        changes.runs().forEach(this::recorded);
        for (StoredTrigger trigger : changes.triggers().inserted().values()) {
            Occurrence carried = trigger.carried();
            if (carried == null && !trigger.declared()) {
                scheduledOnce.put(trigger.key(), trigger.jobKey());
            } else if (carried != null
                    && changes.firings().isEmpty()
                    && (carried.cause() == Occurrence.Cause.RERUN || carried.cause() == Occurrence.Cause.BACKFILL)) {
                askedFor.merge(carried.id(), 1, Integer::sum);
            }
        }
    }

    private void acquired(Firing firing) {
        owned.put(firing.id(), firing);
        lastFired.put(firing.trigger(), world.now());
        require(members.containsKey(firing.id().node()), () -> "the fence let a recovered node acquire " + firing);
        require(!paused.contains(firing.trigger()), () -> "a paused trigger fired: " + firing);
    }

    private void recorded(Run run) {
        history.add(run);
        if (run.outcome() == Outcome.FAILED || run.outcome() == Outcome.TIMED_OUT) {
            failedAt.putIfAbsent(run.occurrence().id() + "/" + run.occurrence().attempt(), run.endedAt());
        }
        // An occurrence that a user runs again has its follow-up again.
        JobKey next = Outcomes.followUpOf(jobs.get(run.job()), run);
        if (next != null && askedFor.containsKey(run.occurrence().id())) {
            askedFor.merge(run.occurrence().followedBy(next).id(), 1, Integer::sum);
        }
    }

    void started(SimulatedNode node, JobExecutionContext run) {
        Occurrence occurrence = run.occurrence();
        started.add(run.firingId());
        require(!world.now().isBefore(occurrence.plannedTime()), () -> "started early: " + occurrence);
        if (run.isRecovering()) {
            require(run.jobDetail().requestsRecovery(), () -> "an ordinary job was recovered: " + occurrence);
        } else {
            int count = starts.merge(occurrence.id() + "/" + occurrence.attempt(), 1, Integer::sum);
            require(count <= 1 + askedFor.getOrDefault(occurrence.id(), 0), () -> "ran twice: " + occurrence);
        }
        if (occurrence.attempt() > 1) {
            Instant failed = failedAt.get(occurrence.id() + "/" + (occurrence.attempt() - 1));
            require(
                    occurrence.attempt() <= Workload.ATTEMPTS
                            && failed != null
                            && !world.now().isBefore(failed.plus(Workload.RETRY_DELAY)),
                    () -> "retried out of turn: " + occurrence);
        }
        Firing firing = owned.get(run.firingId());
        require(firing != null, () -> "started after it was recovered or handed back: " + occurrence);
        if (firing != null) {
            active.put(firing.id(), new Started(node, firing));
            require(
                    run.jobDetail().concurrent()
                            || liveRuns(other -> other.job().equals(firing.job())) == 1,
                    () -> "non-concurrent job " + firing.job() + " overlaps");
            require(
                    liveRuns(other -> other.input().limit() != null) <= Workload.LIMIT_RUNS,
                    () -> "the limit is exceeded");
        }
    }

    private long liveRuns(Predicate<Firing> which) {
        return active.values().stream()
                .filter(run -> !run.node().isDead()
                        && members.containsKey(run.firing().id().node())
                        && which.test(run.firing()))
                .count();
    }

    void ended(JobExecutionContext run) {
        active.remove(run.firingId());
    }

    void checkedIn(long member) {
        lastCheckIn.put(member, world.now());
    }

    void paused(TriggerKey trigger) {
        paused.add(trigger);
    }

    void resumed() {
        paused.clear();
    }

    /** A user has removed some of this job's work, which is then no longer owed. */
    void calledOff(JobKey job) {
        calledOff.add(job);
    }

    void errorReported(String message, Throwable cause) {
        boolean injected = cause == null
                || cause instanceof StaleReadException
                || String.valueOf(cause.getMessage()).startsWith("injected");
        require(
                injected && !message.contains("ERROR") && !message.contains("not stored"),
                () -> message + ": " + cause + (cause == null ? "" : Arrays.toString(cause.getStackTrace())));
    }

    boolean hasFiredSince(TriggerKey trigger, Instant time) {
        return !lastFired.getOrDefault(trigger, Instant.MIN).isBefore(time);
    }

    /** Notes a breach, since the services would swallow an error that was thrown at them. */
    void require(boolean holds, Supplier<String> breach) {
        if (!holds) {
            broken.add(world.now() + " " + breach.get());
        }
    }

    void throwIfBroken() {
        if (!broken.isEmpty()) {
            throw new AssertionError(broken.get(0));
        }
    }

    private record Started(SimulatedNode node, Firing firing) {}
}
