package dev.rubidium.domain.internal.timeline;

import java.time.Instant;

/**
 * Where a trigger stands on its {@link Timeline}. A store keeps all four values as they are.
 *
 * @param next when it fires
 * @param planned when that occurrence was first due: earlier than {@code next} only after a misfire that fires now
 * @param anchor what times are computed from: the start, until a misfire shifts a simple schedule; for a fixed delay,
 *     the end of the delay
 * @param index the runs made; for a simple schedule, also the slots that misfires dropped
 */
public record Position(Instant next, Instant planned, Instant anchor, long index) {
    /** The first position of a one-shot. */
    public static Position at(Instant time) {
        return new Position(time, time, time, 0);
    }
}
