package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.occurrence.Occurrence;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a firing ended, before that is stored.
 *
 * @param firing the firing
 * @param run its entry for the history, or null if it is handed back without having started
 * @param dueAt when it was due
 * @param request what the job asked for as it failed
 * @param dataChange what it did to its job's data, if that is to be saved
 */
public record Ending(
        Firing firing,
        @Nullable Run run,
        Instant dueAt,
        Request request,
        @Nullable DataChange dataChange) {
    /** What a failing job can ask for. */
    public enum Request {
        NOTHING,
        NO_RETRY,
        UNSCHEDULE_TRIGGER,
        UNSCHEDULE_ALL
    }

    /**
     * A job's data around a run.
     *
     * @param before what the run was given
     * @param after what it left
     */
    public record DataChange(JobDataMap before, JobDataMap after) {}

    /** A firing that never started. */
    public static Ending handedBack(Firing firing, Instant dueAt) {
        return new Ending(firing, null, dueAt, Request.NOTHING, null);
    }

    /**
     * A firing whose node has gone silent. If someone had cancelled it, it does not run again.
     *
     * @param startedThrough the node's mark: an ordinary reserved firing beyond it has not begun, and is handed back
     */
    public static Ending cutOff(Firing firing, String node, long startedThrough, Instant now) {
        Occurrence occurrence = firing.occurrence();
        Instant dueAt = occurrence.cause() == Occurrence.Cause.SCHEDULE ? occurrence.plannedTime() : firing.firedAt();
        if (firing.awaitsMark() && firing.isBeyond(startedThrough)) {
            return handedBack(firing, dueAt);
        }
        Outcome outcome = firing.status().isCancelled() ? Outcome.CANCELLED : Outcome.LOST;
        Run run = Run.of(firing, outcome, dueAt, firing.firedAt(), now, node, "node " + node + " stopped checking in");
        return new Ending(firing, run, dueAt, Request.NOTHING, null);
    }

    /** The same end, of a firing that someone cancelled before its node had heard of it. */
    public Ending cancelled(String node, Instant now) {
        Run entry = run == null
                ? Run.of(firing, Outcome.CANCELLED, dueAt, now, now, node, "cancelled before it began")
                : Run.of(
                        firing,
                        Outcome.CANCELLED,
                        dueAt,
                        run.startedAt(),
                        run.endedAt(),
                        run.node(),
                        "cancelled\n" + run.detail());
        return new Ending(firing, entry, dueAt, request, dataChange);
    }
}
