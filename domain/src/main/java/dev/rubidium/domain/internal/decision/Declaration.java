package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a declared trigger keeps of the one that is stored under its key.
 *
 * @param jobType the type of its job
 * @param incarnation for a trigger that starts afresh
 * @param defaultZone for a schedule that names no zone
 * @param calendar the calendar that the definition names
 * @param now the store's time
 */
public record Declaration(
        String jobType,
        long incarnation,
        ZoneId defaultZone,
        @Nullable Calendar calendar,
        Instant now) {

    /** The trigger to store. Throws an {@link IllegalArgumentException} if the definition could never have fired. */
    public StoredTrigger apply(Trigger definition, @Nullable StoredTrigger stored) {
        if (stored == null || stored.defect() != null) {
            return fresh(definition);
        }
        // A repeating trigger that is complete and undeclared was dropped, and stayed only for the sake of its runs.
        boolean wasDropped = stored.isComplete() && !stored.declared() && !stored.isOneOff();
        if (wasDropped || !hasSameTimes(definition, stored.definition())) {
            return fromNowOn(fresh(definition), stored.progress().previousTime());
        }
        boolean otherLimit = stored.waitingFor() != null
                && !Objects.equals(stored.ownLimit(), definition.options().limit());
        StoredTrigger kept = stored.with(otherLimit ? stored.status().released() : stored.status())
                .withDefinition(definition, true)
                .withJobType(jobType);
        boolean sameJitter = Objects.equals(
                definition.options().jitter(), stored.definition().options().jitter());
        return sameJitter || kept.nextFireTime() == null
                ? kept
                : kept.moved(kept.timeline(calendar), times -> Optional.of(kept.position()), now);
    }

    /** One that has merely expired is stored as complete, so that the program still starts a year later. */
    private StoredTrigger fresh(Trigger definition) {
        StoredTrigger trigger =
                StoredTrigger.orComplete(definition, jobType, incarnation, true, defaultZone, calendar, now);
        if (trigger.nextFireTime() == null) {
            Instant outset = Objects.requireNonNullElse(definition.start(), Instant.EPOCH);
            StoredTrigger.of(definition, jobType, incarnation, true, defaultZone, calendar, outset);
        }
        return trigger;
    }

    private StoredTrigger fromNowOn(StoredTrigger trigger, @Nullable Instant lastFired) {
        if (trigger.nextFireTime() == null) {
            return trigger;
        }
        Position first = trigger.position();
        return trigger.moved(
                trigger.timeline(calendar),
                times -> {
                    Optional<Position> next = times.after(first).isPresent()
                            ? times.skipTo(first, now).position()
                            : Optional.of(first);
                    boolean firedAlready =
                            next.isPresent() && next.get().planned().equals(lastFired);
                    return firedAlready ? times.after(next.get()) : next;
                },
                now);
    }

    private static boolean hasSameTimes(Trigger one, Trigger other) {
        return one.schedule().equals(other.schedule())
                && Objects.equals(one.start(), other.start())
                && Objects.equals(one.end(), other.end())
                && Objects.equals(one.options().calendar(), other.options().calendar());
    }
}
