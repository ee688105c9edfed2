package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.internal.timeline.Position;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a trigger has come.
 *
 * @param position its next occurrence, or null if it has none
 * @param jitterMillis how long after its planned time that occurrence fires
 * @param excluded whether its calendar excludes that occurrence and all later ones. The trigger stays until they have
 *     passed, since the calendar may change again
 * @param movedAt the store's time when it was put at this position, by which a jump of that clock can be told
 * @param previousTime the planned time of its last firing
 * @param timesFired how often it has fired
 * @param failuresInARow the failed occurrences since the last success, counted if the job pauses after some
 */
public record TriggerProgress(
        @Nullable Position position,
        long jitterMillis,
        boolean excluded,
        Instant movedAt,
        @Nullable Instant previousTime,
        long timesFired,
        int failuresInARow) {

    /** Not yet fired, and not yet placed. */
    public static final TriggerProgress NONE = new TriggerProgress(null, 0, false, Instant.EPOCH, null, 0, 0);

    /** The store's clock may be set back by this much without that counting as a jump. */
    public static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(1);

    /** Whether the store's clock showed a later time than this when the trigger was put at its position. */
    public boolean isAheadOf(Instant now) {
        return movedAt.isAfter(now.plus(CLOCK_TOLERANCE));
    }

    /** With another count of failures. */
    public TriggerProgress withFailures(int count) {
        return new TriggerProgress(position, jitterMillis, excluded, movedAt, previousTime, timesFired, count);
    }

    /** With another last firing and count of firings. */
    public TriggerProgress withFirings(@Nullable Instant previous, long count) {
        return new TriggerProgress(position, jitterMillis, excluded, movedAt, previous, count, failuresInARow);
    }

    TriggerProgress at(@Nullable Position other, long jitter, boolean isExcluded, Instant now) {
        return new TriggerProgress(other, jitter, isExcluded, now, previousTime, timesFired, failuresInARow);
    }
}
