package dev.rubidium.query;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of the history to list.
 *
 * @param job their job
 * @param outcomes their outcomes
 * @param from the earliest end, included
 * @param until the latest end, excluded
 * @param afterRun the last entry of the previous page
 * @param size the most entries on the page
 */
public record HistoryQuery(
        @Nullable JobKey job,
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
        return new HistoryQuery(null, EnumSet.allOf(Outcome.class), null, null, null, Page.DEFAULT_SIZE);
    }

    /** Only this job's. */
    public HistoryQuery ofJob(JobKey key) {
        return new HistoryQuery(key, outcomes, from, until, afterRun, size);
    }

    /** Only these outcomes. */
    public HistoryQuery withOutcome(Outcome... wanted) {
        return new HistoryQuery(job, Set.copyOf(Arrays.asList(wanted)), from, until, afterRun, size);
    }

    /** Only the runs that failed, timed out or were lost. */
    public HistoryQuery failures() {
        return withOutcome(
                Arrays.stream(Outcome.values()).filter(Outcome::isFailure).toArray(Outcome[]::new));
    }

    /** Only those that ended at or after this time. */
    public HistoryQuery since(Instant time) {
        return new HistoryQuery(job, outcomes, time, until, afterRun, size);
    }

    /** Only those that ended before this time. */
    public HistoryQuery before(Instant time) {
        return new HistoryQuery(job, outcomes, from, time, afterRun, size);
    }

    /** The page of older entries that follows this one. */
    public HistoryQuery after(RunId run) {
        return new HistoryQuery(job, outcomes, from, until, run, size);
    }

    /** With another page size. */
    public HistoryQuery limit(int count) {
        return new HistoryQuery(job, outcomes, from, until, afterRun, count);
    }
}
