package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.limit.Slots;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of due triggers and runs: each fails, waits, is skipped or starts.
 *
 * @param now the store's time
 * @param misfireThreshold for triggers that have none of their own
 * @param pausedGroups the pauses of groups
 * @param jobs the jobs of the due work
 * @param triggersOfRuns the triggers that have the keys of the due runs
 * @param calendars the calendars of all those triggers
 */
public record Acquisition(
        Instant now,
        Duration misfireThreshold,
        PausedGroups pausedGroups,
        Map<JobKey, StoredJob> jobs,
        Map<TriggerKey, StoredTrigger> triggersOfRuns,
        Map<String, Calendar> calendars) {

    /** The limits that it would hold if it started. */
    public List<LimitKey> limitsOf(Queued due) {
        StoredJob job = jobs.get(due.jobKey());
        return job == null ? List.of() : due.limits(job.definition());
    }

    /** Applies the misfire policy, if the trigger is late enough, and fires nothing. */
    public Decision.OfTrigger handleMisfire(StoredTrigger trigger) {
        return ifUsable(trigger, timeline -> afterMisfire(trigger, timeline));
    }

    /**
     * Decides for one trigger or run. The caller counts a start against the slots before the next call.
     *
     * @param slots the room under its limits
     * @param overlaps whether a trigger that skips on overlap has an earlier run that has not ended
     */
    public Decision decide(Queued due, Slots slots, Predicate<StoredTrigger> overlaps) {
        LimitKey full = slots.firstFull(limitsOf(due));
        return due instanceof StoredTrigger trigger
                ? ifUsable(trigger, timeline -> decide(trigger, timeline, full, overlaps))
                : decide((StoredRun) due, full);
    }

    /** Leaves it alone until the given time. */
    public static Decision postpone(Queued due, Instant until) {
        return due instanceof StoredTrigger trigger
                ? Decision.OfTrigger.only(trigger, trigger.with(trigger.status().postponedTo(until)))
                : new Decision.HoldRun((StoredRun) due, new RunState.Waiting(null, until, null));
    }

    /** Puts it in error, where it holds up nothing else. */
    public static Decision fail(Queued due, String reason) {
        return due instanceof StoredTrigger trigger
                ? failed(trigger, reason)
                : new Decision.HoldRun((StoredRun) due, new RunState.Waiting(null, null, reason));
    }

    /** Why work with this defect, of this job, cannot start; null if it can. */
    public static @Nullable String obstacle(@Nullable String defect, JobKey key, @Nullable StoredJob job) {
        if (defect != null) {
            return "its stored row cannot be read: " + defect;
        }
        if (job == null) {
            return "job " + key + " is missing";
        }
        return job.defect() == null ? null : "job " + key + " cannot be read: " + job.defect();
    }

    private Decision.OfTrigger decide(
            StoredTrigger trigger, Timeline timeline, @Nullable LimitKey full, Predicate<StoredTrigger> overlaps) {
        if (trigger.progress().excluded()) {
            return Decision.OfTrigger.only(trigger, TriggerMoves.pastExcluded(trigger, timeline, now));
        }
        boolean skips = trigger.definition().options().overlap() == OverlapPolicy.SKIP && overlaps.test(trigger);
        if (full != null && !skips) {
            return Decision.OfTrigger.only(trigger, queuedBehind(new Blocker.ByLimit(full), trigger, timeline));
        }
        Decision.OfTrigger onTime = afterMisfire(trigger, timeline);
        StoredTrigger current = onTime.after();
        if (current.nextFireTime() == null || current.dueTime().isAfter(now)) {
            return onTime;
        }
        if (skips) {
            Skip skip = Skip.overlap(current, timeline, now);
            return new Decision.OfTrigger(
                    trigger,
                    Stream.concat(onTime.skips().stream(), Stream.of(skip)).toList(),
                    null,
                    skip.trigger());
        }
        return new Decision.OfTrigger(
                trigger, onTime.skips(), current, TriggerMoves.fired(current, timeline, now, misfireThreshold));
    }

    private Decision decide(StoredRun run, @Nullable LimitKey full) {
        StoredJob job = jobs.get(run.jobKey());
        StoredTrigger trigger = triggersOfRuns.get(run.triggerKey());
        if (run.callOff().dropsUnbegun()) {
            return new Decision.EndRun(run, Outcome.CANCELLED, "its trigger was unscheduled");
        }
        String obstacle = obstacle(run.defect(), run.jobKey(), job != null && run.isOf(job) ? job : null);
        if (obstacle != null) {
            return fail(run, obstacle);
        }
        List<Pause> pauses = Holds.on(run, trigger, job, pausedGroups);
        if (!pauses.isEmpty()) {
            return new Decision.HoldRun(run, new RunState.Waiting(new Blocker.ByPause(pauses.get(0)), null, null));
        }
        if (full != null) {
            return new Decision.HoldRun(run, new RunState.Waiting(new Blocker.ByLimit(full), null, null));
        }
        return trigger != null && dropsAsMisfired(run, trigger)
                ? new Decision.EndRun(run, Outcome.MISSED, Skip.MISFIRED)
                : new Decision.StartRun(run);
    }

    /** An occurrence that was handed back obeys the misfire policy of its trigger, or of that one's replacement, as it would have if no node had taken it. */
    private boolean dropsAsMisfired(StoredRun run, StoredTrigger trigger) {
        StoredRun.Place place = run.place();
        if (place == null
                || !run.isUntried()
                || !run.jobKey().equals(trigger.jobKey())
                || !trigger.hasMisfired(run.dueAt(), now, misfireThreshold)) {
            return false;
        }
        return trigger.timeline(null)
                .misfire(
                        run.wasFiredBy(trigger)
                                ? place.position()
                                : Position.at(run.occurrence().plannedTime()),
                        now)
                .position()
                .filter(next -> !next.next().isAfter(now))
                .isEmpty();
    }

    /**
     * A trigger that was postponed only because a row was busy gets its place in the queue back. One that is catching
     * up on missed times keeps its later place, so that it cannot starve the others.
     */
    private StoredTrigger queuedBehind(Blocker blocker, StoredTrigger trigger, Timeline timeline) {
        TriggerStatus blocked = trigger.status().blockedBy(blocker);
        boolean wasPostponed = blocked.notBefore() != null
                && timeline.after(trigger.position())
                        .filter(next -> next.next().isBefore(now))
                        .isEmpty();
        return trigger.with(wasPostponed ? blocked.postponedTo(null) : blocked);
    }

    private Decision.OfTrigger afterMisfire(StoredTrigger trigger, Timeline timeline) {
        if (!trigger.hasMisfired(trigger.nextFireTime(), now, misfireThreshold)) {
            return Decision.OfTrigger.only(trigger, trigger);
        }
        Skip skip = Skip.misfire(trigger, timeline, now);
        return new Decision.OfTrigger(trigger, List.of(skip), null, skip.trigger());
    }

    /** Asks for the decision only if the trigger is neither broken nor paused. */
    private Decision.OfTrigger ifUsable(StoredTrigger trigger, Function<Timeline, Decision.OfTrigger> decision) {
        StoredJob job = jobs.get(trigger.jobKey());
        String obstacle = obstacle(trigger.defect(), trigger.jobKey(), job);
        if (obstacle != null) {
            return failed(trigger, obstacle);
        }
        List<Pause> pauses = Holds.on(trigger, job, pausedGroups);
        if (!pauses.isEmpty()) {
            return Decision.OfTrigger.only(
                    trigger, trigger.with(trigger.status().blockedBy(new Blocker.ByPause(pauses.get(0)))));
        }
        try {
            return decision.apply(trigger.timelineIn(calendars));
        } catch (RuntimeException e) {
            return failed(trigger, Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private static Decision.OfTrigger failed(StoredTrigger trigger, String reason) {
        return Decision.OfTrigger.only(trigger, trigger.with(trigger.status().failed(reason)));
    }
}
