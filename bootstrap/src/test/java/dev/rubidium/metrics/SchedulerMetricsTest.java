package dev.rubidium.metrics;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import com.google.inject.Guice;
import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.query.Health;
import dev.rubidium.testkit.TestKit;
import dev.rubidium.testkit.TestStoreModule;
import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.inject.Inject;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SchedulerMetricsTest {
    private final TestKit kit = TestKit.at("2030-01-01T00:00:00Z");
    private final MockClock registryClock = new MockClock();
    private final MeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, registryClock);
    private final Scheduler scheduler = Guice.createInjector(
                    binder -> binder.bind(MeterRegistry.class).toInstance(registry),
                    new MetricsModule(),
                    new TestStoreModule(kit))
            .getInstance(Scheduler.class);

    static final class Slow implements Job {
        private final TestKit kit;

        @Inject
        Slow(TestKit kit) {
            this.kit = kit;
        }

        @Override
        public void execute(JobExecutionContext context) {
            kit.skip(Duration.ofSeconds(2));
            if (context.jobKey().name().equals("bad")) {
                throw new IllegalStateException("broken");
            }
        }
    }

    @AfterEach
    void close() {
        scheduler.close();
    }

    private void schedule(String name, String group) {
        scheduler.scheduleJob(
                newJob(Slow.class).withIdentity(name, group).build(),
                newTrigger().build());
    }

    private double count(String group, String outcome) {
        return registry.get("rubidium.runs")
                .tags("scheduler", "default", "group", group, "outcome", outcome)
                .counter()
                .count();
    }

    @Test
    void runsAreCountedAndTimedByGroupAndOutcome() {
        schedule("good", "billing");
        schedule("bad", "billing");
        scheduler.start();
        kit.runDue();

        assertThat(count("billing", "succeeded")).isEqualTo(1);
        assertThat(count("billing", "failed")).isEqualTo(1);
        assertThat(count("billing", "lost")).isZero();
        assertThat(registry.get("rubidium.run.duration").timer().totalTime(TimeUnit.SECONDS))
                .isEqualTo(4);
        assertThat(registry.get("rubidium.run.lateness").timer().totalTime(TimeUnit.SECONDS))
                .isEqualTo(2);
    }

    @Test
    void groupsBeyondTheBoundShareOneTag() {
        IntStream.range(0, SchedulerMetrics.MAX_GROUPS + 7).forEach(tenant -> schedule("job", "tenant-" + tenant));
        scheduler.start();
        kit.runDue();

        assertThat(registry.get("rubidium.run.duration").timers()).hasSize(SchedulerMetrics.MAX_GROUPS + 1);
        assertThat(count(SchedulerMetrics.OTHER_GROUPS, "succeeded")).isEqualTo(7);
    }

    @Test
    void whileTheStoreHangsAllGaugesTogetherAnswerWithinASecond() {
        CompletableFuture<Health> never = new CompletableFuture<>();
        Scheduler hanging = (Scheduler) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Scheduler.class},
                (proxy, method, arguments) ->
                        method.getName().equals("health") ? never.join() : method.invoke(scheduler, arguments));
        MeterRegistry meters = new SimpleMeterRegistry();
        new SchedulerMetrics(meters).prepare(hanging);

        assertTimeout(
                Duration.ofSeconds(1),
                () -> meters.forEachMeter(meter -> meter.measure().forEach(Measurement::getValue)));

        assertThat(meters.get("rubidium.store.reachable").gauge().value()).isZero();
        assertThat(meters.get("rubidium.nodes").gauge().value()).isNaN();
        never.cancel(false);
    }

    @Test
    void theMetersAreThoseThatTheManualLists() throws IOException {
        schedule("job", "billing");
        scheduler.start();
        kit.runDue();
        String table = Files.readString(Path.of("../docs/configuration.md"))
                .replaceFirst("(?s).*After `rubidium.`(.*?)\n\n.*", "$1");
        List<String> listed = Pattern.compile("(?m)(?:^\\| |`, )`([\\w.]+)(?=`)")
                .matcher(table)
                .results()
                .map(name -> "rubidium." + name.group(1))
                .toList();

        assertThat(registry.getMeters())
                .extracting(meter -> meter.getId().getName())
                .hasSameElementsAs(listed);
    }

    @Test
    void gaugesShareABrieflyKeptHealthCheckAndGoAtShutdown() {
        schedule("job", "billing");
        Supplier<Double> overdue =
                () -> registry.get("rubidium.overdue").timeGauge().value(TimeUnit.SECONDS);
        assertThat(registry.get("rubidium.store.reachable").gauge().value()).isEqualTo(1);

        kit.skip(Duration.ofSeconds(30));
        assertThat(overdue.get()).isZero();
        registryClock.add(Duration.ofSeconds(5));
        assertThat(overdue.get()).isEqualTo(30);

        scheduler.close();
        assertThat(registry.find("rubidium.overdue").meters()).isEmpty();
    }
}
