package dev.rubidium.query;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of the history to list. Start from {@link #all()}.
 *
 * @param job their job
 * @param trigger the key under which they ran
 * @param occurrenceId the run whose attempts they are
 * @param outcomes their outcomes
 * @param from the earliest end, included
 * @param until the latest end, excluded
 * @param afterRun the last entry of the previous page
 * @param size the most entries on the page
 */
public record HistoryQuery(
        @Nullable JobKey job,
        @Nullable TriggerKey trigger,
        @Nullable String occurrenceId,
        Set<Outcome> outcomes,
        @Nullable Instant from,
        @Nullable Instant until,
        @Nullable RunId afterRun,
        int size) {

    /** Checks the size and the times. */
    public HistoryQuery {
        Page.requireSize(size);
        outcomes = Set.copyOf(outcomes);
        from = from == null ? null : Times.roundUp("start of the range", from);
        until = until == null ? null : Times.roundUp("end of the range", until);
    }

    /** The newest page of everything. */
    public static HistoryQuery all() {
        return new HistoryQuery(null, null, null, EnumSet.allOf(Outcome.class), null, null, null, Page.DEFAULT_SIZE);
    }

    /** Only this job's. */
    public HistoryQuery ofJob(JobKey key) {
        return new HistoryQuery(key, trigger, occurrenceId, outcomes, from, until, afterRun, size);
    }

    /** Only those under this trigger key, whether or not a trigger still has it. */
    public HistoryQuery ofTrigger(TriggerKey key) {
        return new HistoryQuery(job, key, occurrenceId, outcomes, from, until, afterRun, size);
    }

    /** Only the attempts of the run with this occurrence id. */
    public HistoryQuery ofOccurrence(String id) {
        return new HistoryQuery(job, trigger, id, outcomes, from, until, afterRun, size);
    }

    /** Only these outcomes. */
    public HistoryQuery withOutcome(Outcome... wanted) {
        return new HistoryQuery(
                job, trigger, occurrenceId, Set.copyOf(Arrays.asList(wanted)), from, until, afterRun, size);
    }

    /** Only the runs that failed, timed out or were lost. */
    public HistoryQuery failures() {
        return withOutcome(
                Arrays.stream(Outcome.values()).filter(Outcome::isFailure).toArray(Outcome[]::new));
    }

    /** Only those that ended at or after this time. */
    public HistoryQuery since(Instant time) {
        return new HistoryQuery(job, trigger, occurrenceId, outcomes, time, until, afterRun, size);
    }

    /** Only those that ended before this time. */
    public HistoryQuery before(Instant time) {
        return new HistoryQuery(job, trigger, occurrenceId, outcomes, from, time, afterRun, size);
    }

    /** The page of older entries that follows this one. */
    public HistoryQuery after(RunId run) {
        return new HistoryQuery(job, trigger, occurrenceId, outcomes, from, until, run, size);
    }

    /** With another page size. */
    public HistoryQuery limit(int count) {
        return new HistoryQuery(job, trigger, occurrenceId, outcomes, from, until, afterRun, count);
    }
}
