package dev.rubidium.domain.internal.timeline;

import java.util.Optional;

/**
 * What becomes of a late trigger.
 *
 * @param position where it goes on, empty if it is finished; a next time of now means "fire now"
 * @param skipped the occurrences dropped. Exact without a calendar. With one, counting stops after
 *     {@link #MAX_COUNTED} steps (an occurrence or an excluded span each), so it can be too low.
 */
public record Misfire(Optional<Position> position, long skipped) {
    public static final int MAX_COUNTED = 10_000;
}
