package dev.rubidium.adapters.jdbc.json;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a trigger's definition that no query looks at, and their stored form.
 *
 * @param end its end
 * @param options its options, of which the calendar, the misfire threshold and the metadata are in other columns
 */
public record TriggerJson(@Nullable Instant end, TriggerOptions options) {
    private static final TriggerJson PLAIN = new TriggerJson(null, TriggerOptions.DEFAULTS);
    private static final Codes<OverlapPolicy> OVERLAPS =
            new Codes<>("overlap policy", List.of(OverlapPolicy.WAIT, OverlapPolicy.SKIP));

    /** Those parts of a trigger. */
    public static TriggerJson of(Trigger definition) {
        return new TriggerJson(definition.end(), definition.options());
    }

    /** The bytes to store. */
    public byte @Nullable [] encode() {
        return new Fields()
                .putText("end", end)
                .putUnless("description", options.description(), "")
                .putUnless("overlap", OVERLAPS.of(options.overlap()), 1)
                .putText("jitter", options.jitter())
                .put("limit", options.limit())
                .encode();
    }

    /** Throws an {@link IllegalArgumentException} if the bytes are not these parts. */
    public static TriggerJson decode(
            byte @Nullable [] bytes, @Nullable String calendar, @Nullable Duration threshold, JobDataMap metadata) {
        if (bytes == null && calendar == null && threshold == null && metadata.isEmpty()) {
            return PLAIN;
        }
        return Fields.decode(
                bytes,
                json -> new TriggerJson(
                        json.parsed("end", Instant::parse).orElse(null),
                        new TriggerOptions(
                                json.optionalText("description").orElse(""),
                                calendar,
                                threshold,
                                OVERLAPS.constant(json.has("overlap") ? json.integer("overlap") : 1),
                                json.parsed("jitter", Duration::parse).orElse(null),
                                json.optionalText("limit").orElse(null),
                                metadata)));
    }
}
