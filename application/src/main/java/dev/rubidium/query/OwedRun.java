package dev.rubidium.query;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import java.time.Instant;
import java.util.Optional;

/**
 * A run whose last attempt has not ended.
 *
 * @param job its job
 * @param occurrence its id, key, planned time and present attempt
 * @param origin why it exists
 * @param state where it stands
 * @param dueAt when its present attempt is due
 * @param reason in words, what holds it or which node has it
 */
public record OwedRun(
        JobKey job, Occurrence occurrence, Origin origin, State state, Instant dueAt, Optional<String> reason) {
    /** Where a run stands. */
    public enum State {
        /** It starts at its due time, or once a worker is free. */
        WAITING,
        /** It waits for a limit, or for another run of its non-concurrent job. */
        BLOCKED,
        /** A pause holds it. */
        PAUSED,
        /** A node has taken it ahead of its workers, and has not begun it. */
        RESERVED,
        /** It has begun. */
        RUNNING,
        /** Its row or its job cannot be used. */
        ERROR
    }

    /** Its id, which is its occurrence's. */
    public String id() {
        return occurrence.id();
    }
}
