package dev.rubidium;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.query.Health;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;

/**
 * One node of a scheduler. It is thread-safe, begins in standby, and is a full client of its store without ever being
 * started. Any call may throw a {@link StoreException}, and any change an {@link OutcomeUnknownException}.
 */
public interface Scheduler extends Scheduling, Pausing, Inspecting, AutoCloseable {
    /** The most occurrences that one backfill may cover. */
    int MAX_BACKFILL = 100_000;

    /** This node's settings, with the names of the scheduler and the node. */
    SchedulerSettings settings();

    /** Where this node is in its life. */
    SchedulerState state();

    /** Joins the cluster, if it has not yet, and begins to fire triggers. */
    void start();

    /** Stops firing until the next {@link #start()}. Runs that have begun go on. */
    void standby();

    /**
     * Stops for good. It takes no more work, hands back what has not started, signals its runs and waits for them. At
     * the deadline it interrupts them, and gives them and the store a few more seconds. Calling it again does no harm.
     * Called by a job, or by a listener on one of the scheduler's threads, it returns at once and the stop goes on.
     */
    ShutdownReport shutdown(Duration deadline);

    /** Shuts down with a deadline of 30 seconds. */
    @Override
    default void close() {
        shutdown(Duration.ofSeconds(30));
    }

    /** This node's listeners. */
    ListenerManager listenerManager();

    /**
     * Schedules inside the caller's own transaction, so that both commit or neither. The connection must be to the
     * store's database, with auto-commit off; the scheduler neither commits nor closes it. Listeners are not told, and
     * nodes see the change at their next poll after the commit.
     */
    Scheduling within(Connection connection);

    /** Stores a calendar. Replacing one moves the triggers that use it, and leaves the paused ones paused. */
    void addCalendar(String name, Calendar calendar, boolean replace);

    /** Deletes a calendar and says whether it was there. One that a trigger uses is refused. */
    boolean deleteCalendar(String name);

    /** Sets the most runs, across the cluster, of all the jobs and triggers that name this limit. */
    void setLimit(String name, int maxRuns);

    /** Lifts a limit from whatever names it, and says whether it was there. */
    boolean removeLimit(String name);

    /**
     * Cancels every run of a job that has begun, on whichever node, and says whether there was one. The runs that a node
     * has only taken ahead go back to the store.
     */
    boolean interrupt(JobKey job);

    /** Cancels one run, on whichever node, and says whether it was running. A cancelled run is not retried. */
    boolean interrupt(FiringId run);

    /** Cancels the {@linkplain #owedRuns owed run} with this id, begun or not, and says whether there was one. */
    boolean cancelRun(String id);

    /**
     * Runs an occurrence that did not succeed again, with its id, times and data. A job that has gone with its last
     * trigger comes back for it. Throws an {@link AlreadyExistsException} if it is waiting or running, or has succeeded
     * since.
     */
    Occurrence retry(RunId run);

    /** Runs a trigger's occurrences in a past range, both ends included, and returns how many it queued. */
    int backfill(TriggerKey trigger, Instant from, Instant to);

    /** Deletes every job, trigger, waiting run, calendar, limit and pause. The history stays. */
    void clear();

    /**
     * Stores a schedule that comes from elsewhere, with its progress, in one transaction. Whatever has a key or name
     * that is stored already is left as it is, so a second call changes nothing.
     */
    Snapshot.Result restore(Snapshot snapshot);

    /** Whether work is getting done. It never throws: a store that cannot be reached is part of the answer. */
    Health health();
}
