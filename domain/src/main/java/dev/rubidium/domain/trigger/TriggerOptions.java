package dev.rubidium.domain.trigger;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The less common settings of a trigger.
 *
 * @param description a text for people, or empty
 * @param calendar the name of the calendar that excludes some of its times
 * @param misfireThreshold how late it may be before it has misfired, or null for the scheduler's setting
 * @param overlap what it does when it comes due during an earlier run
 * @param jitter the span within which every firing is put off, by an amount that its key decides
 * @param limit the name of the concurrency limit that its runs count against, in place of the job's
 * @param metadata facts that its runs carry apart from their data
 */
public record TriggerOptions(
        String description,
        @Nullable String calendar,
        @Nullable Duration misfireThreshold,
        OverlapPolicy overlap,
        @Nullable Duration jitter,
        @Nullable String limit,
        JobDataMap metadata) {

    /** Nothing set. */
    public static final TriggerOptions DEFAULTS =
            new TriggerOptions("", null, null, OverlapPolicy.WAIT, null, null, JobDataMap.empty());

    /** Checks every part. */
    public TriggerOptions {
        Names.requireDescription(description);
        metadata = metadata.storable();
        Objects.requireNonNull(overlap, "overlap");
        calendar = calendar == null ? null : Names.require("calendar name", calendar);
        limit = limit == null ? null : Names.require("limit name", limit);
        misfireThreshold = misfireThreshold == null ? null : Times.positive("misfire threshold", misfireThreshold);
        jitter = jitter == null ? null : Times.positive("jitter", jitter);
    }
}
