package dev.rubidium.application.acquire;

import dev.rubidium.application.run.Demand;
import dev.rubidium.application.store.TooLargeException;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Halves the batch after an acquisition has failed for its size, until the one row that is too large stands alone. */
final class SizeLimit {
    private int most = Demand.MAX_BATCH;
    private int tried = Demand.MAX_BATCH;
    private @Nullable Object first;
    private @Nullable Object refused;
    private String cause = "";

    int cap(int count) {
        return Math.min(count, most);
    }

    void trying(List<Queued> batch) {
        tried = batch.size();
        first = batch.isEmpty() ? null : keyOf(batch.get(0));
    }

    void kept() {
        most = Math.min(Demand.MAX_BATCH, most * 2);
        refused = Objects.equals(refused, first) ? null : refused;
    }

    void exceeded(Throwable failure) {
        most = Math.max(1, tried / 2);
        // Memory may be short through no fault of the row.
        if (tried == 1 && failure instanceof TooLargeException) {
            refused = first;
            cause = String.valueOf(failure.getMessage());
        }
    }

    /** Why the store cannot take the run of this work, or null. */
    @Nullable
    String refusal(Queued due) {
        return refused != null && refused.equals(keyOf(due)) ? cause : null;
    }

    static Object keyOf(Queued due) {
        return due instanceof StoredTrigger trigger ? trigger.key() : ((StoredRun) due).id();
    }
}
