package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can stand in a queue: a trigger that waits to fire, or a run that waits for its next attempt. */
public sealed interface Queued permits StoredTrigger, StoredRun {
    /** The order of every queue: backfills last, then by time and priority, and runs before triggers. */
    Comparator<Queued> ORDER = (left, right) -> {
        int order = Boolean.compare(left.isBackfill(), right.isBackfill());
        order = order != 0 ? order : left.queuedAt().compareTo(right.queuedAt());
        return order != 0 ? order : compareTies(left, right);
    };

    /** The order of two that are queued at the same time. */
    static int compareTies(Queued left, Queued right) {
        int order = Integer.compare(right.priority(), left.priority());
        if (order != 0) {
            return order;
        }
        if (left instanceof StoredTrigger one) {
            return right instanceof StoredTrigger other ? one.key().compareTo(other.key()) : 1;
        }
        return right instanceof StoredRun other ? ((StoredRun) left).id().compareTo(other.id()) : -1;
    }

    /** Its job's key. */
    JobKey jobKey();

    /** Its job's type. */
    String jobType();

    /** When it is due. */
    Instant dueTime();

    /** Its place in the queue. */
    Instant queuedAt();

    /** When an acquisition should take it, or null if it is not in the queue of due work. */
    @Nullable
    Instant acquirableAt();

    /** What it is queued behind. */
    @Nullable
    Blocker waitingFor();

    /** Higher goes first. */
    int priority();

    /** The name of the limit that it counts against in place of its job's. */
    @Nullable
    String ownLimit();

    /** The size of its data. */
    long weight();

    /** Whether it gives way to all other work. */
    default boolean isBackfill() {
        return false;
    }

    /** The name of the limit that it counts against. */
    default @Nullable String limit(JobDetail job) {
        String own = ownLimit();
        return own != null ? own : job.limit();
    }

    /** The limits that it would hold while it runs. */
    default List<LimitKey> limits(JobDetail job) {
        return Limit.keysOf(job.key(), job.concurrent(), limit(job));
    }
}
