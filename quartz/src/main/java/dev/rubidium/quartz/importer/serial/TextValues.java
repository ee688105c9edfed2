package dev.rubidium.quartz.importer.serial;

import dev.rubidium.domain.internal.value.Names;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The allowed types that JSON lacks, each as a value whose text is exact. */
final class TextValues {
    private static final int LONGEST_NUMBER_BYTES = 1000;

    private TextValues() {}

    static Object of(SerialObject object) {
        return switch (object.type()) {
            case JavaStream.ENUM -> object.field("name", String.class);
            case "java.util.Date", "java.sql.Date" -> object.date();
            case "java.sql.Timestamp" ->
                object.date().truncatedTo(ChronoUnit.SECONDS).plusNanos(object.field("nanos", Integer.class));
            case "java.util.UUID" ->
                new UUID(object.field("mostSigBits", Long.class), object.field("leastSigBits", Long.class));
            case "java.math.BigInteger" -> integer(object);
            case "java.math.BigDecimal" ->
                new BigDecimal(
                        integer(object.field("intVal", SerialObject.class)), object.field("scale", Integer.class));
            case "java.time.Ser" -> time(ByteBuffer.wrap(object.bytes.toByteArray()));
            default -> throw notAllowed(object.type().equals("[B") ? "byte array" : object.type());
        };
    }

    private static BigInteger integer(SerialObject number) {
        List<@Nullable Object> digits =
                number.field("magnitude", SerialObject.class).items();
        if (digits.size() > LONGEST_NUMBER_BYTES) {
            throw new IllegalArgumentException("it holds a number of more than " + LONGEST_NUMBER_BYTES + " bytes");
        }
        byte[] magnitude = new byte[digits.size()];
        for (int i = 0; i < magnitude.length; i++) {
            if (!(digits.get(i) instanceof Byte digit)) {
                throw JavaStream.damaged();
            }
            magnitude[i] = digit;
        }
        return new BigInteger(number.field("signum", Integer.class), magnitude);
    }

    /** The layouts are those of the JDK's "Serialized Form" page. */
    private static Object time(ByteBuffer in) {
        try {
            return switch (in.get()) {
                case 1 -> Duration.ofSeconds(in.getLong(), in.getInt());
                case 2 -> Instant.ofEpochSecond(in.getLong(), in.getInt());
                case 3 -> date(in);
                case 4 -> timeOfDay(in);
                case 5 -> date(in).atTime(timeOfDay(in));
                default ->
                    throw notAllowed("java.time value other than an Instant, a Duration or a local date or time");
            };
        } catch (BufferUnderflowException | DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException("it holds a damaged date or time", e);
        }
    }

    private static LocalDate date(ByteBuffer in) {
        return LocalDate.of(in.getInt(), in.get(), in.get());
    }

    /** A part with its bits inverted is the last one written. */
    private static LocalTime timeOfDay(ByteBuffer in) {
        int[] parts = new int[3];
        for (int i = 0; i < parts.length; i++) {
            int part = in.get();
            parts[i] = part < 0 ? ~part : part;
            if (part < 0) {
                return LocalTime.of(parts[0], parts[1], parts[2]);
            }
        }
        return LocalTime.of(parts[0], parts[1], parts[2], in.getInt());
    }

    private static IllegalArgumentException notAllowed(String type) {
        return new IllegalArgumentException(
                "it holds a " + Names.shorten(type, Names.MAX_LENGTH) + ", which has no JSON form");
    }
}
