package dev.rubidium.domain.data;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The data of a job or trigger: string keys with JSON values.
 *
 * <p>Whole numbers come back as {@code Long}, fractions as {@code Double}, and lists and maps as unmodifiable copies,
 * in every store. Any other type is refused when it is put. The map of a definition is read-only; the maps that a
 * running job gets are its own copies, which are not thread-safe.
 */
public final class JobDataMap {
    /** The most that one map may hold: the characters of its keys and strings, plus 8 for each value. */
    public static final int MAX_SIZE = 1_000_000;

    /** The deepest nesting of lists and maps. */
    public static final int MAX_DEPTH = 32;

    private static final JobDataMap EMPTY = new JobDataMap(new TreeMap<>(), 0, true);

    /** The values of every map that a store has left unread, told from others by identity. */
    private static final SortedMap<String, @Nullable Object> UNREAD =
            Collections.unmodifiableSortedMap(new TreeMap<>());

    private final SortedMap<String, @Nullable Object> values;
    private final boolean readOnly;
    private long weight;

    /** An empty map that can be changed. */
    public JobDataMap() {
        this(new TreeMap<>(), 0, false);
    }

    private JobDataMap(SortedMap<String, @Nullable Object> values, long weight, boolean readOnly) {
        this.values = values;
        this.weight = weight;
        this.readOnly = readOnly;
    }

    /** The empty, read-only map. */
    public static JobDataMap empty() {
        return EMPTY;
    }

    /**
     * For stores: stands in for data of about this weight that was not fetched. Reading it throws an
     * {@link IllegalStateException}. The scheduler never gives such a map to a program.
     */
    public static JobDataMap unread(long weight) {
        return new JobDataMap(UNREAD, Math.min(weight, MAX_SIZE), true);
    }

    /** Whether it was made by {@link #unread}. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isUnread() {
        return values == UNREAD;
    }

    /** Its size, counted as for {@link #MAX_SIZE}. */
    public long weight() {
        return weight;
    }

    /** A read-only copy of the entries. */
    public static JobDataMap of(Map<String, ?> entries) {
        JobDataMap data = new JobDataMap();
        entries.forEach(data::put);
        return data.readOnlyCopy();
    }

    /** Sets a value and returns this map. Throws an {@link IllegalArgumentException} if JSON cannot hold it. */
    public JobDataMap put(String key, @Nullable Object value) {
        requireWritable();
        JsonValues json = new JsonValues();
        Object copy = json.entry(key, value);
        long newWeight = weight - weightOf(key) + json.size();
        JsonValues.requireWithinLimit(newWeight);
        values.put(key, copy);
        weight = newWeight;
        return this;
    }

    /** Removes a key, if it is there, and returns this map. */
    public JobDataMap remove(String key) {
        requireWritable();
        weight -= weightOf(key);
        values.remove(key);
        return this;
    }

    /** The value, or null if it is null or missing. */
    public @Nullable Object get(String key) {
        return values().get(key);
    }

    /** Whether the key is there, even with a null value. */
    public boolean containsKey(String key) {
        return values().containsKey(key);
    }

    /** Whether there are no keys. */
    public boolean isEmpty() {
        return values().isEmpty();
    }

    /** The value as text. This and the other typed getters throw if it is missing or does not fit. */
    public String getString(String key) {
        return read(key, "a string", text -> text);
    }

    /** The value as a long, which may have been put as text. */
    public long getLong(String key) {
        return read(key, "a whole number", text -> new BigDecimal(text).longValueExact());
    }

    /** The value as a long, or the fallback if it is null or missing. */
    public long getLong(String key, long fallback) {
        return get(key) == null ? fallback : getLong(key);
    }

    /** The value as an int, which may have been put as text. */
    public int getInt(String key) {
        return read(key, "a whole number that fits an int", text -> new BigDecimal(text).intValueExact());
    }

    /** The value as a double, which may have been put as text. */
    public double getDouble(String key) {
        return read(key, "a number", text -> new BigDecimal(text).doubleValue());
    }

    /** The value as a boolean, which may have been put as text. */
    public boolean getBoolean(String key) {
        return read(key, "true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> null;
        });
    }

    /** An unmodifiable view, sorted by key. */
    public Map<String, @Nullable Object> asMap() {
        return Collections.unmodifiableMap(values());
    }

    /** A copy that can be changed. */
    public JobDataMap copy() {
        return new JobDataMap(new TreeMap<>(values()), weight, false);
    }

    /** A copy that cannot be changed, and so can be shared between threads. */
    public JobDataMap readOnlyCopy() {
        if (readOnly) {
            return this;
        }
        return isEmpty() ? EMPTY : new JobDataMap(new TreeMap<>(values), weight, true);
    }

    /** A copy, which can be changed, in which the other map's entries win. */
    public JobDataMap mergedWith(JobDataMap other) {
        return withChanges(EMPTY, other);
    }

    /** A copy, which can be changed, with the differences between two other maps applied. */
    public JobDataMap withChanges(JobDataMap before, JobDataMap after) {
        JobDataMap result = copy();
        before.values().keySet().stream().filter(key -> !after.containsKey(key)).forEach(result::remove);
        after.values().forEach((key, value) -> {
            if (!before.containsKey(key) || !Objects.equals(before.get(key), value)) {
                // Not put(): two maps within the limit must always merge.
                result.remove(key).values.put(key, value);
                result.weight += result.weightOf(key);
            }
        });
        return result;
    }

    /** A read-only copy. Throws an {@link IllegalArgumentException} if merging has made the map too large. */
    public JobDataMap storable() {
        JsonValues.requireWithinLimit(weight);
        return readOnlyCopy();
    }

    /** Whether the map is small enough to store, which a merged one may not be. */
    public boolean isWithinLimit() {
        return weight <= MAX_SIZE;
    }

    private <T> T read(String key, String expected, Function<String, @Nullable T> parser) {
        Object value = get(key);
        if (value == null) {
            throw new IllegalArgumentException(
                    "Job data has no value for '" + key + "'; its keys are " + values.keySet());
        }
        String problem = "Job data '" + key + "' is not " + expected;
        try {
            T parsed = value instanceof List || value instanceof Map ? null : parser.apply(value.toString());
            if (parsed != null) {
                return parsed;
            }
        } catch (NumberFormatException | ArithmeticException e) {
            throw new IllegalArgumentException(problem, e);
        }
        throw new IllegalArgumentException(problem);
    }

    private SortedMap<String, @Nullable Object> values() {
        if (isUnread()) {
            throw new IllegalStateException("This job data was not fetched from the store");
        }
        return values;
    }

    private long weightOf(String key) {
        if (!values.containsKey(key)) {
            return 0;
        }
        JsonValues json = new JsonValues();
        json.entry(key, values.get(key));
        return json.size();
    }

    private void requireWritable() {
        if (readOnly) {
            throw new UnsupportedOperationException("The data of a definition is read-only; change a copy()");
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof JobDataMap map && !isUnread() && !map.isUnread() && values.equals(map.values));
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return isUnread() ? "(not fetched)" : values.toString();
    }
}
