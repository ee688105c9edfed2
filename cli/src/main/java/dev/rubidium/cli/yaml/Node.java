package dev.rubidium.cli.yaml;

import dev.rubidium.domain.internal.value.Names;
import java.time.DateTimeException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A YAML value with its line. Scalars stay text until a reader says what they must be, so nothing is guessed. */
public sealed interface Node {
    /** Where it starts, counted from 1. */
    int line();

    /** Text, which is plain if it had no quotes. */
    record Scalar(int line, String value, boolean plain) implements Node {}

    /** A list. */
    record Sequence(int line, List<Node> values) implements Node {}

    /** A map, in the order of the file and with no key twice. */
    record Mapping(int line, List<Member> members) implements Node {}

    /** One key of a map, with its value. */
    record Member(Scalar key, Node value) {}

    /** Whether nothing, {@code ~} or {@code null} is written here. */
    default boolean isNull() {
        return this instanceof Scalar scalar
                && scalar.plain()
                && Set.of("", "~", "null", "Null", "NULL").contains(scalar.value());
    }

    /** The text of a scalar, exactly as written. */
    default String text() {
        if (this instanceof Scalar scalar) {
            return scalar.value();
        }
        throw error("Expected one value but found " + summary() + ". If this is text, put it in quotes");
    }

    /** The scalar as a parser reads it. What the parser refuses is reported at this line. */
    default <T> T as(Function<String, T> parser) {
        return checked(() -> parser.apply(text()));
    }

    /** The items of a list. A lone value is a list of one. */
    default List<Node> items() {
        if (this instanceof Sequence sequence) {
            return sequence.values();
        }
        return isNull() ? List.of() : List.of(this);
    }

    /** The items of a list, each as a parser reads it. */
    default <T> List<T> each(Function<String, T> parser) {
        return items().stream().map(item -> item.as(parser)).toList();
    }

    /** The members of a map. */
    default List<Member> members() {
        if (isNull()) {
            return List.of();
        }
        throw error("Expected 'key: value' pairs but found " + summary());
    }

    /** Runs a step, and reports what it refuses at this line. */
    default <T> T checked(Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException refusal) {
            throw error(String.valueOf(refusal.getMessage()));
        }
    }

    /** An error at this line. */
    default InvalidFileException error(String cause) {
        return new InvalidFileException(line(), Names.shorten(cause, 1500));
    }

    private String summary() {
        if (this instanceof Scalar scalar) {
            return "'" + Names.shorten(scalar.value(), 60) + "'";
        }
        return this instanceof Sequence ? "a list" : "a map";
    }
}
