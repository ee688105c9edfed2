package dev.rubidium.domain.trigger;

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
 */
public record TriggerOptions(
        String description,
        @Nullable String calendar,
        @Nullable Duration misfireThreshold,
        OverlapPolicy overlap,
        @Nullable Duration jitter,
        @Nullable String limit) {

    /** Nothing set. */
    public static final TriggerOptions DEFAULTS = new TriggerOptions("", null, null, OverlapPolicy.WAIT, null, null);

    /** Checks every part. */
    public TriggerOptions {
        Names.requireDescription(description);
        Objects.requireNonNull(overlap, "overlap");
        calendar = calendar == null ? null : Names.require("calendar name", calendar);
        limit = limit == null ? null : Names.require("limit name", limit);
        misfireThreshold = misfireThreshold == null ? null : Times.positive("misfire threshold", misfireThreshold);
        jitter = jitter == null ? null : Times.positive("jitter", jitter);
    }

    /** The defaults, with a limit if one is named. */
    public static TriggerOptions limitedBy(@Nullable String limit) {
        return limit == null ? DEFAULTS : new TriggerOptions("", null, null, OverlapPolicy.WAIT, null, limit);
    }
}
