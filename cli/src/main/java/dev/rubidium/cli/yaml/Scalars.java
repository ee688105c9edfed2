package dev.rubidium.cli.yaml;

import dev.rubidium.domain.data.JobDataMap;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads switches, numbers and job data. Each method throws an {@link IllegalArgumentException} that names the fix. */
public final class Scalars {
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9][0-9]{0,18}");
    private static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9][0-9]{0,16})\\.[0-9]{1,20}");

    private Scalars() {}

    /** A switch. */
    public static boolean flag(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("'" + text + "' is neither true nor false");
        };
    }

    /** A whole number, which is decimal even with a leading zero. */
    public static int integer(String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number of up to nine digits", e);
        }
    }

    /** A whole number that is not negative. */
    public static int count(String text) {
        int count = integer(text);
        if (count < 0) {
            throw new IllegalArgumentException("A count must be 0 or more, not " + count);
        }
        return count;
    }

    /** A number that may have a fraction. */
    public static double number(String text) {
        if (!text.strip().matches("[-+]?[0-9]{0,9}\\.?[0-9]{1,17}")) {
            throw new IllegalArgumentException("'" + text + "' is not a number such as 2 or 0.5");
        }
        return Double.parseDouble(text);
    }

    /** A map as job data. */
    public static JobDataMap data(Node node) {
        return node.checked(() -> JobDataMap.of(map(node, 1)).storable());
    }

    private static Map<String, @Nullable Object> map(Node node, int depth) {
        Map<String, @Nullable Object> values = new HashMap<>();
        node.members().forEach(member -> values.put(member.key().value(), value(member.value(), depth)));
        return values;
    }

    private static @Nullable Object value(Node node, int depth) {
        // Aliases can stack up more levels than the text of the file has.
        if (depth > JobDataMap.MAX_DEPTH) {
            throw node.error("Job data is nested more than " + JobDataMap.MAX_DEPTH + " levels deep");
        }
        if (node instanceof Node.Scalar scalar) {
            return scalar.isNull() ? null : scalar.plain() ? typed(scalar.value()) : scalar.value();
        }
        return node instanceof Node.Mapping
                ? map(node, depth + 1)
                : node.items().stream().map(item -> value(item, depth + 1)).toList();
    }

    /** A boolean or a number if that loses nothing of how the text is written, and otherwise the text. */
    public static Object typed(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        if (WHOLE.matcher(text).matches() && new BigInteger(text).bitLength() < Long.SIZE) {
            return Long.valueOf(text);
        }
        if (DECIMAL.matcher(text).matches() && Double.valueOf(text).toString().equals(text)) {
            return Double.valueOf(text);
        }
        return text;
    }
}
