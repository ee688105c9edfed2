package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended, before that is stored.
 *
 * @param run the run
 * @param entry its entry for the history, or null if it is handed back without having begun
 * @param request what the job asked for as it failed
 * @param dataChange what it did to its job's data, if that is to be saved
 */
public record Ending(
        StoredRun run,
        @Nullable Run entry,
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

    /** An attempt that ended in this way. */
    public static Ending of(StoredRun run, RunId id, Instant startedAt, String node, @Nullable String detail) {
        RunId after = id.endedAt().isBefore(startedAt) ? new RunId(id.outcome(), startedAt, id.firing()) : id;
        Run entry = new Run(
                after,
                run.jobKey(),
                run.occurrence(),
                run.dueAt(),
                startedAt,
                node,
                detail,
                id.outcome() == Outcome.MISSED ? 1 : 0,
                id.outcome() == Outcome.SUCCEEDED || run.defect() != null ? null : run.input(),
                null);
        return new Ending(run, entry, Request.NOTHING, null);
    }

    /** An attempt that never began. */
    public static Ending handedBack(StoredRun run) {
        return new Ending(run, null, Request.NOTHING, null);
    }

    /**
     * An attempt whose node has gone silent.
     *
     * @param mark the node's mark: an ordinary reserved run beyond it has not begun, and is handed back
     */
    public static Ending cutOff(StoredRun run, String node, long mark, Instant now) {
        RunState.Claimed claim = run.claim();
        if (claim.awaitsMark() && claim.isBeyond(mark)) {
            return handedBack(run);
        }
        // An interrupt is meant only for runs that have begun, so it must not end one that may not have.
        boolean cancelled = claim.stop() == RunState.Stop.CANCEL
                || (claim.stop() == RunState.Stop.INTERRUPT && !claim.isBeyond(mark));
        // One that was called off is owed no recovery. It is recorded, since it may have begun before the mark came.
        boolean calledOff = claim.isBeyond(mark) && run.callOff().dropsUnbegun();
        return of(
                run,
                new RunId(cancelled || calledOff ? Outcome.CANCELLED : Outcome.LOST, now, claim.id()),
                claim.at(),
                node,
                "node " + node + " stopped checking in");
    }

    /** With what the job asked for and saved. */
    public Ending with(Request asked, @Nullable DataChange saved) {
        return new Ending(run, entry, asked, saved);
    }

    /** This end with less to store, after the store has refused it for its size. First the saved data goes, then the input. */
    public Ending tooLarge(String cause) {
        if (entry == null) {
            return this;
        }
        if (dataChange != null) {
            RunId failed = new RunId(Outcome.FAILED, entry.endedAt(), entry.id().firing());
            return of(run, failed, entry.startedAt(), entry.node(), "its job's data could not be saved: " + cause)
                    .with(Request.NO_RETRY, null);
        }
        return new Ending(run.withDefect(cause), entry.keeping(null, null), request, null);
    }

    /** Whether the job returned normally. */
    public boolean succeeded() {
        return entry != null && entry.outcome() == Outcome.SUCCEEDED;
    }

    /** The size of the data that it holds. */
    public long weight() {
        return run.weight() + (dataChange == null ? 0 : dataChange.after().weight());
    }

    /**
     * This end, with what others have asked of the run since it was taken. A cancellation that its node had not heard
     * of still keeps it from running again, and a run that is called off is on record as if no node had taken it.
     */
    public Ending updatedWith(StoredRun stored, boolean wouldRunAgain, String node, Instant now) {
        StoredRun current = stored.withDataOf(run);
        RunState.Stop asked = stored.isClaimed() ? stored.claim().stop() : RunState.Stop.NONE;
        boolean withdrawn = stored.callOff().dropsUnbegun() && !stored.isUnbegunOccurrence();
        if (entry == null && (asked == RunState.Stop.CANCEL || withdrawn)) {
            return of(
                    current,
                    new RunId(Outcome.CANCELLED, now, stored.claim().id()),
                    now,
                    node,
                    "cancelled before it began");
        }
        if (entry != null
                && wouldRunAgain
                && asked != RunState.Stop.NONE
                && asked != run.claim().stop()) {
            RunId id =
                    new RunId(Outcome.CANCELLED, entry.endedAt(), stored.claim().id());
            return of(current, id, entry.startedAt(), entry.node(), "cancelled\n" + entry.detail())
                    .with(request, dataChange);
        }
        return new Ending(current, entry, request, dataChange);
    }
}
