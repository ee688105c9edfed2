package dev.rubidium;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one node. Start from {@link #defaults()}.
 *
 * @param name schedulers with different names share a database without seeing each other
 * @param nodeName what the history and the dashboard call this node
 * @param workers the most jobs that run here at once
 * @param lease how long this node may be silent before others recover it
 * @param pollInterval the longest that this node takes to see another's change
 * @param misfireThreshold how late a trigger may be before it has misfired
 * @param zone the zone of schedules that name none
 * @param historyAge how long the history is kept
 * @param historySize the most entries kept of each outcome, 0 for no history, or null for the store's default: 1,000,000
 *     in a database and 10,000 in memory
 */
public record SchedulerSettings(
        String name,
        String nodeName,
        int workers,
        Duration lease,
        Duration pollInterval,
        Duration misfireThreshold,
        ZoneId zone,
        Duration historyAge,
        @Nullable Integer historySize) {

    /** The most workers of one node. */
    public static final int MAX_WORKERS = 100_000;

    /** Checks every part. */
    public SchedulerSettings {
        Names.require("scheduler name", name);
        Names.require("node name", nodeName);
        Objects.requireNonNull(zone, "zone");
        lease = Times.positive("lease", lease);
        pollInterval = Times.positive("poll interval", pollInterval);
        misfireThreshold = Times.positive("misfire threshold", misfireThreshold);
        historyAge = Times.positive("history age", historyAge);
        if (workers < 1 || workers > MAX_WORKERS) {
            throw new IllegalArgumentException("The workers must be from 1 to " + MAX_WORKERS + ", not " + workers);
        }
        if (lease.compareTo(Duration.ofSeconds(1)) < 0) {
            throw new IllegalArgumentException("The lease must be at least 1 s, not " + lease.toMillis() + " ms");
        }
        if (historySize != null && historySize < 0) {
            throw new IllegalArgumentException("The history size must not be negative: " + historySize);
        }
    }

    /** "default", 20 workers, a 15 s lease, a 500 ms poll, a 60 s threshold, the system's zone, 30 days of history. */
    public static SchedulerSettings defaults() {
        String host = System.getenv().getOrDefault("HOSTNAME", "node");
        return new SchedulerSettings(
                "default",
                host + "-" + ProcessHandle.current().pid(),
                20,
                Duration.ofSeconds(15),
                Duration.ofMillis(500),
                Duration.ofSeconds(60),
                ZoneId.systemDefault(),
                Duration.ofDays(30),
                null);
    }

    /** With another scheduler name. */
    public SchedulerSettings withName(String name) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another node name. */
    public SchedulerSettings withNodeName(String nodeName) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another number of workers. */
    public SchedulerSettings withWorkers(int workers) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another lease. */
    public SchedulerSettings withLease(Duration lease) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another poll interval. */
    public SchedulerSettings withPollInterval(Duration pollInterval) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another misfire threshold. */
    public SchedulerSettings withMisfireThreshold(Duration misfireThreshold) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another default zone. */
    public SchedulerSettings withZone(ZoneId zone) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another history age. */
    public SchedulerSettings withHistoryAge(Duration historyAge) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }

    /** With another history size. */
    public SchedulerSettings withHistorySize(int historySize) {
        return new SchedulerSettings(
                name, nodeName, workers, lease, pollInterval, misfireThreshold, zone, historyAge, historySize);
    }
}
