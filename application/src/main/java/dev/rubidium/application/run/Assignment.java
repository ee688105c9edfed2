package dev.rubidium.application.run;

import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A committed firing, with all that a worker needs to run it.
 *
 * @param firing the firing
 * @param job its job at that moment
 * @param dueAt when it was due
 * @param previousFireTime the planned time of its trigger's firing before it
 * @param nextFireTime when its trigger fires next
 * @param awaited whether its trigger cannot go on as it should until the end is stored
 */
public record Assignment(
        Firing firing,
        StoredJob job,
        Instant dueAt,
        @Nullable Instant previousFireTime,
        @Nullable Instant nextFireTime,
        boolean awaited) {

    /** For a trigger before and after it fired. */
    public static Assignment of(Firing firing, StoredJob job, StoredTrigger before, StoredTrigger after) {
        boolean awaitsRun = after.status().awaitsOwnRun();
        boolean awaited = awaitsRun || before.definition().options().overlap() == OverlapPolicy.SKIP;
        return new Assignment(
                firing,
                job,
                before.dueTime(),
                before.progress().previousTime(),
                awaitsRun ? null : after.nextFireTime(),
                awaited);
    }
}
