package dev.rubidium.adapters.jdbc.json;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the JSON of schema version 1, where it differs from the present form. Only the migration needs it. */
public final class Version1Json {
    private Version1Json() {}

    /**
     * The parts of a trigger that had no column of their own.
     *
     * @param end its end
     * @param data its data
     * @param options its options
     * @param carried the occurrence that it stood for, if the scheduler made it
     */
    public record TriggerParts(
            @Nullable Instant end,
            JobDataMap data,
            TriggerOptions options,
            @Nullable Occurrence carried) {}

    /**
     * What an entry of the history kept in order to run again.
     *
     * @param data the trigger's data
     * @param priority the trigger's priority
     * @param limit the name of the limit that the run counted against
     */
    public record Input(
            JobDataMap data, int priority, @Nullable String limit) {}

    /** Throws an {@link IllegalArgumentException} if the bytes are no trigger's definition. */
    public static TriggerParts trigger(
            byte @Nullable [] bytes, @Nullable String calendar, @Nullable Duration threshold) {
        return Fields.decode(bytes, json -> {
            TriggerJson rest = TriggerJson.decode(bytes, calendar, threshold, JobDataMap.empty());
            return new TriggerParts(
                    rest.end(),
                    DataJson.of(json).data(),
                    rest.options(),
                    json.nested("carried", Version1Json::occurrence).orElse(null));
        });
    }

    /** A firing's data, unless it is unreadable. */
    public static Optional<JobDataMap> data(byte @Nullable [] bytes) {
        return ifReadable(bytes, Fields::asData);
    }

    /** Throws an {@link IllegalArgumentException} if the bytes are no entry's input. */
    public static Input input(byte[] bytes) {
        return Fields.decode(
                bytes,
                json -> new Input(
                        DataJson.of(json).data(),
                        json.integer("priority"),
                        json.optionalText("limit").orElse(null)));
    }

    /** The pauses of groups. Unreadable ones counted as a pause of everything. */
    public static PausedGroups pauses(byte @Nullable [] bytes) {
        return ifReadable(
                        bytes,
                        json -> new PausedGroups(
                                json.flag("all"),
                                json.texts("triggers", name -> name),
                                json.texts("jobs", name -> name)))
                .orElse(PausedGroups.NONE.pausingAll());
    }

    /** The groups that were resumed while everything was paused, in words. */
    public static List<String> resumedGroups(byte @Nullable [] bytes) {
        return ifReadable(
                        bytes,
                        json -> Stream.concat(
                                        json.texts("resumedTriggers", name -> "trigger group " + name).stream(),
                                        json.texts("resumedJobs", name -> "job group " + name).stream())
                                .sorted()
                                .toList())
                .orElse(List.of());
    }

    private static <T> Optional<T> ifReadable(byte @Nullable [] bytes, Function<Fields, T> decoder) {
        try {
            return Optional.of(Fields.decode(bytes, decoder));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Occurrence occurrence(Fields json) {
        return new Occurrence(
                json.text("id"),
                json.asTriggerKey(),
                Instant.parse(json.text("planned")),
                json.integer("attempt"),
                RunJson.CAUSES.constant(json.integer("cause")));
    }
}
