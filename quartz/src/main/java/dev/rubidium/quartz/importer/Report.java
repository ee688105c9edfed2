package dev.rubidium.quartz.importer;

import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What a user must know about an import, each fact with its subject and its reason. */
public final class Report {
    /** The kinds of fact, in the order in which they are shown. */
    public enum Kind {
        LEFT_OUT("Not carried"),
        HELD("Carried, but paused until you resume it"),
        TIMES("Times that will differ from Quartz's"),
        MISFIRE("Times that differ only after a misfire"),
        NOTE("Notes");

        private final String heading;

        Kind(String heading) {
            this.heading = heading;
        }
    }

    /** One fact about a job, trigger, calendar or setting. */
    public record Finding(Kind kind, String subject, String reason) {}

    private final Set<Finding> findings = new LinkedHashSet<>();

    Report() {}

    void add(Kind kind, String subject, String reason) {
        findings.add(new Finding(kind, subject, reason));
    }

    /** The result of a conversion, or nothing, with the reason noted, if it is refused. */
    <T> Optional<T> attempt(String subject, Supplier<T> conversion) {
        try {
            return Optional.of(conversion.get());
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            add(Kind.LEFT_OUT, subject, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** The facts of one kind, in the order in which they were found. */
    public List<Finding> findings(Kind kind) {
        return findings.stream().filter(finding -> finding.kind() == kind).toList();
    }

    /** Every fact under its heading, for people. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            List<Finding> found = findings(kind);
            if (!found.isEmpty()) {
                lines.addAll(List.of("", kind.heading + ":"));
                found.forEach(finding -> lines.add("  " + finding.subject() + ": " + finding.reason()));
            }
        }
        return lines;
    }
}
