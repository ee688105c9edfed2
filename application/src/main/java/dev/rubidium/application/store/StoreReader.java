package dev.rubidium.application.store;

import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the reads that only listings and housekeeping need. They are never made inside a transaction. */
public interface StoreReader extends RowReader {
    /** The first jobs that match, by key: at most {@code count}, whatever the query's size. */
    List<StoredJob> findJobs(JobQuery query, int count);

    /** The first keys, after a key, of the jobs that have a pause of their own. It must not read the other jobs. */
    List<JobKey> pausedJobs(@Nullable JobKey after, int count);

    /**
     * The first triggers of a selection that match, by key: at most {@code count}, whatever the query's size. The
     * query's state is the stored one, and either paused state finds both.
     */
    List<StoredTrigger> findTriggers(TriggerSelection selection, TriggerQuery query, int count);

    /** The groups that hold a job, sorted. */
    List<String> jobGroups();

    /** The groups that hold a trigger, sorted. */
    List<String> triggerGroups();

    /** The types of the stored jobs. */
    Set<String> jobTypes();

    /** The first triggers in the queue of due work, in {@link Queued#ORDER}, apart from those of these groups and jobs. */
    List<StoredTrigger> upcoming(Set<String> notInGroups, Set<String> notInJobGroups, Set<JobKey> notOfJobs, int count);

    /** The first so many triggers, and runs other than backfills, behind a blocker or, given null, in the due queue. */
    List<Queued> heads(@Nullable Blocker blocker, int count);

    /** Every named limit, by name. */
    List<Limit> namedLimits();

    /** The members, by id, with those that have been expelled. */
    List<Member> members();

    /**
     * The newest entries of one outcome, newest first by {@link RunId}'s order. An entry with large data has
     * {@link JobDataMap#unread} as its input's data, and no copy of its job.
     *
     * @param query gives the job, trigger, occurrence and earliest end; its other parts do not count
     * @param before only those that sort before this id, whatever its outcome
     */
    List<Run> history(Outcome outcome, HistoryQuery query, @Nullable RunId before, int count);

    /** The id of the entry of this outcome that has {@code newer} entries after it, if there are so many. */
    Optional<RunId> entryBehind(Outcome outcome, int newer);

    /** Every member's minutes from this time on, in any order. */
    List<Activity> activity(Instant from);
}
