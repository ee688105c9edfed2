package dev.rubidium.domain.history;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the history: an attempt at a run, or occurrences that were missed. The attempts of one run share the id
 * of its occurrence.
 *
 * @param id its outcome, end and firing
 * @param job the job
 * @param occurrence what ran; for a miss, the first occurrence that was skipped
 * @param dueAt when this attempt was due
 * @param startedAt when it started; for a lost run, when it was acquired
 * @param node the name of the node that had it
 * @param detail the error, with its stack trace, or the reason for a miss
 * @param missed how many occurrences were skipped
 * @param input what it needs to run again, kept unless it succeeded
 * @param jobCopy its job, kept with the input if that job goes with its last trigger
 */
public record Run(
        RunId id,
        JobKey job,
        Occurrence occurrence,
        Instant dueAt,
        Instant startedAt,
        String node,
        @Nullable String detail,
        long missed,
        @Nullable RunInput input,
        @Nullable JobCopy jobCopy) {

    /** The longest detail that is kept. */
    public static final int MAX_DETAIL_LENGTH = 8000;

    /** Cuts the detail to what a store holds. */
    public Run {
        detail = detail == null ? null : Names.shorten(detail, MAX_DETAIL_LENGTH);
    }

    /**
     * A job as it was when one of its runs ended.
     *
     * @param detail its definition, with its saved data
     * @param incarnation tells it from another job that has had its key
     */
    public record JobCopy(JobDetail detail, long incarnation) {}

    /** With what it needs to run again. */
    public Run keeping(@Nullable RunInput keptInput, @Nullable JobCopy keptJob) {
        return new Run(id, job, occurrence, dueAt, startedAt, node, detail, missed, keptInput, keptJob);
    }

    /** The size of its error and of the data that it keeps. */
    public long weight() {
        return (detail == null ? 0 : detail.length())
                + (input == null ? 0 : input.weight())
                + (jobCopy == null
                        ? 0
                        : jobCopy.detail().data().weight()
                                + jobCopy.detail().metadata().weight());
    }

    /** How it ended. */
    public Outcome outcome() {
        return id.outcome();
    }

    /** When it ended. */
    public Instant endedAt() {
        return id.endedAt();
    }

    /** How long it took. */
    public Duration duration() {
        return Duration.between(startedAt, endedAt());
    }

    /** How long after it was due it started. */
    public Duration lateness() {
        return startedAt.isAfter(dueAt) ? Duration.between(dueAt, startedAt) : Duration.ZERO;
    }
}
