package dev.rubidium.application.inspect;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.history.History;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the triggers that were moved while the store's clock was ahead, and so wait for a time that is far away. */
final class ClockJumps {
    /** The search reads every trigger, so one that found nothing is not repeated sooner than this. */
    private static final Duration REST = Duration.ofMinutes(1);

    private static final int NAMED = 3;

    private final NodeContext node;
    private volatile @Nullable Long foundNoneAt;

    ClockJumps(NodeContext node) {
        this.node = node;
    }

    /** The problem in words. */
    Optional<String> find(StoreReader reader, Instant now) {
        Instant ahead = now.plus(TriggerProgress.CLOCK_TOLERANCE);
        Long last = foundNoneAt;
        Optional<Instant> latest = History.minuteAhead(reader, now);
        if (latest.isEmpty() || (last != null && node.since(last).compareTo(REST) < 0)) {
            return Optional.empty();
        }
        List<TriggerKey> keys = reader.triggerKeys(new TriggerSelection.MovedAfter(ahead), null, NAMED + 1);
        if (keys.isEmpty()) {
            foundNoneAt = node.time().monotonicMicros();
            return Optional.empty();
        }
        return Optional.of("The store's clock has jumped back from " + latest.get()
                + ", and these triggers wait for times after that: "
                + keys.stream().limit(NAMED).map(TriggerKey::toString).collect(Collectors.joining(", "))
                + (keys.size() > NAMED ? " and more" : "") + ". Resume them from now to put them right");
    }
}
