package dev.rubidium.adapters.jdbc.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of SQL with its values. Data and long text are bound as parameters, in bytes, so that no text can become syntax
 * and no character set can change it. Numbers and names are written as decimal and hexadecimal digits, which is as harmless.
 * A burst's statements then need no preparing, which would cost a quarter of the node's work.
 */
public final class Sql {
    /** A driver may send a parameter as a hexadecimal literal, with two digits for each byte. */
    static final int SENT_PER_BYTE = 2;

    /** Room for the quotes and the type that the dialect and the driver put around a parameter. */
    private static final int SENT_PER_PARAMETER = 36;

    /** From this length a literal in a row gets its type stated too, because a server may guess one that is too short. */
    private static final int LONG_LITERAL = 1000;

    /** The most bytes of a name. */
    private static final int NAME_BYTES = 600;

    private final StringBuilder text = new StringBuilder();
    private final List<Parameter> parameters = new ArrayList<>();

    /** Bytes, and whether they stand in a row of a derived table, where no column gives them a type. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would double the memory.
    private record Parameter(byte[] bytes, boolean inRow) {}

    /** Starts with syntax that the program wrote, in which each {@code ?} stands for the next value. */
    public static Sql of(String syntax, @Nullable Object... values) {
        Sql sql = new Sql();
        int from = 0;
        for (Object value : values) {
            int slot = syntax.indexOf('?', from);
            sql.text.append(syntax, from, slot);
            sql.value(value);
            from = slot + 1;
        }
        sql.text.append(syntax, from, syntax.length());
        return sql;
    }

    /** Adds syntax that the program wrote. */
    public Sql syntax(String syntax) {
        text.append(syntax);
        return this;
    }

    /**
     * Adds a value. A byte array is data, and a {@code ByteBuffer} is a name that is not text. A collection becomes a list
     * in parentheses, and another {@code Sql} stands for itself.
     */
    public Sql value(@Nullable Object value) {
        if (value == null) {
            text.append("NULL");
        } else if (value instanceof String string) {
            string(string, false);
        } else if (value instanceof Long || value instanceof Integer) {
            text.append(((Number) value).longValue());
        } else if (value instanceof Instant time) {
            text.append(time.toEpochMilli());
        } else if (value instanceof byte[] bytes) {
            parameter(bytes, false);
        } else if (value instanceof ByteBuffer name) {
            digits(arrayOf(name));
        } else if (value instanceof Boolean flag) {
            text.append(flag ? '1' : '0');
        } else if (value instanceof Duration duration) {
            text.append(duration.toMillis());
        } else if (value instanceof Sql sql) {
            text.append(sql.text);
            parameters.addAll(sql.parameters);
        } else if (value instanceof Collection<?> items) {
            list(items);
        } else {
            throw new IllegalArgumentException(
                    "No SQL value holds a " + value.getClass().getName());
        }
        return this;
    }

    /** Adds a value to a row of a derived table. */
    Sql valueInRow(@Nullable Object value) {
        if (value instanceof String string) {
            return string(string, true);
        }
        return value instanceof byte[] bytes ? parameter(bytes, true) : value(value);
    }

    private Sql string(String string, boolean inRow) {
        byte[] bytes = string.getBytes(UTF_8);
        return bytes.length <= NAME_BYTES ? digits(bytes) : parameter(bytes, inRow);
    }

    private static byte[] arrayOf(ByteBuffer name) {
        byte[] bytes = new byte[name.remaining()];
        name.duplicate().get(bytes);
        return bytes;
    }

    private Sql digits(byte[] bytes) {
        HexFormat.of().formatHex(text.append("X'"), bytes).append('\'');
        return this;
    }

    private Sql parameter(byte[] bytes, boolean inRow) {
        text.append('?');
        parameters.add(new Parameter(bytes, inRow));
        return this;
    }

    private void list(Collection<?> items) {
        char before = '(';
        for (Object item : items) {
            text.append(before);
            value(item);
            before = ',';
        }
        text.append(items.isEmpty() ? "(NULL)" : ")");
    }

    boolean hasParameters() {
        return !parameters.isEmpty();
    }

    void bind(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            // With setBytes, a statement that the server prepares would take them for text in the session's charset.
            statement.setObject(i + 1, parameters.get(i).bytes(), Types.LONGVARBINARY);
        }
    }

    /** The most bytes that a driver sends for this statement. */
    long sentBytes() {
        long bytes = text.length();
        for (Parameter parameter : parameters) {
            bytes += (long) SENT_PER_BYTE * parameter.bytes().length + SENT_PER_PARAMETER;
        }
        return bytes;
    }

    int longestParameter() {
        return parameters.stream()
                .mapToInt(parameter -> parameter.bytes().length)
                .max()
                .orElse(0);
    }

    /** The text to prepare on a connection, with the dialect's placeholders where a derived table needs them. */
    String textFor(SqlDialect dialect, Connection connection) throws SQLException {
        if (parameters.stream().noneMatch(Parameter::inRow)) {
            return toString();
        }
        boolean literals = dialect.sendsLiterals(connection);
        StringBuilder typed = new StringBuilder(text.length());
        int from = 0;
        for (Parameter parameter : parameters) {
            int slot = text.indexOf("?", from);
            int length = parameter.bytes().length;
            boolean needsType = parameter.inRow() && (!literals || length >= LONG_LITERAL);
            typed.append(text, from, slot).append(needsType ? dialect.bytesInRow(length) : "?");
            from = slot + 1;
        }
        return typed.append(text, from, text.length()).toString();
    }

    /** The text, with placeholders for the parameters. */
    @Override
    public String toString() {
        return text.toString();
    }
}
