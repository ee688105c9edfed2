package dev.rubidium.benchmarks.chaos;

import java.time.Duration;
import java.util.List;

/**
 * When the schedules ran, and when each fault lasted.
 *
 * @param lease the nodes' lease
 */
record Timeline(Span schedules, Duration lease, List<Episode> episodes) {
    static final List<String> HOSTS = List.of("a", "b", "c");

    /**
     * One fault, from the damage until it was mended.
     *
     * @param host which one, unless it hit the database
     */
    record Episode(Fault fault, String host, Span span) {}
}
