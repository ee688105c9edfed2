package dev.rubidium.domain.data;

import dev.rubidium.domain.internal.value.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Copies values into the one immutable form that every store gives back, and measures them on the way. */
final class JsonValues {
    private long size;

    long size() {
        return size;
    }

    @Nullable
    Object entry(String key, @Nullable Object value) {
        text(key);
        return copy(key, value, 1);
    }

    private @Nullable Object copy(String key, @Nullable Object value, int depth) {
        if (depth > JobDataMap.MAX_DEPTH) {
            throw refusal(key, "is nested more than " + JobDataMap.MAX_DEPTH + " levels deep");
        }
        grow(8);
        if (value == null || value instanceof Boolean) {
            return value;
        }
        if (value instanceof String string) {
            return text(string);
        }
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Double || value instanceof Float) {
            // Through its text, so that 0.1f stays 0.1.
            double number = value instanceof Double exact ? exact : Double.parseDouble(value.toString());
            if (!Double.isFinite(number)) {
                throw refusal(key, "is " + number + ", which JSON cannot hold");
            }
            return number;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> items = new ArrayList<>();
            list.forEach(item -> items.add(copy(key, item, depth + 1)));
            return Collections.unmodifiableList(items);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> members = new TreeMap<>();
            map.forEach((name, member) -> {
                if (!(name instanceof String memberName)) {
                    throw refusal(key, "holds a map whose key " + name + " is not a string");
                }
                members.put(text(memberName), copy(key, member, depth + 1));
            });
            return Collections.unmodifiableMap(members);
        }
        throw refusal(
                key,
                "holds a " + value.getClass().getName()
                        + ". Use a string, long, double, boolean, null, list or map; store decimals and dates as strings");
    }

    private String text(String text) {
        grow(text.length());
        return Names.requireUnicode("job data", text);
    }

    private void grow(long characters) {
        size += characters;
        requireWithinLimit(size);
    }

    static void requireWithinLimit(long size) {
        if (size > JobDataMap.MAX_SIZE) {
            throw new IllegalArgumentException("Job data is larger than " + JobDataMap.MAX_SIZE
                    + " characters. Store the content elsewhere and put its id in the data");
        }
    }

    private static IllegalArgumentException refusal(String key, String problem) {
        return new IllegalArgumentException("Job data '" + Names.shorten(key, Names.MAX_LENGTH) + "' " + problem);
    }
}
