package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where a run stands between the moment that it is owed and the end of its last attempt. */
public sealed interface RunState {
    /** In the queue of due work, at its due time. */
    Waiting READY = new Waiting(null, null, null);

    /**
     * No node has it.
     *
     * @param waitingFor what it is queued behind
     * @param notBefore a time before which it is not looked at, which also moves it back in the queue
     * @param error why it cannot start, until someone resets it
     */
    record Waiting(
            @Nullable Blocker waitingFor,
            @Nullable Instant notBefore,
            @Nullable String error) implements RunState {
        /** Cuts the error to what a store holds. */
        public Waiting {
            error = error == null ? null : Names.shorten(error, TriggerStatus.MAX_REASON_LENGTH);
        }
    }

    /**
     * A node has taken it for an attempt.
     *
     * @param id names the attempt, and the member that has it
     * @param at when it was taken
     * @param first whether the run was made together with this claim, and so has never waited
     * @param reserved whether it was taken ahead of the workers, so that its member's mark says if it has begun
     * @param recoverable whether it runs again if it is cut off
     * @param concurrent false if it holds its job's limit
     * @param limit the name of the limit that it holds
     * @param stop what its node has been asked to do
     * @param ignoresInterrupt whether it was interrupted some time ago and still runs
     */
    record Claimed(
            FiringId id,
            Instant at,
            boolean first,
            boolean reserved,
            boolean recoverable,
            boolean concurrent,
            @Nullable String limit,
            Stop stop,
            boolean ignoresInterrupt)
            implements RunState {

        /** A new claim, under the job's options as they are now. */
        public static Claimed of(FiringId id, Instant now, Queued due, JobDetail job, boolean reserved) {
            return new Claimed(
                    id,
                    now,
                    due instanceof StoredTrigger,
                    reserved,
                    job.requestsRecovery(),
                    job.concurrent(),
                    due.limit(job),
                    Stop.NONE,
                    false);
        }

        /** Whether it was taken ahead, and its member's mark has yet to reach it. */
        public boolean isBeyond(long mark) {
            return reserved && id.sequence() > mark;
        }

        /** Whether it may not begin before the mark has reached it. One that a crash runs again need not wait. */
        public boolean awaitsMark() {
            return reserved && !recoverable;
        }

        /** With a request to stop, unless it has a stronger one. */
        public Claimed askedTo(Stop request) {
            return with(request.compareTo(stop) > 0 ? request : stop, ignoresInterrupt);
        }

        /** Marked as going on after its interrupt. */
        public Claimed ignoringInterrupt() {
            return with(stop, true);
        }

        private Claimed with(Stop newStop, boolean ignoring) {
            return new Claimed(id, at, first, reserved, recoverable, concurrent, limit, newStop, ignoring);
        }
    }

    /** A request to the node that has a run, from the weakest to the strongest. */
    enum Stop {
        NONE,
        /** Cancel it if it has begun, and otherwise hand it back. */
        INTERRUPT,
        /** Cancel it, whether or not it has begun. */
        CANCEL
    }
}
