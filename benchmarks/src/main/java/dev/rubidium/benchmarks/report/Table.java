package dev.rubidium.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table that lines up in a terminal and is also Markdown. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        add(headings);
    }

    public void add(String... cells) {
        rows.add(List.of(cells));
    }

    /** The table and a blank line, or nothing if it has only headings. */
    public String render() {
        if (rows.size() == 1) {
            return "";
        }
        List<Integer> widths = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toList();
        List<List<String>> lines = new ArrayList<>(rows);
        lines.add(1, widths.stream().map("-"::repeat).toList());
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            for (int column = 0; column < widths.size(); column++) {
                text.append("| ")
                        .append(line.get(column))
                        .append(" ".repeat(widths.get(column) - line.get(column).length() + 1));
            }
            text.append("|\n");
        }
        return text.append('\n').toString();
    }
}
