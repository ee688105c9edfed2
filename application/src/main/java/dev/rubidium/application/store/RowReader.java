package dev.rubidium.application.store;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reads that the engine and the commands need. None locks or waits. Times are whole milliseconds, and names sort by
 * {@link Names#ORDER}. A look-up by keys leaves out those that are missing, and costs nothing when given none. A row
 * that cannot be decoded comes back as a stand-in with a defect.
 *
 * <p>A store that keeps its data outside the heap must not fetch large data unasked. For a row whose maps take more
 * than a few kilobytes, every read and lock except the {@code whole} methods gives {@link JobDataMap#unread} in place
 * of the row's data, with the weight of all its maps, and leaves its other maps empty. A job gets the same instance as
 * its saved data and its definition's.
 */
public interface RowReader {
    /** The store's time. */
    Instant now();

    /** Jobs by key. */
    Map<JobKey, StoredJob> jobs(Set<JobKey> keys);

    /** Jobs by key, with their data. */
    Map<JobKey, StoredJob> wholeJobs(Set<JobKey> keys);

    /** Triggers by key. */
    Map<TriggerKey, StoredTrigger> triggers(Set<TriggerKey> keys);

    /** Triggers by key, with their data. */
    Map<TriggerKey, StoredTrigger> wholeTriggers(Set<TriggerKey> keys);

    /** Runs by id. */
    Map<String, StoredRun> runs(Set<String> ids);

    /** Runs by id, with their data. */
    Map<String, StoredRun> wholeRuns(Set<String> ids);

    /** Entries of the history by id, with their data. */
    Map<RunId, Run> wholeEntries(Set<RunId> ids);

    /** When an attempt at this run succeeded, at or after the given time, if the history has such an entry. */
    Optional<Instant> successOf(String occurrenceId, Instant from);

    /** The first keys of a selection that follow a key, in order. Going through all the pages must take linear time. */
    List<TriggerKey> triggerKeys(TriggerSelection selection, @Nullable TriggerKey after, int count);

    /** The first ids of a selection that follow an id, in order. Going through all the pages must take linear time. */
    List<String> runIds(RunSelection selection, @Nullable String after, int count);

    /** For each key that has a run other than a backfill, the one with the lowest id. It must not read the others. */
    Map<TriggerKey, StoredRun> firstRuns(Set<TriggerKey> keys);

    /** The runs that nodes have, by the ids of their claims. */
    List<StoredRun> claimed(ClaimSelection selection);

    /** Those of the jobs that have a trigger or a run. It must not read all of them. */
    Set<JobKey> jobsInUse(Set<JobKey> jobs);

    /** The store's time, and the heads of the queues of due work for these job types. An idle node polls this. */
    NextDue nextDue(Set<String> jobTypes);

    /**
     * At most {@code count} triggers of these job types that are due, and whose {@link StoredTrigger#lateFrom()} is
     * before {@code now} by more than their own threshold or else the default; in queue order.
     */
    List<TriggerKey> misfired(Set<String> jobTypes, Instant now, Duration defaultThreshold, int count);

    /** Limits by key. */
    Map<LimitKey, Limit> limits(Set<LimitKey> keys);

    /** Everything that a trigger or run is queued behind. It must not read all that wait. */
    Set<Blocker> blockers();

    /** Calendars by name, without any that cannot be decoded. */
    Map<String, Calendar> calendars(Set<String> names);

    /** The names of all calendars, sorted. */
    List<String> calendarNames();

    /** The pauses of groups. */
    PausedGroups pausedGroups();

    /** A member's mark, from {@link JobStore#markStarted}; 0 if it has none. */
    long startedThrough(long member);

    /**
     * The answer to a poll. Each head is the earliest {@link Queued#acquirableAt()}, which may be past.
     *
     * @param now the store's time, finer than a millisecond if it can tell
     * @param trigger the head of the triggers
     * @param run the head of the runs other than backfills
     * @param backfill the head of the backfills
     */
    record NextDue(
            Instant now,
            @Nullable Instant trigger,
            @Nullable Instant run,
            @Nullable Instant backfill) {
        /** The earlier of the heads other than the backfills'. */
        public Optional<Instant> earliestLive() {
            return new NextDue(now, trigger, run, null).earliest();
        }

        /** The earliest of the heads. */
        public Optional<Instant> earliest() {
            return Stream.of(trigger, run, backfill).filter(Objects::nonNull).min(Comparator.naturalOrder());
        }
    }
}
