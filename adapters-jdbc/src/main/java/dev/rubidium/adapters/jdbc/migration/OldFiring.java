package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.json.Version1Json;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of the old firings: an attempt that a node had taken when it stopped.
 *
 * @param firedBy the trigger that fired: the occurrence's own, or a carrier
 * @param unreadableData the stored data, if it could not be decoded
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record OldFiring(
        OldOccurrence owed,
        long jobIncarnation,
        TriggerKey firedBy,
        long triggerIncarnation,
        RunState.Claimed claim,
        byte @Nullable [] unreadableData) {
    static final String COLUMNS = "node, firing, job_group, job_name, " + OldRows.OCCURRENCE + """
            , job_incarnation, carrier_group, carrier_name, trigger_incarnation, priority, limit_name, trigger_data,
            fired_at, recoverable, may_overlap, status""";

    private static final int CANCEL_REQUESTED = 2;
    private static final int IGNORING_INTERRUPT = 3;
    private static final int IGNORING_CANCEL = 4;
    private static final int RESERVED = 5;

    static OldFiring read(Row row) throws SQLException {
        FiringId id = new FiringId(row.number(), row.number());
        JobKey job = OldRows.jobKey(row);
        Occurrence occurrence = OldRows.occurrence(row);
        long jobIncarnation = row.number();
        String group = row.textOrNull();
        String name = row.textOrNull();
        long triggerIncarnation = row.number();
        int priority = row.integer();
        String limit = row.textOrNull();
        byte[] json = row.bytesOrNull();
        Instant firedAt = row.time();
        boolean recoverable = row.flag();
        boolean concurrent = row.flag();
        int status = row.integer();
        Optional<JobDataMap> data = Version1Json.data(json);
        return new OldFiring(
                new OldOccurrence(job, occurrence, data.orElse(JobDataMap.empty()), priority, limit),
                jobIncarnation,
                group == null || name == null ? occurrence.trigger() : new TriggerKey(name, group),
                triggerIncarnation,
                new RunState.Claimed(
                        id,
                        firedAt,
                        false,
                        status == RESERVED,
                        recoverable,
                        concurrent,
                        limit,
                        status == CANCEL_REQUESTED || status == IGNORING_CANCEL
                                ? RunState.Stop.CANCEL
                                : RunState.Stop.NONE,
                        status == IGNORING_INTERRUPT || status == IGNORING_CANCEL),
                data.isPresent() ? null : json);
    }

    /** Where a trigger that was replaced during this firing left its remnant, which is a complete carrier. */
    TriggerKey remnantKey() {
        TriggerKey origin = owed.stored().trigger();
        String hash = Long.toUnsignedString(Names.stableHash(origin.name()), 36);
        return new TriggerKey(
                TriggerKey.RESERVED_PREFIX + hash + ":" + owed.stored().id(), origin.group());
    }

    /** The trigger that fired, or else its remnant or its replacement; null if it was unscheduled. */
    @Nullable
    StoredTrigger source(Map<TriggerKey, StoredTrigger> oldTriggers) {
        StoredTrigger source = oldTriggers.get(firedBy);
        StoredTrigger remnant = oldTriggers.get(remnantKey());
        if ((source == null || !isOf(source)) && remnant != null && remnant.incarnation() == triggerIncarnation) {
            source = remnant;
        }
        return source != null && source.jobKey().equals(owed.job()) ? source : null;
    }

    /** What 0.1.0 would have called off. A one-off that replaced its trigger had moved the run that had not begun. */
    CallOff callOff(@Nullable StoredTrigger source) {
        if (source == null) {
            return CallOff.UNSCHEDULED;
        }
        return isOf(source) || source.declared() || !source.isOneOff() ? CallOff.NONE : CallOff.REPLACED;
    }

    private boolean isOf(StoredTrigger trigger) {
        return trigger.incarnation() == triggerIncarnation && trigger.key().equals(firedBy);
    }
}
