package dev.rubidium.cli.terminal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rubidium.domain.key.Key;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One JSON object for scripts, with its members in the order in which they were added. */
public final class Json {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Holds the mapper, so that a command that prints a table never loads it. */
    private static final class Mapper {
        static final ObjectMapper INSTANCE = JsonMapper.builder().build();

        private Mapper() {}
    }

    /** Adds a member. Times become ISO text, durations milliseconds, constants their names, and an empty optional null. */
    public Json with(String name, @Nullable Object value) {
        members.put(name, plain(value));
        return this;
    }

    /** Adds a key as an object with its group and name. */
    public Json withKey(String name, Key key) {
        return with(name, named(key));
    }

    /** An object that starts with a key's group and name. */
    public static Json named(Key key) {
        return new Json().with("group", key.group()).with("name", key.name());
    }

    /** Job data, or a part of it, as JSON on one line. */
    public static String compact(Object value) {
        try {
            return Mapper.INSTANCE.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return plain(optional.orElse(null));
        }
        if (value instanceof Json object) {
            return object.members;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Json::plain).toList();
        }
        if (value instanceof Duration duration) {
            return duration.toMillis();
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        boolean isPlain = value == null || value instanceof Number || value instanceof Boolean || value instanceof Map;
        return isPlain ? value : String.valueOf(value);
    }

    /** The object on one line. */
    @Override
    public String toString() {
        return compact(members);
    }
}
