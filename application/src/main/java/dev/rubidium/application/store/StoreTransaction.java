package dev.rubidium.application.store;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads, locks and writes in one transaction. Locks are held until it ends, and locking a row again is free.
 *
 * <p>Services wait for locks only in this order: members, the pauses of groups, calendars, jobs, limits, triggers, and
 * last runs. A store locks the keys of one call in their natural order. Anything out of order is tried, never waited
 * for, and a shared lock is made exclusive only by trying. Every read sees the latest committed data, and what this
 * transaction has applied. A store that runs one transaction at a time needs no locks of its own.
 */
public interface StoreTransaction extends RowReader {
    /**
     * The fence: locks a member's row, {@code SHARE} or {@code WAIT}, and returns the time. It is empty if the member is
     * gone or expelled.
     */
    Optional<Instant> lockMember(long member, LockMode mode);

    /** Tries to lock another member's row and its check-in exclusively, even if it is expelled; empty if busy or gone. */
    Optional<Member> tryLockMember(long member);

    /** Waits for the pauses of groups, in order to change them. Nothing else locks them. */
    PausedGroups lockPausedGroups();

    /**
     * Locks calendars, {@code SHARE} or {@code WAIT}, and returns those that can be decoded. Whoever inserts a trigger
     * shares its calendar.
     */
    Map<String, Calendar> lockCalendars(Set<String> names, LockMode mode);

    /** Locks limits, {@code WAIT} or {@code TRY}. Whoever claims a run under a limit, or ends that claim, holds it. */
    Locked<LimitKey, Limit> lockLimits(Set<LimitKey> keys, LockMode mode);

    /**
     * Keeps jobs from being retyped or deleted, {@code SHARE} or {@code TRY_SHARE}. Whoever adds a trigger or a waiting
     * run holds this. An application's transaction may do so for long, so it should not conflict with
     * {@link #lockJobStates}.
     */
    Locked<JobKey, JobRef> shareJobs(Set<JobKey> keys, LockMode mode);

    /** Locks jobs, {@code WAIT} or {@code TRY}, in order to update or redefine them. */
    Locked<JobKey, StoredJob> lockJobStates(Set<JobKey> keys, LockMode mode);

    /** Locks jobs against both of the above, {@code WAIT} or {@code TRY}, in order to retype or delete them. */
    Locked<JobKey, StoredJob> lockJobs(Set<JobKey> keys, LockMode mode);

    /** Locks triggers, {@code WAIT} or {@code TRY}. */
    Locked<TriggerKey, StoredTrigger> lockTriggers(Set<TriggerKey> keys, LockMode mode);

    /** Locks runs, {@code WAIT} or {@code TRY}. */
    Locked<String, StoredRun> lockRuns(Set<String> ids, LockMode mode);

    /**
     * Locks the first triggers of these job types whose {@link Queued#acquirableAt()} is in the range, both ends
     * included, in {@link Queued#ORDER}. It passes over busy rows.
     */
    List<StoredTrigger> lockDueTriggers(Set<String> jobTypes, @Nullable Instant from, Instant until, int count);

    /** The same for runs: either the backfills, or the others. */
    List<StoredRun> lockDueRuns(
            Set<String> jobTypes, boolean backfills, @Nullable Instant from, Instant until, int count);

    /**
     * Locks, for each blocker, the first so many triggers and the first so many runs that are queued behind it, by
     * {@link Queued#ORDER}. It passes over busy rows, and returns the others in any order.
     */
    List<Queued> lockBlocked(Map<Blocker, Integer> counts);

    /** Writes. It may be called several times. */
    void apply(ChangeSet changes);

    /** Deletes at most {@code count} of the oldest entries of the id's outcome, up to and including it. */
    int deleteEntriesThrough(RunId last, int count);
}
