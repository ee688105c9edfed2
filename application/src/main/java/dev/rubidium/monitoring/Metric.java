package dev.rubidium.monitoring;

import dev.rubidium.domain.history.Activity;
import dev.rubidium.query.Health;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A number that is read from a scheduler. {@link #ALL} is the one catalogue behind the dashboard's {@code /metrics} and
 * Micrometer's gauges. Both names of a metric are part of the API.
 *
 * @param series its name in {@code /metrics}, after {@code rubidium_} and before a counter's {@code _total}
 * @param meter its name in Micrometer, after {@code rubidium.}, if it is published there
 * @param value empty while it is unknown, since a zero would claim that all is well
 */
public record Metric(
        String series, Optional<String> meter, Kind kind, String description, Function<Sample, OptionalDouble> value) {

    /** How a value behaves. */
    public enum Kind {
        /** It goes up and down. */
        GAUGE,
        /** A gauge that is a time in seconds. */
        SECONDS,
        /** It only grows. */
        COUNTER
    }

    /**
     * What the metrics are read from.
     *
     * @param workers the most runs on this node at once
     * @param totals the cluster's activity added up, if it has been read
     */
    public record Sample(
            Health health, int workers, @Nullable Activity totals) {}

    /** Every metric. The list is the same whatever is scheduled. */
    public static final List<Metric> ALL = List.of(
            ofNode(
                    "store_reachable",
                    "store.reachable",
                    Kind.GAUGE,
                    "1 if the store answers this node",
                    sample -> sample.health().storeReachable() ? 1 : 0),
            ofNode(
                    "lease_held",
                    "lease.held",
                    Kind.GAUGE,
                    "0 if this node has not checked in for a lease",
                    sample -> sample.health().leaseHeld() ? 1 : 0),
            ofNode(
                    "problems",
                    "problems",
                    Kind.GAUGE,
                    "Things that this node sees wrong",
                    sample -> sample.health().problems().size()),
            ofNode("workers", "workers.max", Kind.GAUGE, "The most runs on this node at once", Sample::workers),
            ofNode(
                    "busy_workers",
                    "workers.busy",
                    Kind.GAUGE,
                    "Runs on this node",
                    sample -> sample.health().busyWorkers()),
            ofNode(
                    "deadlock_retries",
                    "deadlock.retries",
                    Kind.COUNTER,
                    "Transactions that this node repeated after a deadlock",
                    sample -> (double) sample.health().deadlockRetries()),
            ofCluster("cluster_live_nodes", "nodes", Kind.GAUGE, "Nodes whose leases hold", Health::liveNodes),
            ofCluster("cluster_running_jobs", "running", Kind.GAUGE, "Runs on all nodes", Health::runningJobs),
            ofCluster(
                    "cluster_unknown_job_types",
                    "types.unknown",
                    Kind.GAUGE,
                    "Job types that no live node can run",
                    health -> health.unknownJobTypes().size()),
            ofCluster(
                    "cluster_overdue_seconds",
                    "overdue",
                    Kind.SECONDS,
                    "How late the longest-waiting due trigger or run is",
                    health -> health.oldestOverdue().toMillis() / 1000.0),
            total("cluster_runs", "Runs that ended", totals -> (double) totals.runs()),
            total("cluster_failures", "Runs that failed, timed out or were lost", totals -> (double) totals.failures()),
            total("cluster_missed", "Occurrences that were skipped", totals -> (double) totals.missed()),
            total(
                    "cluster_lateness_seconds",
                    "The runs' lateness, added up",
                    totals -> totals.totalLatenessMillis() / 1000.0));

    private static Metric ofNode(
            String series, String meter, Kind kind, String description, ToDoubleFunction<Sample> value) {
        return new Metric(
                series,
                Optional.of(meter),
                kind,
                description,
                sample -> OptionalDouble.of(value.applyAsDouble(sample)));
    }

    private static Metric ofCluster(
            String series, String meter, Kind kind, String description, ToDoubleFunction<Health> value) {
        return new Metric(
                series,
                Optional.of(meter),
                kind,
                description,
                sample -> sample.health().storeReachable()
                        ? OptionalDouble.of(value.applyAsDouble(sample.health()))
                        : OptionalDouble.empty());
    }

    /** Micrometer gets no totals, because it counts each node's runs itself. */
    private static Metric total(String series, String description, ToDoubleFunction<Activity> value) {
        return new Metric(series, Optional.empty(), Kind.COUNTER, description, sample -> {
            Activity totals = sample.totals();
            return totals == null ? OptionalDouble.empty() : OptionalDouble.of(value.applyAsDouble(totals));
        });
    }
}
