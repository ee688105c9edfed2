package dev.rubidium.adapters.web.monitoring;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.monitoring.BackgroundReading;
import dev.rubidium.monitoring.Metric;
import dev.rubidium.query.Health;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.Supplier;

/** The answer of {@code /metrics}: the catalogue of {@link Metric}s in Prometheus's text format. Thread-safe. */
public final class Metrics {
    /** The type of {@link #scrape()}'s text. */
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final PrometheusTextFormatWriter writer = ExpositionFormats.init().getPrometheusTextFormatWriter();
    private final Supplier<Health> health;
    private final BackgroundReading<Activity> totals;
    private final int workers;
    private final Labels labels;

    /** Reads nothing yet. Scrapes share the cluster's totals for {@code freshFor}. */
    public Metrics(Scheduler scheduler, Supplier<Health> health, Duration freshFor) {
        this.health = health;
        this.totals = new BackgroundReading<>(new ClusterTotals(scheduler)::read, freshFor, System::nanoTime);
        this.workers = scheduler.settings().workers();
        this.labels = Labels.of("scheduler", scheduler.settings().name());
    }

    /** This node's series, and the cluster's while the store answers. */
    public String scrape() {
        Metric.Sample sample = sample();
        MetricSnapshots.Builder snapshots = MetricSnapshots.builder();
        for (Metric metric : Metric.ALL) {
            metric.value().apply(sample).ifPresent(value -> snapshots.metricSnapshot(snapshot(metric, value)));
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            writer.write(text, snapshots.build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(StandardCharsets.UTF_8);
    }

    private Metric.Sample sample() {
        // The two reads run side by side, so a scrape waits only as long as for one.
        totals.refresh();
        Health now = health.get();
        return new Metric.Sample(
                now, workers, now.storeReachable() ? totals.get().last().orElse(null) : null);
    }

    private MetricSnapshot snapshot(Metric metric, double value) {
        String name = "rubidium_" + metric.series();
        if (metric.kind() == Metric.Kind.COUNTER) {
            return CounterSnapshot.builder()
                    .name(name)
                    .help(metric.description())
                    .dataPoint(CounterDataPointSnapshot.builder()
                            .labels(labels)
                            .value(value)
                            .build())
                    .build();
        }
        return GaugeSnapshot.builder()
                .name(name)
                .help(metric.description())
                .dataPoint(GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build())
                .build();
    }
}
