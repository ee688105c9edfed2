package dev.rubidium.application.command;

import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import java.util.Map;
import java.util.Set;

/** Changes the limits that jobs and triggers refer to by name. */
public final class Limits {
    private Limits() {}

    /** Sets a limit, and releases the work for which that makes room. */
    public static void set(UnitOfWork work, String name, int maxRuns) {
        Limit limit = new Limit(new LimitKey.Named(name), maxRuns);
        Limit old =
                work.tx().lockLimits(Set.of(limit.key()), LockMode.WAIT).rows().get(limit.key());
        if (old == null) {
            work.changes().limits().insert(limit);
        } else if (!old.equals(limit)) {
            work.changes().limits().update(limit);
            BlockedQueues.releaseBehind(work, Set.of(limit.key()), Map.of(limit.key(), limit));
        }
    }

    /** Removes a limit, and releases the work that waits for it. */
    public static boolean remove(UnitOfWork work, String name) {
        LimitKey key = new LimitKey.Named(name);
        if (work.tx().lockLimits(Set.of(key), LockMode.WAIT).rows().isEmpty()) {
            return false;
        }
        work.changes().limits().delete(key);
        BlockedQueues.releaseBehind(work, Set.of(key), Map.of());
        return true;
    }
}
