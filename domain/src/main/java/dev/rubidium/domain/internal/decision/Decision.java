package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What becomes of one due trigger or run. */
public sealed interface Decision {
    /** Whether an attempt is to be claimed. */
    boolean starts();

    /** Whether it puts the work in the queue behind a limit. */
    default boolean waitsForLimit() {
        return this instanceof OfTrigger of
                ? of.after().waitingFor() instanceof Blocker.ByLimit
                : this instanceof HoldRun hold && hold.state().waitingFor() instanceof Blocker.ByLimit;
    }

    /**
     * For a trigger.
     *
     * @param before the trigger as it is stored
     * @param skips what it passed over
     * @param fired the trigger at the position that fires, if one does
     * @param after the trigger afterwards
     */
    record OfTrigger(
            StoredTrigger before,
            List<Skip> skips,
            @Nullable StoredTrigger fired,
            StoredTrigger after) implements Decision {

        /** It does not fire, and skips nothing. */
        public static OfTrigger only(StoredTrigger before, StoredTrigger after) {
            return new OfTrigger(before, List.of(), null, after);
        }

        @Override
        public boolean starts() {
            return fired != null;
        }

        /** The run that it makes, given the definition with its data. */
        public StoredRun run(Trigger whole, JobRef job) {
            StoredTrigger at = Objects.requireNonNull(fired, "fired");
            RunInput input = RunInput.of(
                    new Origin.Scheduled(at.isOneOff()),
                    whole,
                    at.progress().previousTime(),
                    at.hasFixedDelay() ? null : after.nextFireTime());
            return StoredRun.owed(
                    job, at.occurrence(), input, new StoredRun.Place(at.incarnation(), at.position()), at.dueTime());
        }
    }

    /** A run begins its next attempt. */
    record StartRun(StoredRun run) implements Decision {
        @Override
        public boolean starts() {
            return true;
        }
    }

    /** A run goes on waiting, in this state. */
    record HoldRun(StoredRun run, RunState.Waiting state) implements Decision {
        @Override
        public boolean starts() {
            return false;
        }
    }

    /** A run ends without another attempt. */
    record EndRun(StoredRun run, Outcome outcome, String reason) implements Decision {
        @Override
        public boolean starts() {
            return false;
        }
    }
}
