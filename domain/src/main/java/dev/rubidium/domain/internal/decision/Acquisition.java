package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.limit.Slots;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of due triggers: each fails, blocks, skips or fires.
 *
 * @param now the store's time
 * @param misfireThreshold for triggers that have none of their own
 * @param jobs the triggers' jobs
 * @param calendars the triggers' calendars
 */
public record Acquisition(
        Instant now, Duration misfireThreshold, Map<JobKey, StoredJob> jobs, Map<String, Calendar> calendars) {

    /** The limits that a run of the trigger would hold. */
    public static List<LimitKey> limitsOf(StoredTrigger trigger, JobDetail job) {
        return Limit.keysOf(job.key(), job.concurrent(), trigger.limit(job));
    }

    /** Applies the misfire policy, if the trigger is late enough, and fires nothing. */
    public Decision handleMisfire(StoredTrigger trigger) {
        return guarded(trigger, (job, timeline) -> afterMisfire(trigger, timeline));
    }

    /**
     * Decides for one trigger. The caller counts a firing against the slots before the next call.
     *
     * @param slots the room under the trigger's limits
     * @param running the triggers that have a run going, among those that skip on overlap
     * @param ids gives the id of a firing
     */
    public Decision decide(StoredTrigger trigger, Slots slots, Set<TriggerKey> running, Supplier<FiringId> ids) {
        return guarded(trigger, (job, timeline) -> {
            LimitKey full = slots.firstFull(limitsOf(trigger, job.definition()));
            boolean overlaps = trigger.definition().options().overlap() == OverlapPolicy.SKIP
                    && (full instanceof LimitKey.OfJob || running.contains(trigger.key()));
            if (full != null && !overlaps) {
                return Decision.only(queuedBehind(full, trigger, timeline));
            }
            Decision onTime = afterMisfire(trigger, timeline);
            StoredTrigger current = onTime.trigger();
            if (current.isComplete() || current.dueTime().isAfter(now)) {
                return onTime;
            }
            if (overlaps) {
                Skip skip = Skip.overlap(current, timeline);
                return new Decision(
                        skip.trigger(),
                        Stream.concat(onTime.skips().stream(), Stream.of(skip)).toList(),
                        null);
            }
            return new Decision(fired(current, timeline), onTime.skips(), Firing.of(ids.get(), current, job, now));
        });
    }

    /** Puts off a fixed delay whose last run has yet to end. That end sets its time anew. */
    public Decision delayAgain(StoredTrigger trigger) {
        return guarded(
                trigger,
                (job, timeline) -> Decision.only(trigger.movedTo(timeline.afterRunEnded(trigger.position(), now))));
    }

    /** One that was put off only because a row was busy gets its place back. One that is catching up stays behind. */
    private StoredTrigger queuedBehind(LimitKey limit, StoredTrigger trigger, Timeline timeline) {
        TriggerStatus blocked = trigger.status().blockedBy(limit);
        boolean wasPutOff = blocked.notBefore() != null
                && !isOverdue(timeline.after(trigger.position()).orElse(null));
        return trigger.with(wasPutOff ? blocked.postponedTo(null) : blocked);
    }

    private boolean isOverdue(@Nullable Position position) {
        return position != null && position.next().isBefore(now);
    }

    private Decision afterMisfire(StoredTrigger trigger, Timeline timeline) {
        if (!trigger.hasMisfired(now, misfireThreshold)) {
            return Decision.only(trigger);
        }
        Skip skip = Skip.misfire(trigger, timeline, now);
        return new Decision(skip.trigger(), List.of(skip), null);
    }

    private StoredTrigger fired(StoredTrigger trigger, Timeline timeline) {
        Position position = trigger.position();
        Position next = timeline.after(position).orElse(null);
        // One that is still behind goes to the back of the queue, so that catching up starves nobody.
        TriggerStatus status = trigger.status().fired(isOverdue(next) ? now : null);
        if (next == null) {
            status = status.finished();
        } else if (timeline.schedule() instanceof FixedDelaySchedule) {
            status = status.blockedBy(null);
        }
        return trigger.with(status, trigger.progress().fired(position.planned()).at(next));
    }

    /** One unusable trigger goes to ERROR, and never holds up the rest of its batch. */
    private Decision guarded(StoredTrigger trigger, BiFunction<StoredJob, Timeline, Decision> decision) {
        StoredJob job = jobs.get(trigger.jobKey());
        if (trigger.defect() != null) {
            return failed(trigger, "its stored row cannot be read: " + trigger.defect());
        }
        if (job == null || job.defect() != null) {
            return failed(
                    trigger,
                    "job " + trigger.jobKey() + (job == null ? " is missing" : " cannot be read: " + job.defect()));
        }
        try {
            return decision.apply(job, trigger.timelineIn(calendars));
        } catch (RuntimeException e) {
            return failed(trigger, Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private static Decision failed(StoredTrigger trigger, String reason) {
        return Decision.only(trigger.with(trigger.status().failed(reason)));
    }
}
