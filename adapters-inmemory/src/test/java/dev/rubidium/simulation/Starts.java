package dev.rubidium.simulation;

import dev.rubidium.JobExecutionContext;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Checks each claim on a run, and each start of a job. */
final class Starts {
    /** How long a node may go on beginning what a command on another node has ruled out. */
    private static final Duration OTHER_NODES = Duration.ofSeconds(1);

    private final World world;
    private final Promises promises;
    private final Map<TriggerKey, Instant> lastFired = new HashMap<>();

    Starts(World world, Promises promises) {
        this.world = world;
        this.promises = promises;
    }

    boolean hasFiredSince(TriggerKey trigger, Instant time) {
        return !lastFired.getOrDefault(trigger, Instant.MIN).isBefore(time);
    }

    void claimed(TrackedRun run, StoredRun row) {
        if (row.occurrence().cause() == Occurrence.Cause.SCHEDULE) {
            lastFired.put(row.triggerKey(), world.now());
        }
        require(promises.members().isLive(run.attempt.id.node()), run, "was claimed by a recovered node");
        require(!world.now().isBefore(run.notBefore), run, "was claimed early");
        promises.pauses().on(run).ifPresent(pause -> require(false, run, "was claimed although " + pause));
    }

    /** Notes that a command has returned which rules these attempts out, unless they have begun. */
    void stopped(List<TrackedRun.Attempt> attempts, Command command, SimulatedNode node) {
        for (TrackedRun.Attempt attempt : attempts) {
            attempt.stoppedOn.add(node);
            if (attempt.stoppedBy == null) {
                attempt.stoppedBy = command;
                attempt.stoppedAt = world.now();
            }
        }
    }

    /** Returns the attempt that begins, or null if it had no right to. */
    TrackedRun.Attempt began(SimulatedNode node, JobExecutionContext context) {
        TrackedRun run = promises.ledger().get(context.occurrenceId());
        if (run == null || run.attempt == null || !run.attempt.id.equals(context.firingId())) {
            promises.require(false, () -> "started after it was recovered or handed back: " + context.occurrence());
            return null;
        }
        TrackedRun.Attempt attempt = run.attempt;
        require(!attempt.begun, run, "ran twice");
        attempt.begun = true;
        attempt.running = true;
        require(
                context.attempt() == run.number && context.isRecovering() == run.recovering,
                run,
                "began as " + context.occurrence());
        if (attempt.stoppedBy != null) {
            require(!attempt.stoppedOn.contains(node), run, "began after " + attempt.stoppedBy + " on its own node");
            // A process that stands still cannot keep any bound.
            Instant bound = Times.later(attempt.stoppedAt, node.frozenUntil()).plus(OTHER_NODES);
            require(!world.now().isAfter(bound), run, "began long after " + attempt.stoppedBy);
        }
        checkGiven(run, context);
        checkLimits(run);
        return attempt;
    }

    private void checkGiven(TrackedRun run, JobExecutionContext context) {
        require(
                context.triggerData().equals(run.given.data())
                        && context.metadata().equals(run.given.metadata())
                        && context.jobDetail().equals(run.attempt.job),
                run,
                "was given other data");
        if (run.origin instanceof Origin.FollowUp follows) {
            require(
                    follows.job().name().equals(context.mergedData().get(Workload.JOB_NAME)),
                    run,
                    "lacks the data of the job that it follows");
        }
        List<Optional<Instant>> times = List.of(context.previousFireTime(), context.nextFireTime());
        run.fireTimes = Objects.requireNonNullElse(run.fireTimes, times);
        promises.require(times.equals(run.fireTimes), () -> run + " was told " + run.fireTimes + " and then " + times);
        if (run.job.equals(Workload.EVERY_SLOT) && run.origin instanceof Origin.Scheduled && !run.byHand) {
            Instant planned = context.scheduledTime();
            promises.require(
                    context.nextFireTime().equals(Optional.of(planned.plus(Workload.SLOT)))
                            && context.previousFireTime().stream().allMatch(planned::isAfter),
                    () -> run + " for " + planned + " was told " + times);
        }
    }

    private void checkLimits(TrackedRun run) {
        require(
                run.attempt.job.concurrent()
                        || running(other -> other.job.equals(run.job) && !other.attempt.job.concurrent()) == 1,
                run,
                "overlaps another of its non-concurrent job");
        require(
                running(other -> other.given.limit() != null || other.attempt.job.limit() != null)
                        <= Workload.LIMIT_RUNS,
                run,
                "exceeds the limit");
    }

    private long running(Predicate<TrackedRun> which) {
        Members members = promises.members();
        return promises.ledger().owed().stream()
                .filter(run -> run.attempt != null && run.attempt.running && which.test(run))
                .map(run -> run.attempt.id.node())
                .filter(member ->
                        members.isLive(member) && !members.nodeOf(member).isDead())
                .count();
    }

    private void require(boolean holds, TrackedRun run, String breach) {
        promises.require(holds, () -> run + " " + breach);
    }
}
