package dev.rubidium.benchmarks.chaos;

import static java.util.stream.Collectors.groupingBy;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What came of a chaos run.
 *
 * @param firings the runs in the ledger
 * @param outcomes the history's entries, counted
 * @param resumeTimes for each calm kill that cut work off, how long that took to resume
 * @param coverage lines that say how much there was to check
 */
record ChaosReport(
        ChaosOptions options,
        List<Fault> faults,
        int firings,
        Map<Outcome, Long> outcomes,
        List<Duration> resumeTimes,
        List<String> coverage,
        Map<Check, List<String>> violations) {
    private static final int EXAMPLES = 5;

    static ChaosReport of(ChaosOptions options, List<Kill> kills, Evidence evidence) {
        Map<Check, List<String>> violations = new EnumMap<>(Check.class);
        for (Check check : Check.values()) {
            violations.put(check, check.violations(evidence));
        }
        return new ChaosReport(
                options,
                evidence.timeline().episodes().stream()
                        .map(Timeline.Episode::fault)
                        .toList(),
                evidence.ledger().size(),
                counted(evidence.history().stream().map(Run::outcome)),
                kills.stream()
                        .flatMap(kill -> kill.resumedAfter(evidence).stream())
                        .toList(),
                coverage(evidence),
                violations);
    }

    private static List<String> coverage(Evidence evidence) {
        Liveness liveness = new Liveness(evidence.timeline());
        Promises promises = evidence.promises();
        return List.of(
                row(
                        "Runs whose data was checked",
                        evidence.ledger().stream()
                                .filter(run -> !run.checksum().equals(Ledger.NONE))
                                .count()),
                row(
                        "Runs under a reused key",
                        evidence.ledger().stream()
                                .filter(run -> Kind.of(run.job()) == Kind.REUSED)
                                .count()),
                row(
                        "One-offs refused, rolled back or replaced",
                        promises.withdrawn().size()),
                row("Pairs of pauses", promises.pauses().size()),
                "The steady job had to fire for %s, and was silent for at most %s of that at a time"
                        .formatted(
                                seconds(liveness.timeChecked()), seconds(liveness.longestSilence(evidence.ledger()))));
    }

    int violationCount() {
        return violations.values().stream().mapToInt(List::size).sum();
    }

    String render() {
        List<String> lines = new ArrayList<>();
        lines.add("Chaos run of " + seconds(options.duration()) + " with a lease of " + seconds(options.lease())
                + ", seed " + options.seed());
        lines.add(row("Faults", faults.size()));
        counted(faults.stream()).forEach((fault, count) -> lines.add(row("  " + fault, count)));
        lines.add(row("Firings", firings));
        outcomes.forEach((outcome, count) -> lines.add(row("  in the history as " + outcome, count)));
        lines.add(row("Violations", violationCount()));
        violations.forEach((check, found) -> {
            lines.add(row("  " + check.breach(), found.size()));
            found.stream().limit(EXAMPLES).forEach(example -> lines.add("      " + example));
        });
        lines.addAll(coverage);
        lines.add(resumption());
        return String.join("\n", lines) + "\n";
    }

    private String resumption() {
        if (resumeTimes.isEmpty()) {
            return "No killed node's work was seen to resume";
        }
        Duration target = options.lease().plus(ChaosOptions.RESUME_MARGIN);
        return "A killed node's work resumed after %s (target %s: %s)"
                .formatted(
                        resumeTimes.stream().map(ChaosReport::seconds).collect(Collectors.joining(", ")),
                        seconds(target),
                        Collections.max(resumeTimes).compareTo(target) <= 0 ? "met" : "MISSED");
    }

    private static <T extends Comparable<T>> Map<T, Long> counted(Stream<T> items) {
        return items.collect(groupingBy(item -> item, TreeMap::new, Collectors.counting()));
    }

    private static String row(String label, long count) {
        return String.format(Locale.ROOT, "%-42s %,9d", label, count);
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }
}
