package dev.rubidium.domain.internal.limit;

import dev.rubidium.domain.key.JobKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The room that is left under some limits. A named limit that is not set has room without end. */
public final class Slots {
    private final Map<LimitKey, Integer> free = new HashMap<>();

    /** All the room of these limits, before any run is counted. */
    public Slots(Set<LimitKey> keys, Map<LimitKey, Limit> stored) {
        for (LimitKey key : keys) {
            Limit limit = stored.get(key);
            int unset = key instanceof LimitKey.OfJob ? 1 : Integer.MAX_VALUE;
            free.put(key, limit == null ? unset : limit.maxRuns());
        }
    }

    /** Counts a run of a job, under the limit that it names. It counts even if it began while the job was concurrent. */
    public void take(JobKey job, @Nullable String named) {
        if (!free.isEmpty()) {
            Limit.keysOf(job, false, named).forEach(key -> free.computeIfPresent(key, (same, room) -> room - 1));
        }
    }

    /** How many more runs a limit allows. */
    public int free(LimitKey key) {
        return Math.max(0, free.getOrDefault(key, Integer.MAX_VALUE));
    }

    /** The first of these limits that has no room. */
    public @Nullable LimitKey firstFull(List<LimitKey> keys) {
        for (LimitKey key : keys) {
            if (free(key) == 0) {
                return key;
            }
        }
        return null;
    }
}
