package dev.rubidium.application.complete;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.decision.NextStep;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stores the runs that follow others, in the transaction that ends those. */
final class FollowUps {
    private final UnitOfWork work;
    private final Instant now;
    private final Locked<JobKey, JobRef> jobs;
    private final Locked<String, StoredRun> owed;

    /** Tries the locks that the follow-ups of these ends need. */
    FollowUps(UnitOfWork work, List<RunEnd> ends, Instant now) {
        this.work = work;
        this.now = now;
        Set<JobKey> keys = new LinkedHashSet<>();
        Set<String> ids = new LinkedHashSet<>();
        for (RunEnd end : ends) {
            JobKey next = end.next().followUp();
            if (next != null) {
                keys.add(next);
                ids.add(end.followUp(next).id());
            }
        }
        this.jobs = work.tx().shareJobs(keys, LockMode.TRY_SHARE);
        this.owed = work.tx().lockRuns(ids, LockMode.TRY);
    }

    boolean canStore(RunEnd end) {
        JobKey next = end.next().followUp();
        return next == null
                || !(jobs.busy().contains(next)
                        || owed.busy().contains(end.followUp(next).id()));
    }

    /** Stores the follow-up, if there is one, given the ended run and its job with their data. */
    void store(RunEnd end, StoredRun run, Run entry, @Nullable StoredJob job) {
        JobKey next = end.next().followUp();
        if (next == null) {
            return;
        }
        Occurrence occurrence = end.followUp(next);
        if (owed.rows().containsKey(occurrence.id())) {
            // The occurrence has been run again, and the follow-up of its earlier end has not ended yet.
            return;
        }
        JobRef follower = jobs.rows().get(next);
        RunInput input = run.defect() != null
                ? null
                : NextStep.followUpInput(run, entry, job == null ? JobDataMap.empty() : job.data());
        if (follower != null && input != null) {
            work.changes().runs().insert(StoredRun.owed(follower, occurrence, input, null, entry.endedAt()));
            return;
        }
        String problem = "Job " + next + " should follow " + run.jobKey() + ", but "
                + (input == null ? "cannot be given its data: " + run.defect() : "is not stored");
        NodeContext node = work.node();
        work.record(new Run(
                new RunId(Outcome.FAILED, now, node.ids().entry()),
                next,
                occurrence,
                entry.endedAt(),
                now,
                node.settings().nodeName(),
                problem,
                0,
                input,
                null));
        work.report(problem);
    }
}
