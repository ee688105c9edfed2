package dev.rubidium.application.store;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads without locking or waiting. Times are whole milliseconds, and names sort by {@link Names#ORDER}. A look-up by
 * keys leaves out those that are missing, and costs nothing when given none. A row that cannot be decoded comes back as
 * a stand-in with a defect.
 */
public interface StoreReader {
    /** The store's time. */
    Instant now();

    /** Jobs by key. */
    Map<JobKey, StoredJob> jobs(Set<JobKey> keys);

    /** Triggers by key. */
    Map<TriggerKey, StoredTrigger> triggers(Set<TriggerKey> keys);

    /** The first jobs that match, by key: at most {@code count}, whatever the query's size. */
    List<StoredJob> findJobs(JobQuery query, int count);

    /** The first triggers that match, by key: at most {@code count}, whatever the query's size. */
    List<StoredTrigger> findTriggers(TriggerQuery query, int count);

    /** The keys of all the triggers in a selection, in any order. */
    List<TriggerKey> triggerKeys(TriggerSelection selection);

    /** Those of the jobs that have a trigger other than the given ones. It must not read all of a job's triggers. */
    Set<JobKey> jobsWithTriggers(Set<JobKey> jobs, Set<TriggerKey> otherThan);

    /** The groups that hold a job, sorted. */
    List<String> jobGroups();

    /** The groups that hold a trigger, sorted. */
    List<String> triggerGroups();

    /** The types of the stored jobs. */
    Set<String> jobTypes();

    /** The store's time and the earliest {@link StoredTrigger#dueAt()} of these job types. An idle node polls this. */
    NextDue nextDue(Set<String> jobTypes);

    /** The first triggers that have a {@link StoredTrigger#dueAt()}, in {@link StoredTrigger#QUEUE_ORDER}. */
    List<StoredTrigger> upcoming(int count);

    /**
     * At most {@code count} triggers of these job types that are due, and whose {@link StoredTrigger#lateFrom()} is
     * before {@code now} by more than their own threshold or else the default; in queue order.
     */
    List<TriggerKey> misfired(Set<String> jobTypes, Instant now, Duration defaultThreshold, int count);

    /** Limits by key. */
    Map<LimitKey, Limit> limits(Set<LimitKey> keys);

    /** Every named limit, by name. */
    List<Limit> namedLimits();

    /** The limits that some trigger is {@link TriggerStatus#waitingFor()}. It must not read all of those triggers. */
    Set<LimitKey> awaitedLimits();

    /** The firings in a selection, by id. */
    List<Firing> firings(FiringSelection selection);

    /** Calendars by name, without any that cannot be decoded. */
    Map<String, Calendar> calendars(Set<String> names);

    /** The names of all calendars, sorted. */
    List<String> calendarNames();

    /** The remembered pauses. */
    PausedGroups pausedGroups();

    /** A member's mark, from {@link JobStore#markStarted}; 0 if it has none. */
    long startedThrough(long member);

    /** The members, by id. */
    List<Member> members();

    /**
     * The newest entries of one outcome, newest first by {@link RunId}'s order.
     *
     * @param job only this job's
     * @param from only those that ended at or after this
     * @param before only those that sort before this id, whatever its outcome
     */
    List<Run> runs(Outcome outcome, @Nullable JobKey job, @Nullable Instant from, @Nullable RunId before, int count);

    /** The id of the entry of this outcome that has {@code newer} entries after it, if there are so many. */
    Optional<RunId> runBehind(Outcome outcome, int newer);

    /** Every member's minutes from this time on, in any order. */
    List<Activity> activity(Instant from);

    /**
     * The answer to a poll.
     *
     * @param now the store's time, finer than a millisecond if it can tell
     * @param dueAt the earliest due time, which may be past
     */
    record NextDue(Instant now, @Nullable Instant dueAt) {}
}
