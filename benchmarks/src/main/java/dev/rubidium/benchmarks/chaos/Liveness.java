package dev.rubidium.benchmarks.chaos;

import dev.rubidium.benchmarks.chaos.Timeline.Episode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Checks that the steady job keeps firing whenever a node and the database are up. */
final class Liveness {
    private static final Duration INTERVAL = Duration.ofMillis(Kind.STEADY.intervalMillis);

    /** A neighbour may make it late by a second and the length of one run. */
    private static final Duration LATENESS = Duration.ofSeconds(1).plusMillis(Kind.longestWorkMillis());

    /** A node that has lost the database tries again this often. */
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** The server frees a silent node's locks after a lease, but no sooner than this. */
    private static final Duration SHORTEST_LOCK_HOLD = Duration.ofSeconds(2);

    private final Timeline timeline;
    private final List<Span> excuses = new ArrayList<>();

    Liveness(Timeline timeline) {
        this.timeline = timeline;
        Duration lockHold = timeline.lease().compareTo(SHORTEST_LOCK_HOLD) > 0 ? timeline.lease() : SHORTEST_LOCK_HOLD;
        for (Episode episode : timeline.episodes()) {
            Span span = episode.span();
            if (episode.fault().hitsDatabase()) {
                excuses.add(span.longerBy(RETRY));
            } else if (episode.fault().leavesLocks()) {
                excuses.add(span.within(new Span(span.from(), span.from().plus(lockHold))));
            }
        }
        excuses.addAll(withoutAnyNode());
        excuses.sort(Comparator.comparing(Span::from));
    }

    /** Each silence of the steady job that the faults do not explain. */
    Stream<String> stalls(List<Ledger.Entry> ledger) {
        return silences(ledger).stream()
                .filter(silence -> unexcused(silence).compareTo(allowed(silence)) > 0)
                .map(silence -> "the steady job did not fire from %s to %s, though it could have for %d ms"
                        .formatted(
                                silence.from(),
                                silence.until(),
                                unexcused(silence).toMillis()));
    }

    /** The most time, of any one silence, in which the job could have fired. */
    Duration longestSilence(List<Ledger.Entry> ledger) {
        return silences(ledger).stream()
                .map(this::unexcused)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** For how much of the run no fault excused the job. */
    Duration timeChecked() {
        return unexcused(timeline.schedules());
    }

    private List<Span> silences(List<Ledger.Entry> ledger) {
        Span schedules = timeline.schedules();
        List<Span> silences = new ArrayList<>();
        Instant last = schedules.from();
        for (Instant began : ledger.stream()
                .filter(run -> Kind.of(run.job()) == Kind.STEADY && schedules.contains(run.began()))
                .map(Ledger.Entry::began)
                .sorted()
                .toList()) {
            silences.add(new Span(last, began));
            last = began;
        }
        silences.add(new Span(last, schedules.until()));
        return silences;
    }

    /** A node that is hit may take one occurrence with it, which is then lost or waits for the node's recovery. */
    private Duration allowed(Span silence) {
        long taken = timeline.episodes().stream()
                .filter(episode -> !episode.fault().hitsDatabase()
                        && silence.contains(episode.span().from()))
                .count();
        return INTERVAL.multipliedBy(1 + taken).plus(LATENESS);
    }

    private Duration unexcused(Span span) {
        Duration left = span.length();
        Instant countedUntil = span.from();
        for (Span excuse : excuses) {
            Span part = excuse.within(new Span(countedUntil, span.until()));
            if (!part.isEmpty()) {
                left = left.minus(part.length());
                countedUntil = part.until();
            }
        }
        return left;
    }

    private List<Span> withoutAnyNode() {
        List<Span> allDown = List.of(new Span(Instant.MIN, Instant.MAX));
        for (String host : Timeline.HOSTS) {
            allDown = allDown.stream()
                    .flatMap(others -> downtimeOf(host).map(others::within))
                    .filter(span -> !span.isEmpty())
                    .toList();
        }
        return allDown;
    }

    private Stream<Span> downtimeOf(String host) {
        return timeline.episodes().stream()
                .filter(episode ->
                        !episode.fault().hitsDatabase() && episode.host().equals(host))
                .map(episode -> episode.span().longerBy(RETRY));
    }
}
