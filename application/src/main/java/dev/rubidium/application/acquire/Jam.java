package dev.rubidium.application.acquire;

import dev.rubidium.application.run.Demand;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gets acquisition through a long run of due triggers that do not fire, such as those behind a full limit. It takes
 * them in ever larger batches, and between those it looks past them for what has just come due.
 */
final class Jam {
    private static final Duration JUST_DUE = Duration.ofSeconds(1);

    private int size;
    private @Nullable Instant from;

    /** How many triggers the next acquisition locks. */
    int batchSize(int room) {
        return from != null ? room : Math.max(room, size);
    }

    /** Where the next acquisition begins, or null for the head of the queue. */
    @Nullable
    Instant from() {
        return from;
    }

    void note(List<StoredTrigger> due, boolean mayHaveMore, int fired, Instant now) {
        if (from != null) {
            from = null;
        } else if (!mayHaveMore || fired * 2 >= due.size()) {
            size = 0;
        } else {
            if (size == Demand.MAX_BATCH) {
                from = Times.later(due.get(due.size() - 1).queuedAt().plusMillis(1), now.minus(JUST_DUE));
            }
            size = Math.min(Demand.MAX_BATCH, due.size() * 4);
        }
    }
}
