package dev.rubidium.cli.terminal;

import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.domain.internal.value.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Columns for people, aligned to their widest cell.
 *
 * @param <T> what each row shows
 */
public final class Table<T> {
    private static final String NOTHING = "-";
    private static final int LONGEST_TEXT = 120;

    private final Map<String, Function<T, ?>> columns = new LinkedHashMap<>();

    /** Adds a column. A cell may be a time, a duration, an optional, or anything with a text. */
    public Table<T> column(String heading, Function<T, ?> cell) {
        columns.put(heading, cell);
        return this;
    }

    /** Prints the headings and a row for each item. */
    public void print(Terminal terminal, List<T> items) {
        List<List<String>> rows = new ArrayList<>(List.of(List.copyOf(columns.keySet())));
        for (T item : items) {
            rows.add(columns.values().stream()
                    .map(cell -> Terminal.inert(text(cell.apply(item))))
                    .toList());
        }
        int[] widths = IntStream.range(0, columns.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(row.get(column)).append(" ".repeat(widths[column] - width(row.get(column)) + 2));
            }
            terminal.say(line.toString().stripTrailing());
        }
    }

    /** Free text, such as an error, cut to what fits a row. */
    public static String brief(String text) {
        return Names.shorten(text, LONGEST_TEXT);
    }

    private static String text(@Nullable Object cell) {
        if (cell instanceof Optional<?> optional) {
            return text(optional.orElse(null));
        }
        if (cell instanceof Instant time) {
            return Formats.time(time);
        }
        if (cell instanceof Duration duration) {
            return DurationText.brief(duration);
        }
        return cell == null || cell.toString().isEmpty() ? NOTHING : cell.toString();
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
