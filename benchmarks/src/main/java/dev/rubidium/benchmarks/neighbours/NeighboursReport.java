package dev.rubidium.benchmarks.neighbours;

import static java.util.stream.Collectors.joining;

import dev.rubidium.benchmarks.report.Table;
import java.util.List;
import java.util.Locale;

/** The figures of each watch, and below them each miss. */
record NeighboursReport(List<Observation> observations) {

    List<String> misses() {
        return observations.stream()
                .flatMap(seen -> seen.misses().stream()
                        .map(miss -> "MISSED: " + seen.neighbour() + " at " + number(seen.size()) + ": " + miss))
                .toList();
    }

    String render() {
        Table table = new Table(
                "Neighbour",
                "Size",
                "Watched",
                "Missed",
                "Worst lateness",
                "Bound",
                "Its runs",
                "Longest calls",
                "Health",
                "Result");
        for (Observation seen : observations) {
            table.add(
                    seen.neighbour().toString(),
                    number(seen.size()) + " " + seen.neighbour().unit,
                    Math.round(seen.watched() / 1000.0) + " s",
                    seen.missed() + " of " + seen.occurrences(),
                    number(seen.worstLateness()) + " ms",
                    number(seen.bound()) + " ms",
                    number(seen.runs()),
                    calls(seen),
                    seen.health(),
                    seen.misses().isEmpty() ? "met" : "MISSED");
        }
        return table.render() + misses().stream().map(miss -> miss + "\n").collect(joining());
    }

    static String oneLine(Observation seen) {
        return "  %s: missed %d, at worst %s ms late. %s %s"
                .formatted(
                        seen.neighbour(),
                        seen.missed(),
                        number(seen.worstLateness()),
                        calls(seen),
                        seen.misses().isEmpty() ? "" : "MISSED")
                .stripTrailing();
    }

    private static String calls(Observation seen) {
        return seen.calls().stream()
                .map(call -> call.name() + (call.ended() ? " " : " cut off after ") + number(call.took()) + " ms")
                .collect(joining("; "));
    }

    private static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
