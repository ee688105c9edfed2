package dev.rubidium.domain.history;

import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the history.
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
        @Nullable RunInput input) {

    /** The longest detail that is kept. */
    public static final int MAX_DETAIL_LENGTH = 8000;

    /** Cuts the detail to what a store holds. */
    public Run {
        detail = detail == null ? null : Names.shorten(detail, MAX_DETAIL_LENGTH);
    }

    /** The entry for a firing that has ended. */
    public static Run of(
            Firing firing,
            Outcome outcome,
            Instant dueAt,
            Instant startedAt,
            Instant endedAt,
            String node,
            @Nullable String detail) {
        RunId id = new RunId(outcome, Times.later(endedAt, startedAt), firing.id());
        RunInput input = outcome == Outcome.SUCCEEDED ? null : firing.input();
        return new Run(id, firing.job(), firing.occurrence(), dueAt, startedAt, node, detail, 0, input);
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
