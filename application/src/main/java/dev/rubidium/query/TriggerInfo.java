package dev.rubidium.query;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * A stored trigger, with its state and times.
 *
 * @param trigger its definition
 * @param state its state
 * @param reason in words, why it is paused, blocked or in error, or that no live node knows its job's type
 * @param zone the zone in which its times are computed
 * @param nextFireTime when it fires next
 * @param previousFireTime the planned time of its last firing
 * @param timesFired how often it has fired
 * @param declared whether it was declared
 * @param carried if it has no further time but its run still waits, as for a retry, that run. The state, the reason
 *     and the next time are then the run's
 * @param pauses every pause that holds it, narrowest first
 */
public record TriggerInfo(
        Trigger trigger,
        TriggerState state,
        Optional<String> reason,
        ZoneId zone,
        Optional<Instant> nextFireTime,
        Optional<Instant> previousFireTime,
        long timesFired,
        boolean declared,
        Optional<Occurrence> carried,
        List<Pause> pauses) {
    /** The trigger's key. */
    public TriggerKey key() {
        return trigger.key();
    }

    /** Its job's key. */
    public JobKey jobKey() {
        return trigger.requireJobKey();
    }
}
