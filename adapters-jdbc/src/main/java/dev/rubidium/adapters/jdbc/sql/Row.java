package dev.rubidium.adapters.jdbc.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One row of a result, read from left to right. */
public final class Row {
    private final ResultSet result;
    private int column;

    Row(ResultSet result) {
        this.result = result;
    }

    /** The next column, with 0 for NULL. */
    public long number() throws SQLException {
        return result.getLong(++column);
    }

    /** The next column. */
    public @Nullable Long numberOrNull() throws SQLException {
        long number = number();
        return wasNull(number) ? null : number;
    }

    /** The next column, with the given time for NULL. */
    public Instant timeOr(Instant usual) throws SQLException {
        long millis = number();
        return wasNull(millis) ? usual : Instant.ofEpochMilli(millis);
    }

    /** The next column. */
    public int integer() throws SQLException {
        return result.getInt(++column);
    }

    /** The next column. */
    public boolean flag() throws SQLException {
        return number() != 0;
    }

    /** The next column. */
    public Instant time() throws SQLException {
        return Instant.ofEpochMilli(number());
    }

    /** The next column. */
    public @Nullable Instant timeOrNull() throws SQLException {
        long millis = number();
        return wasNull(millis) ? null : Instant.ofEpochMilli(millis);
    }

    /** The next column. */
    public @Nullable Duration durationOrNull() throws SQLException {
        long millis = number();
        return wasNull(millis) ? null : Duration.ofMillis(millis);
    }

    /** The next column. */
    public byte @Nullable [] bytesOrNull() throws SQLException {
        return result.getBytes(++column);
    }

    /** The next column, which is never NULL. */
    public byte[] bytes() throws SQLException {
        return result.getBytes(++column);
    }

    /** The next column, which is never NULL. */
    public String text() throws SQLException {
        return new String(bytes(), UTF_8);
    }

    /** The next column. */
    public @Nullable String textOrNull() throws SQLException {
        byte[] bytes = bytesOrNull();
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    /** Each call to the driver takes a lock, and only a 0 can stand for NULL. */
    private boolean wasNull(long number) throws SQLException {
        return number == 0 && result.wasNull();
    }

    /**
     * Makes a value of a row.
     *
     * @param <T> the value
     */
    @FunctionalInterface
    public interface Reader<T> {
        /** Reads the columns in order. */
        T read(Row row) throws SQLException;
    }
}
