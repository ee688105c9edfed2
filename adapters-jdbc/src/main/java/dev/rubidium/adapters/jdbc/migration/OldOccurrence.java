package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An occurrence as 0.1.0 kept it in a carrier, a firing or the history, with what it was to be given. Its origin shows
 * only in its cause, in the name of its trigger and in a reserved key of its data.
 */
record OldOccurrence(
        JobKey job,
        Occurrence stored,
        JobDataMap data,
        int priority,
        @Nullable String limit) {
    private static final String MANUAL = "rubidium:manual";
    private static final String FOLLOW_UP = "rubidium:follow-up";
    private static final String CAUSE_KEY = "rubidium.cause";

    /** With a key of its own, if it shared one of the two reserved keys. */
    Occurrence occurrence() {
        return stored.withOwnKey();
    }

    /** Whether someone asked for this very run. The retry of a rerun has lost that fact. */
    boolean wasAskedFor() {
        return stored.trigger().name().equals(MANUAL) || stored.cause() == Occurrence.Cause.RERUN;
    }

    /** The incarnation of the trigger that planned it, with which its id begins. */
    long incarnation() {
        String id = stored.id();
        try {
            return Long.parseUnsignedLong(id, 0, Math.max(0, id.indexOf('-')), 16);
        } catch (NumberFormatException e) {
            return Names.stableHash(id);
        }
    }

    /** Where a one-off with its time stands. */
    StoredRun.Place place() {
        return new StoredRun.Place(incarnation(), Position.at(stored.plannedTime()));
    }

    /** Whether this very trigger planned it. */
    boolean isOf(StoredTrigger trigger) {
        return trigger.incarnation() == incarnation() && trigger.jobKey().equals(job);
    }

    /** Its input, given the trigger that has its key now. */
    RunInput input(@Nullable StoredTrigger trigger) {
        Origin origin = origin(trigger);
        JobDataMap own = origin instanceof Origin.FollowUp
                ? data.copy().remove(CAUSE_KEY).readOnlyCopy()
                : data.readOnlyCopy();
        return new RunInput(origin, own, JobDataMap.empty(), JobDataMap.empty(), priority, limit, null, null);
    }

    private Origin origin(@Nullable StoredTrigger trigger) {
        if (stored.trigger().name().equals(FOLLOW_UP)) {
            return followUp();
        }
        if (stored.trigger().isReserved()) {
            return new Origin.Manual();
        }
        return stored.cause() == Occurrence.Cause.BACKFILL
                ? new Origin.Backfill()
                : new Origin.Scheduled(trigger == null || (isOf(trigger) && trigger.isOneOff()));
    }

    /** 0.1.0 left the cause out if the data had no room for it. */
    private Origin followUp() {
        if (data.get(CAUSE_KEY) instanceof Map<?, ?> cause
                && cause.get("job") instanceof String name
                && cause.get("group") instanceof String group
                && cause.get("occurrence") instanceof String id) {
            String error = "SUCCEEDED".equals(cause.get("outcome")) ? null : Objects.toString(cause.get("error"), "");
            return new Origin.FollowUp(
                    new JobKey(name, group),
                    id,
                    error == null ? null : Names.shorten(error, TriggerStatus.MAX_REASON_LENGTH));
        }
        return new Origin.FollowUp(OldTrigger.UNKNOWN_JOB, "?", null);
    }
}
