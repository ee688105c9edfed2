package dev.rubidium.quartz.importer.serial;

import dev.rubidium.domain.data.JobDataMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns the serialized JDK types on its allow-list into JSON values, and refuses every other type by name. */
public final class JsonForm {
    private static final int MAX_VALUES = 200_000;
    private static final int IMMUTABLE_MAP_TAG = 3;

    private final Set<String> madeText = new TreeSet<>();
    private int values;

    /** The types that have become text since the last call, since JSON has no such type. */
    public Set<String> takeTypesMadeText() {
        Set<String> types = new TreeSet<>(madeText);
        madeText.clear();
        return types;
    }

    /** The entries of a map, with their values not yet converted. */
    public static Map<String, @Nullable Object> entries(SerialObject map) {
        List<@Nullable Object> items = map.items();
        Map<String, @Nullable Object> entries = new TreeMap<>();
        // A ConcurrentHashMap ends with a pair of nulls.
        int end = items.size() - (map.type().endsWith(".ConcurrentHashMap") ? 2 : 0);
        for (int i = 0; i + 1 < end; i += 2) {
            entries.put(key(items.get(i)), items.get(i + 1));
        }
        return entries;
    }

    /** The JSON value. Throws an {@link IllegalArgumentException} that says why there is none. */
    public @Nullable Object of(@Nullable Object value) {
        return convert(value, 0);
    }

    private @Nullable Object convert(@Nullable Object value, int depth) {
        // Back references let a few bytes stand for a cycle, or for billions of values.
        if (depth > 2 * JobDataMap.MAX_DEPTH || ++values > MAX_VALUES) {
            throw new IllegalArgumentException("it is too large, is nested too deep, or contains itself");
        }
        if (value == null || value instanceof String || value instanceof Number || value instanceof Boolean) {
            return value;
        }
        return value instanceof Character ? value.toString() : object(SerialObject.of(value), depth + 1);
    }

    private @Nullable Object object(SerialObject object, int depth) {
        if (object.type().startsWith("[") && !object.type().equals("[B")) {
            return list(object.items(), depth);
        }
        return switch (object.type()) {
            case "java.lang.Boolean",
                    "java.lang.Byte",
                    "java.lang.Character",
                    "java.lang.Short",
                    "java.lang.Integer",
                    "java.lang.Long",
                    "java.lang.Float",
                    "java.lang.Double" -> convert(object.fields.get("value"), depth);
            case "java.util.ArrayList",
                    "java.util.LinkedList",
                    "java.util.HashSet",
                    "java.util.LinkedHashSet",
                    "java.util.TreeSet",
                    "java.util.Collections$EmptyList",
                    "java.util.Collections$EmptySet" -> list(object.items(), depth);
            case "java.util.HashMap",
                    "java.util.LinkedHashMap",
                    "java.util.TreeMap",
                    "java.util.Hashtable",
                    "java.util.Properties",
                    "java.util.concurrent.ConcurrentHashMap",
                    "java.util.Collections$EmptyMap" -> map(object, depth);
            case "java.util.CollSer" ->
                (object.field("tag", Integer.class) & 0xFF) == IMMUTABLE_MAP_TAG
                        ? map(object, depth)
                        : list(object.items(), depth);
            case "java.util.Collections$SingletonList", "java.util.Collections$SingletonSet" ->
                list(Collections.singletonList(object.fields.get("element")), depth);
            case "java.util.Collections$SingletonMap" ->
                Collections.singletonMap(key(object.fields.get("k")), convert(object.fields.get("v"), depth));
            case "java.util.Arrays$ArrayList" -> convert(object.fields.get("a"), depth);
            case "java.util.Collections$UnmodifiableList", "java.util.Collections$UnmodifiableSet" ->
                convert(object.fields.get("c"), depth);
            case "java.util.Collections$UnmodifiableMap" -> convert(object.fields.get("m"), depth);
            case "org.quartz.JobDataMap" -> convert(object.fields.get("map"), depth);
            default -> {
                Object value = TextValues.of(object);
                madeText.add(
                        object.type().equals(JavaStream.ENUM)
                                ? "enum"
                                : value.getClass().getSimpleName());
                yield value.toString();
            }
        };
    }

    private List<@Nullable Object> list(List<@Nullable Object> items, int depth) {
        List<@Nullable Object> list = new ArrayList<>();
        items.forEach(item -> list.add(convert(item, depth)));
        return list;
    }

    private Map<String, @Nullable Object> map(SerialObject object, int depth) {
        Map<String, @Nullable Object> map = entries(object);
        map.replaceAll((key, value) -> convert(value, depth));
        return map;
    }

    private static String key(@Nullable Object key) {
        if (key instanceof String text) {
            return text;
        }
        throw new IllegalArgumentException("it has a map whose keys are not strings");
    }
}
