package dev.rubidium.domain.trigger;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.occurrence.Origin;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What every attempt of a run is given.
 *
 * @param origin why the run exists
 * @param data the trigger's data, which lies over the job's
 * @param inheritedData for a follow-up, the data of the job that it follows, which lies under its own job's
 * @param metadata facts about the run that are not the job's input, such as a trace context
 * @param priority orders runs that are due at the same time, higher first
 * @param limit the name of the concurrency limit that the run counts against, in place of its job's
 * @param previousFireTime the planned time of the trigger's firing before this one
 * @param nextFireTime when the trigger was to fire after this one
 */
public record RunInput(
        Origin origin,
        JobDataMap data,
        JobDataMap inheritedData,
        JobDataMap metadata,
        int priority,
        @Nullable String limit,
        @Nullable Instant previousFireTime,
        @Nullable Instant nextFireTime) {

    /** The input of a run that is given only this data. */
    public static RunInput of(Origin origin, JobDataMap data) {
        JobDataMap none = JobDataMap.empty();
        return new RunInput(origin, data.storable(), none, none, Trigger.DEFAULT_PRIORITY, null, null, null);
    }

    /** The input that a trigger gives. */
    public static RunInput of(Origin origin, Trigger trigger, @Nullable Instant previous, @Nullable Instant next) {
        TriggerOptions options = trigger.options();
        return new RunInput(
                origin,
                trigger.data(),
                JobDataMap.empty(),
                options.metadata(),
                trigger.priority(),
                options.limit(),
                previous,
                next);
    }

    /** With empty maps. */
    public RunInput withoutData() {
        JobDataMap none = JobDataMap.empty();
        return new RunInput(origin, none, none, none, priority, limit, previousFireTime, nextFireTime);
    }

    /** The size of its maps. */
    public long weight() {
        return data.weight() + inheritedData.weight() + metadata.weight();
    }
}
