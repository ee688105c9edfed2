package dev.rubidium.application.complete;

import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.decision.NextStep;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One ending, with what follows from it.
 *
 * @param original the ending as it was handed in
 * @param ending the ending, given what others have asked of the run
 * @param job its job, unless that has been deleted
 * @param next what follows
 * @param limits the limits under which it makes room
 */
record RunEnd(Ending original, Ending ending, @Nullable StoredJob job, NextStep next, List<LimitKey> limits) {

    /** Given the run as it is stored, and the job that now has its job's key. */
    static RunEnd of(Ending original, StoredRun stored, @Nullable StoredJob underKey, String node, Instant now) {
        StoredJob job = underKey != null && stored.isOf(underKey) ? underKey : null;
        Ending ending = original;
        if (!original.succeeded() || stored.callOff() != original.run().callOff()) {
            boolean wouldRunAgain = NextStep.after(original, job).again() != null;
            ending = original.updatedWith(stored, wouldRunAgain, node, now);
        }
        // A run that began while its job was concurrent counts against the limit that the job has got since.
        List<LimitKey> limits =
                stored.isClaimed() && underKey != null && !underKey.definition().concurrent()
                        ? Limit.keysOf(stored.jobKey(), false, stored.claim().limit())
                        : stored.heldLimits();
        return new RunEnd(original, ending, job, NextStep.after(ending, job), limits);
    }

    StoredRun run() {
        return ending.run();
    }

    /** The occurrence of its follow-up. A job that follows both a failure and a later success gets two ids. */
    Occurrence followUp(JobKey follower) {
        Occurrence first = run().occurrence().followedBy(follower);
        boolean followsBoth =
                job != null && follower.equals(job.definition().onFailure().followUp());
        return ending.succeeded() && followsBoth ? first.followedBy(follower) : first;
    }

    boolean savesData() {
        return job != null && ending.dataChange() != null;
    }

    /** Whether the history or a follow-up takes the data of the run and its job. */
    boolean needsData() {
        return next.followUp() != null
                || (ending.entry() != null && ending.entry().input() != null);
    }

    long weightToFetch() {
        return needsData() || savesData() ? ending.weight() + (job == null ? 0 : job.weight()) : 0;
    }
}
