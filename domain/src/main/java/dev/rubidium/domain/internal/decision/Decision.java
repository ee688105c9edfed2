package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of one due trigger.
 *
 * @param trigger the trigger afterwards
 * @param skips what it passed over on the way
 * @param firing the run to start, if it fired
 */
public record Decision(
        StoredTrigger trigger, List<Skip> skips, @Nullable Firing firing) {
    /** It did not fire, and skipped nothing. */
    public static Decision only(StoredTrigger trigger) {
        return new Decision(trigger, List.of(), null);
    }
}
