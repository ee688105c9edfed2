package dev.rubidium.adapters.jdbc.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A JSON object. Defaults are left out of it, and one without fields is stored as NULL. */
final class Fields {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                    .streamReadConstraints(readLimits())
                    .build())
            .enable(DeserializationFeature.USE_LONG_FOR_INTS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Map<String, @Nullable Object> values;

    Fields() {
        this(new LinkedHashMap<>());
    }

    Fields(Map<String, @Nullable Object> values) {
        this.values = values;
    }

    private static StreamReadConstraints readLimits() {
        StreamReadConstraints.Builder limits =
                StreamReadConstraints.builder().maxNestingDepth(2 * JobDataMap.MAX_DEPTH);
        try {
            return limits.maxNameLength(3 * JobDataMap.MAX_SIZE).build();
        } catch (NoSuchMethodError e) {
            // Jackson 2.15, which Spring Boot 3.2 imposes, has no limit on names to raise.
            return limits.build();
        }
    }

    /** Decodes stored bytes. Whatever is wrong with them is an {@link IllegalArgumentException}. */
    static <T> T decode(byte @Nullable [] json, Function<Fields, T> decoder) {
        try {
            return decoder.apply(json == null ? new Fields(Map.of()) : of(JSON.readValue(json, Object.class)));
        } catch (IOException e) {
            String problem = e instanceof JsonProcessingException parse ? parse.getOriginalMessage() : e.getMessage();
            throw new IllegalArgumentException("Not JSON: " + problem, e);
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    static Fields of(@Nullable Object value) {
        return new Fields((Map<String, @Nullable Object>) as(Map.class, "The value", value));
    }

    byte @Nullable [] encode() {
        try {
            return values.isEmpty() ? null : JSON.writeValueAsBytes(values);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    Map<String, @Nullable Object> asMap() {
        return values;
    }

    /** Sets a field, unless the value is null. */
    Fields put(String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value instanceof Fields nested ? nested.values : value);
        }
        return this;
    }

    Fields putUnless(String name, Object value, Object defaultValue) {
        return value.equals(defaultValue) ? this : put(name, value);
    }

    /** Sets a field to the text of a value whose text is a standard: a duration, a time or a zone. */
    Fields putText(String name, @Nullable Object value) {
        return put(name, value == null ? null : value.toString());
    }

    Fields putTexts(String name, Collection<?> items) {
        return putUnless(name, items.stream().map(Object::toString).sorted().toList(), List.of());
    }

    Fields putMap(String name, JobDataMap data) {
        return putUnless(name, data.asMap(), Map.of());
    }

    Fields putKey(String name, @Nullable Key key) {
        return put(name, key == null ? null : ofKey(key));
    }

    static Fields ofKey(Key key) {
        return new Fields().put("group", key.group()).put("name", key.name());
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    String text(String name) {
        return as(String.class, name, values.get(name));
    }

    <T> Optional<T> parsed(String name, Function<String, T> parser) {
        return has(name) ? Optional.of(parser.apply(text(name))) : Optional.empty();
    }

    Optional<String> optionalText(String name) {
        return parsed(name, text -> text);
    }

    Duration duration(String name) {
        return Duration.parse(text(name));
    }

    long number(String name) {
        return as(Long.class, name, values.get(name));
    }

    int integer(String name) {
        return Math.toIntExact(number(name));
    }

    double fraction(String name) {
        return as(Number.class, name, values.get(name)).doubleValue();
    }

    boolean flag(String name) {
        return has(name) && as(Boolean.class, name, values.get(name));
    }

    <T> Optional<T> nested(String name, Function<Fields, T> decoder) {
        return has(name) ? Optional.of(decoder.apply(of(values.get(name)))) : Optional.empty();
    }

    List<?> list(String name) {
        return has(name) ? as(List.class, name, values.get(name)) : List.of();
    }

    <T> Set<T> texts(String name, Function<String, T> parser) {
        return list(name).stream()
                .map(item -> parser.apply(as(String.class, name, item)))
                .collect(Collectors.toSet());
    }

    JobDataMap map(String name) {
        return nested(name, Fields::asData).orElse(JobDataMap.empty());
    }

    JobDataMap asData() {
        return values.isEmpty() ? JobDataMap.empty() : JobDataMap.of(values);
    }

    JobKey asJobKey() {
        return new JobKey(text("name"), text("group"));
    }

    TriggerKey asTriggerKey() {
        return new TriggerKey(text("name"), text("group"));
    }

    private static <T> T as(Class<T> type, String name, @Nullable Object value) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException(name + " is missing or is not a " + type.getSimpleName());
        }
        return type.cast(value);
    }
}
