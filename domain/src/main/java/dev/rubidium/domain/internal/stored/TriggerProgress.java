package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.internal.timeline.Position;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a trigger has come.
 *
 * @param position its next occurrence, or null if it has none
 * @param previousTime the planned time of its last firing
 * @param timesFired how often it has fired
 * @param failuresInARow the failed occurrences since the last success, counted if the job pauses after some
 */
public record TriggerProgress(
        @Nullable Position position, @Nullable Instant previousTime, long timesFired, int failuresInARow) {

    /** Not yet fired. */
    public static TriggerProgress startingAt(@Nullable Position position) {
        return new TriggerProgress(position, null, 0, 0);
    }

    /** At another position. */
    public TriggerProgress at(@Nullable Position other) {
        return new TriggerProgress(other, previousTime, timesFired, failuresInARow);
    }

    /** With another count of failures. */
    public TriggerProgress withFailures(int count) {
        return new TriggerProgress(position, previousTime, timesFired, count);
    }

    /** With the occurrence planned for the given time counted as fired. */
    public TriggerProgress fired(Instant planned) {
        return new TriggerProgress(position, planned, timesFired + 1, failuresInARow);
    }
}
