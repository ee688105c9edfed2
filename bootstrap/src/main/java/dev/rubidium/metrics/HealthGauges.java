package dev.rubidium.metrics;

import dev.rubidium.Scheduler;
import dev.rubidium.monitoring.HealthProbe;
import dev.rubidium.monitoring.Metric;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/** The catalogue's metrics as meters. They share one health check, so that a scrape asks the store once. */
final class HealthGauges {
    private static final Duration FRESH_FOR = Duration.ofSeconds(5);

    private final HealthProbe health;
    private final int workers;
    private final MeterRegistry registry;
    private final Tags tags;

    HealthGauges(Scheduler scheduler, MeterRegistry registry, Tags tags) {
        this.health =
                new HealthProbe(scheduler::health, FRESH_FOR, registry.config().clock()::monotonicTime);
        this.workers = scheduler.settings().workers();
        this.registry = registry;
        this.tags = tags;
    }

    List<Meter> register() {
        return Metric.ALL.stream()
                .flatMap(metric -> metric.meter().stream().map(name -> register("rubidium." + name, metric)))
                .toList();
    }

    private Meter register(String name, Metric metric) {
        ToDoubleFunction<HealthGauges> value =
                gauges -> metric.value().apply(gauges.sample()).orElse(Double.NaN);
        return switch (metric.kind()) {
            // Micrometer holds this object only weakly unless a gauge asks otherwise.
            case GAUGE ->
                Gauge.builder(name, this, value)
                        .strongReference(true)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
            case SECONDS ->
                TimeGauge.builder(name, this, TimeUnit.SECONDS, value)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
            case COUNTER ->
                FunctionCounter.builder(name, this, value)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
        };
    }

    private Metric.Sample sample() {
        return new Metric.Sample(health.get(), workers, null);
    }
}
