package dev.rubidium.quartz.importer.serial;

import static java.io.ObjectStreamConstants.SC_BLOCK_DATA;
import static java.io.ObjectStreamConstants.SC_EXTERNALIZABLE;
import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;
import static java.io.ObjectStreamConstants.STREAM_MAGIC;
import static java.io.ObjectStreamConstants.STREAM_VERSION;
import static java.io.ObjectStreamConstants.TC_ARRAY;
import static java.io.ObjectStreamConstants.TC_BLOCKDATA;
import static java.io.ObjectStreamConstants.TC_BLOCKDATALONG;
import static java.io.ObjectStreamConstants.TC_CLASS;
import static java.io.ObjectStreamConstants.TC_CLASSDESC;
import static java.io.ObjectStreamConstants.TC_ENDBLOCKDATA;
import static java.io.ObjectStreamConstants.TC_ENUM;
import static java.io.ObjectStreamConstants.TC_LONGSTRING;
import static java.io.ObjectStreamConstants.TC_NULL;
import static java.io.ObjectStreamConstants.TC_OBJECT;
import static java.io.ObjectStreamConstants.TC_PROXYCLASSDESC;
import static java.io.ObjectStreamConstants.TC_REFERENCE;
import static java.io.ObjectStreamConstants.TC_STRING;
import static java.io.ObjectStreamConstants.baseWireHandle;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads Java's serialization format by its grammar. Unlike {@code ObjectInputStream} it loads no class and runs none
 * of a class's code, so a stream can do no more than be refused.
 */
public final class JavaStream {
    static final String ENUM = "java.lang.Enum";

    private static final int MAX_BYTES = 4_000_000;
    private static final int MAX_DEPTH = 100;
    private static final int LONGEST_UTF = 65_535;

    private record Field(char kind, String name) {}

    private record Layout(
            String name,
            int flags,
            List<Field> fields,
            @Nullable Layout parent,
            int ancestors) {}

    private final DataInputStream in;
    private final List<@Nullable Object> handles = new ArrayList<>();

    private JavaStream(byte[] stream) {
        this.in = new DataInputStream(new ByteArrayInputStream(stream));
    }

    /** Whether the bytes start as a serialization stream does. */
    public static boolean begins(byte[] stream) {
        return stream.length >= Short.BYTES && ByteBuffer.wrap(stream).getShort() == STREAM_MAGIC;
    }

    /** The stream's first object. Throws an {@link IllegalArgumentException} that says why it cannot be read. */
    public static SerialObject read(byte[] stream) {
        if (stream.length > MAX_BYTES) {
            throw new IllegalArgumentException("its serialized form is larger than 4 MB");
        }
        try {
            JavaStream reader = new JavaStream(stream);
            if (reader.in.readShort() != STREAM_MAGIC || reader.in.readShort() != STREAM_VERSION) {
                throw damaged();
            }
            return SerialObject.of(reader.next(0));
        } catch (IOException e) {
            throw new IllegalArgumentException("its serialized form is cut short or damaged", e);
        }
    }

    static IllegalArgumentException damaged() {
        return new IllegalArgumentException("its serialized form is damaged, or has an unknown layout");
    }

    private @Nullable Object next(int depth) throws IOException {
        return content(in.readByte(), depth + 1);
    }

    private @Nullable Object content(byte tag, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("its serialized form is nested more than " + MAX_DEPTH + " deep");
        }
        return switch (tag) {
            case TC_NULL -> null;
            case TC_REFERENCE -> earlier(in.readInt() - baseWireHandle);
            case TC_STRING -> remember(in.readUTF());
            case TC_LONGSTRING -> remember(longString());
            case TC_CLASSDESC, TC_PROXYCLASSDESC -> layout(tag == TC_PROXYCLASSDESC, depth);
            case TC_OBJECT -> object(nextLayout(depth), depth);
            case TC_ARRAY -> array(nextLayout(depth).name(), depth);
            case TC_CLASS -> {
                nextLayout(depth);
                yield remember(new SerialObject("java.lang.Class"));
            }
            case TC_ENUM -> {
                nextLayout(depth);
                SerialObject constant = remember(new SerialObject(ENUM));
                constant.fields.put("name", next(depth));
                yield constant;
            }
            default -> throw damaged();
        };
    }

    private Layout nextLayout(int depth) throws IOException {
        if (next(depth) instanceof Layout layout) {
            return layout;
        }
        throw damaged();
    }

    private Layout layout(boolean proxy, int depth) throws IOException {
        // The handle stays empty until the end, so no class can be its own ancestor.
        int handle = handles.size();
        handles.add(null);
        String name = "java.lang.reflect.Proxy";
        int flags = 0;
        List<Field> fields = new ArrayList<>();
        if (proxy) {
            for (int interfaces = in.readInt(); interfaces > 0; interfaces--) {
                in.readUTF();
            }
        } else {
            name = in.readUTF();
            in.skipNBytes(Long.BYTES);
            flags = in.readByte();
            for (int count = in.readShort(); count > 0; count--) {
                Field field = new Field((char) in.readByte(), in.readUTF());
                if (field.kind() == 'L' || field.kind() == '[') {
                    next(depth);
                }
                fields.add(field);
            }
        }
        extras(new SerialObject(name), depth);
        Layout parent = next(depth) instanceof Layout layout ? layout : null;
        Layout layout = new Layout(name, flags, fields, parent, parent == null ? 0 : parent.ancestors() + 1);
        if (layout.ancestors() > MAX_DEPTH) {
            throw damaged();
        }
        handles.set(handle, layout);
        return layout;
    }

    private SerialObject object(Layout layout, int depth) throws IOException {
        SerialObject object = remember(new SerialObject(layout.name()));
        if ((layout.flags() & SC_EXTERNALIZABLE) != 0) {
            if ((layout.flags() & SC_BLOCK_DATA) == 0) {
                throw damaged();
            }
            extras(object, depth);
            return object;
        }
        Deque<Layout> oldestFirst = new ArrayDeque<>();
        for (Layout level = layout; level != null; level = level.parent()) {
            oldestFirst.push(level);
        }
        for (Layout level : oldestFirst) {
            for (Field field : level.fields()) {
                object.fields.put(field.name(), value(field.kind(), depth));
            }
            if ((level.flags() & SC_WRITE_METHOD) != 0) {
                extras(object, depth);
            }
        }
        return object;
    }

    private SerialObject array(String type, int depth) throws IOException {
        if (type.length() < 2) {
            throw damaged();
        }
        SerialObject array = remember(new SerialObject(type));
        for (int left = in.readInt(); left > 0; left--) {
            array.items.add(value(type.charAt(1), depth));
        }
        return array;
    }

    private void extras(SerialObject object, int depth) throws IOException {
        for (byte tag = in.readByte(); tag != TC_ENDBLOCKDATA; tag = in.readByte()) {
            if (tag == TC_BLOCKDATA || tag == TC_BLOCKDATALONG) {
                object.bytes.writeBytes(take(tag == TC_BLOCKDATA ? in.readUnsignedByte() : in.readInt()));
            } else {
                object.items.add(content(tag, depth + 1));
            }
        }
    }

    private @Nullable Object value(char kind, int depth) throws IOException {
        return switch (kind) {
            case 'B' -> in.readByte();
            case 'C' -> in.readChar();
            case 'D' -> in.readDouble();
            case 'F' -> in.readFloat();
            case 'I' -> in.readInt();
            case 'J' -> in.readLong();
            case 'S' -> in.readShort();
            case 'Z' -> in.readBoolean();
            case 'L', '[' -> next(depth);
            default -> throw damaged();
        };
    }

    /** The JDK decodes at most 64 KB at a time, so the text is cut between characters. */
    private String longString() throws IOException {
        byte[] utf = take(in.readLong());
        StringBuilder text = new StringBuilder();
        for (int from = 0; from < utf.length; ) {
            int to = Math.min(utf.length, from + LONGEST_UTF - 2);
            for (int extra = 0; extra < 2 && to < utf.length && (utf[to] & 0xC0) == 0x80; extra++) {
                to++;
            }
            ByteBuffer piece = ByteBuffer.allocate(Short.BYTES + to - from).putShort((short) (to - from));
            text.append(new DataInputStream(new ByteArrayInputStream(
                            piece.put(utf, from, to - from).array()))
                    .readUTF());
            from = to;
        }
        return text.toString();
    }

    private byte[] take(long length) throws IOException {
        if (length < 0 || length > in.available()) {
            throw new EOFException();
        }
        return in.readNBytes((int) length);
    }

    private @Nullable Object earlier(int handle) {
        if (handle < 0 || handle >= handles.size()) {
            throw damaged();
        }
        return handles.get(handle);
    }

    private <T> T remember(T value) {
        handles.add(value);
        return value;
    }
}
