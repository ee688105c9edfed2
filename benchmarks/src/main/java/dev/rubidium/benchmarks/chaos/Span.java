package dev.rubidium.benchmarks.chaos;

import java.time.Duration;
import java.time.Instant;

/** A stretch of time. It is empty if it ends before it begins. */
record Span(Instant from, Instant until) {
    boolean isEmpty() {
        return !from.isBefore(until);
    }

    Duration length() {
        return isEmpty() ? Duration.ZERO : Duration.between(from, until);
    }

    boolean contains(Instant time) {
        return time.isAfter(from) && time.isBefore(until);
    }

    Span within(Span other) {
        return new Span(
                from.isAfter(other.from) ? from : other.from, until.isBefore(other.until) ? until : other.until);
    }

    Span longerBy(Duration more) {
        return new Span(from, until.plus(more));
    }
}
