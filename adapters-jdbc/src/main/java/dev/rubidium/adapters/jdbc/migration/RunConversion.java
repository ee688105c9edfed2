package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.application.store.RowChanges;
import dev.rubidium.domain.internal.decision.Holds;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes runs of carriers and firings, and works out what that asks of the triggers under their keys. A run is held
 * afterwards just if 0.1.0 held it, and where possible by the pause that did.
 */
final class RunConversion {
    private final Map<JobKey, StoredJob> jobs;
    private final Map<TriggerKey, StoredTrigger> stored;
    private final Map<TriggerKey, StoredTrigger> changed = new HashMap<>();
    private final PausedGroups groups;

    /** Given the runs' jobs, the triggers under their keys and the pauses of groups, all as they are in version 2. */
    RunConversion(Map<JobKey, StoredJob> jobs, Map<TriggerKey, StoredTrigger> triggers, PausedGroups groups) {
        this.jobs = jobs;
        this.stored = triggers;
        this.groups = groups;
    }

    /** The waiting run that a carrier stood for. */
    StoredRun waiting(OldTrigger carrier) {
        StoredTrigger row = carrier.stored();
        OldOccurrence owed = carrier.owed();
        StoredJob job = jobs.get(owed.job());
        TriggerStatus status = row.status();
        String error = row.defect() != null ? row.defect() : status.error();
        RunState state = new RunState.Waiting(error == null ? status.waitingFor() : null, status.notBefore(), error);
        JobRef ref = job == null ? new JobRef(owed.job(), row.jobType(), 0) : job.ref();
        return settled(owed, run(owed, ref, row.dueTime(), CallOff.NONE, state), carrier.pausedBy());
    }

    /** The claimed run that a firing stood for, given the old triggers under its two keys. */
    StoredRun claimed(OldFiring firing, Map<TriggerKey, StoredTrigger> oldTriggers) {
        OldOccurrence owed = firing.owed();
        StoredJob job = jobs.get(owed.job());
        StoredTrigger source = firing.source(oldTriggers);
        JobRef ref = new JobRef(owed.job(), job == null ? "?" : job.ref().type(), firing.jobIncarnation());
        StoredRun run = run(owed, ref, firing.claim().at(), firing.callOff(source), firing.claim());
        return source == null ? run : settled(owed, run, source.status().pausedBy());
    }

    /** Adds the triggers that hold keys, and updates the fixed delays that wait. */
    void writeTriggers(RowChanges<TriggerKey, StoredTrigger> changes) {
        changed.forEach((key, trigger) -> {
            if (stored.containsKey(key)) {
                changes.update(trigger);
            } else {
                changes.insert(trigger);
            }
        });
    }

    private StoredRun run(OldOccurrence owed, JobRef job, Instant dueAt, CallOff callOff, RunState state) {
        Occurrence occurrence = owed.occurrence();
        RunInput input = owed.input(trigger(occurrence.trigger()));
        // 0.1.0 did not keep the position that fired, so a run of a repeating trigger must never be put back into it.
        boolean mayBePutBack = occurrence.cause() == Occurrence.Cause.SCHEDULE
                && (!(state instanceof RunState.Claimed claim) || claim.awaitsMark());
        boolean isPlaced = input.origin() instanceof Origin.Scheduled scheduled
                && (scheduled.oneOff() || !(mayBePutBack || owed.wasAskedFor()));
        return new StoredRun(
                job.key(),
                job.incarnation(),
                input,
                isPlaced ? owed.place() : null,
                owed.wasAskedFor(),
                null,
                occurrence,
                job.type(),
                dueAt,
                callOff,
                state);
    }

    private StoredRun settled(OldOccurrence owed, StoredRun plain, @Nullable String pausedBy) {
        StoredJob job = jobs.get(plain.jobKey());
        if (job == null || !plain.isOf(job)) {
            return plain;
        }
        StoredRun run = plain;
        String ownPause = OldPauses.own(pausedBy, run.triggerKey(), run.jobKey(), job.pausedBy() != null, groups);
        // A manual run or a follow-up had a trigger's pauses too. Only a trigger under its key can keep those.
        boolean needsTrigger = pausedBy != null && (ownPause != null || !isHeld(byHand(run, false), job));
        StoredTrigger trigger = trigger(run.triggerKey());
        if (trigger == null && (needsTrigger || run.input().origin() instanceof Origin.Scheduled)) {
            changed.put(
                    run.triggerKey(),
                    StoredTrigger.spentOn(run.occurrence(), run.input(), job.ref(), owed.incarnation())
                            .paused(ownPause));
            run = with(run, owed.place(), run.byHand());
        } else if (trigger != null && delays(owed, run, trigger)) {
            changed.put(trigger.key(), trigger.with(trigger.status().released().blockedBy(null)));
        }
        if (pausedBy == null) {
            // A backfill of a paused trigger, for one, was not held.
            return isHeld(run, job) ? byHand(run, true) : run;
        }
        return ownPause == null && isHeld(run, job) ? run : held(run, job, pausedBy);
    }

    private StoredRun held(StoredRun run, StoredJob job, String pausedBy) {
        StoredRun ordinary = byHand(run, false);
        if (isHeld(ordinary, job) || run.isClaimed()) {
            return ordinary;
        }
        // Only this run was paused, and its trigger must go on firing.
        String error = "it was paused by itself before the upgrade (" + pausedBy + "). Reset it to let it start";
        return run.with(new RunState.Waiting(null, null, error));
    }

    private static boolean delays(OldOccurrence owed, StoredRun run, StoredTrigger trigger) {
        return trigger.hasFixedDelay()
                && run.input().origin() instanceof Origin.Scheduled
                && !owed.wasAskedFor()
                && owed.isOf(trigger);
    }

    private boolean isHeld(StoredRun run, StoredJob job) {
        return !Holds.on(run, trigger(run.triggerKey()), job, groups).isEmpty();
    }

    private @Nullable StoredTrigger trigger(TriggerKey key) {
        return changed.getOrDefault(key, stored.get(key));
    }

    private static StoredRun byHand(StoredRun run, boolean byHand) {
        return with(run, run.place(), byHand);
    }

    private static StoredRun with(StoredRun run, StoredRun.@Nullable Place place, boolean byHand) {
        return new StoredRun(
                run.jobKey(),
                run.jobIncarnation(),
                run.input(),
                place,
                byHand,
                run.defect(),
                run.occurrence(),
                run.jobType(),
                run.dueAt(),
                run.callOff(),
                run.state());
    }
}
