package dev.rubidium.application.store;

import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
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
 * <p>Services wait for locks only in this order: members, the gate, limits, jobs, triggers, and last firings.
 * A store locks the keys of one call in their natural order. Anything out of order is tried, never waited
 * for, and a shared lock is never made exclusive. Every read sees the latest committed data. A store that runs one
 * transaction at a time needs no locks of its own.
 */
public interface StoreTransaction extends StoreReader {
    /** The fence: locks a member's row, {@code SHARE} or {@code WAIT}, and returns the time; empty if it is gone. */
    Optional<Instant> lockMember(long member, LockMode mode);

    /** Tries to lock another member's row and its check-in exclusively; empty if either is busy or gone. */
    Optional<Member> tryLockMember(long member);

    /**
     * Locks the scheduler's one gate, {@code SHARE} or {@code WAIT}. Whoever inserts a job or trigger shares it; group
     * pauses and calendar changes own it.
     */
    Gate lockGate(LockMode mode);

    /** Tries to share the gate; empty if it is busy. */
    Optional<Gate> tryShareGate();

    /** Locks limits, {@code WAIT} or {@code TRY}. Whoever adds or removes a firing under a limit holds it. */
    Locked<LimitKey, Limit> lockLimits(Set<LimitKey> keys, LockMode mode);

    /** Locks jobs in any mode. Whoever inserts a trigger holds its job, at least shared. */
    Locked<JobKey, StoredJob> lockJobs(Set<JobKey> keys, LockMode mode);

    /** Locks triggers, {@code WAIT} or {@code TRY}. */
    Locked<TriggerKey, StoredTrigger> lockTriggers(Set<TriggerKey> keys, LockMode mode);

    /** Waits for firings, and returns those that are there. It settles a race between a cancellation and a run's end. */
    Map<FiringId, Firing> lockFirings(Set<FiringId> ids);

    /**
     * Locks the first triggers of these job types whose {@link StoredTrigger#dueAt()} is in the range, both ends
     * included, in {@link StoredTrigger#QUEUE_ORDER}. It passes over busy rows.
     */
    List<StoredTrigger> lockDue(Set<String> jobTypes, @Nullable Instant from, Instant until, int count);

    /** Locks, for each limit, so many of the triggers that wait for it, in queue order. It passes over busy rows. */
    List<StoredTrigger> lockWaiting(Map<LimitKey, Integer> counts);

    /**
     * Writes. It is called last, except that a bulk command may go on to lock and write further rows; later reads need
     * not see what was written, except that {@link #jobsWithTriggers} leaves out the triggers that were deleted.
     */
    void apply(ChangeSet changes);

    /** Deletes at most {@code count} of the oldest entries of the id's outcome, up to and including it. */
    int deleteRunsThrough(RunId last, int count);

    /**
     * What the gate guards.
     *
     * @param now the store's time
     * @param pausedGroups the remembered pauses
     */
    record Gate(Instant now, PausedGroups pausedGroups) {}
}
