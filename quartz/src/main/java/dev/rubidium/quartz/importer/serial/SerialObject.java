package dev.rubidium.quartz.importer.serial;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One object or array of a serialization stream, as plain data. Its class is a name and is never loaded. */
public final class SerialObject {
    final Map<String, @Nullable Object> fields = new HashMap<>();
    /** An array's items, or the objects that the class wrote after its fields. */
    final List<@Nullable Object> items = new ArrayList<>();
    /** The primitive values that the class wrote after its fields. */
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);

    private final String type;

    SerialObject(String type) {
        this.type = type;
    }

    /** The value as an object. Throws an {@link IllegalArgumentException} if it is anything else. */
    public static SerialObject of(@Nullable Object value) {
        return as(SerialObject.class, value);
    }

    /** The name of its class. */
    public String type() {
        return type;
    }

    /** A field that must hold a value of this kind. */
    public <T> T field(String name, Class<T> kind) {
        return as(kind, fields.get(name));
    }

    /** A field that holds an object, unless it is null or absent. */
    public Optional<SerialObject> object(String name) {
        return Optional.ofNullable(fields.get(name)).map(SerialObject::of);
    }

    /** The items of an array, list or set. */
    public List<@Nullable Object> items() {
        // A sorted set writes its comparator first.
        return type.equals("java.util.TreeSet") && !items.isEmpty() ? items.subList(1, items.size()) : items;
    }

    /** The time of a {@code java.util.Date}. */
    public Instant date() {
        if (bytes.size() < Long.BYTES) {
            throw JavaStream.damaged();
        }
        return Instant.ofEpochMilli(ByteBuffer.wrap(bytes.toByteArray()).getLong());
    }

    private static <T> T as(Class<T> kind, @Nullable Object value) {
        if (!kind.isInstance(value)) {
            throw JavaStream.damaged();
        }
        return kind.cast(Objects.requireNonNull(value));
    }
}
