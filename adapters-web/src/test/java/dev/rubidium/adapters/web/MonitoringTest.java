package dev.rubidium.adapters.web;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.adapters.web.Shop.INVOICES;
import static dev.rubidium.adapters.web.Shop.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.rubidium.JobBuilder;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.web.Client.Answer;
import dev.rubidium.adapters.web.http.PageLimit;
import dev.rubidium.adapters.web.monitoring.Cached;
import dev.rubidium.adapters.web.monitoring.Metrics;
import dev.rubidium.domain.schedule.Schedules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MonitoringTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final Shop shop = new Shop();

    @AfterEach
    void close() {
        shop.close();
    }

    @Test
    void aProbeWithNoTokenLearnsOnlyTheStatus() {
        shop.nightly(JobBuilder.newJob("an \"unknown\" type").withIdentity(INVOICES));

        Answer probe = Client.anonymous(shop.dashboard).get("health");

        assertThat(probe.status()).isEqualTo(200);
        assertThat(probe.body()).isEqualTo("{\"status\":\"DEGRADED\"}\n");
        assertThat(Client.of(shop.dashboard).get("health").body())
                .contains("\"liveNodes\":1", "an \\\"unknown\\\" type");
    }

    @Test
    void withoutAStoreHealthIs503AndMetricsSayWhy() {
        shop.store.down = true;

        assertThat(Client.anonymous(shop.dashboard).get("health").status()).isEqualTo(503);
        Answer metrics = Client.of(shop.dashboard).get("metrics");
        assertThat(metrics.header("Content-Type")).startsWith("text/plain; version=0.0.4");
        assertThat(metrics.body())
                .contains("rubidium_store_reachable{scheduler=\"shop\"} 0.0\n")
                .doesNotContain("cluster");
    }

    @Test
    void whileTheStoreHangsAndViewersPileUpHealthAndMetricsAnswerWithinASecond() {
        Client client = Client.of(shop.dashboard);
        assertThat(client.get("metrics").body()).contains("cluster");
        shop.store.answering = new CompletableFuture<>();
        List<CompletableFuture<Answer>> viewers = IntStream.range(0, 2 * PageLimit.ADMITTED)
                .mapToObj(
                        i -> CompletableFuture.supplyAsync(() -> client.get("jobs"), task -> new Thread(task).start()))
                .toList();
        await().until(() -> viewers.stream().filter(CompletableFuture::isDone).count() == PageLimit.ADMITTED);

        await().until(
                        () -> assertTimeout(SECOND, () -> client.get("metrics")).body(),
                        text -> !text.contains("cluster"));
        Answer health = assertTimeout(SECOND, () -> client.get("health"));

        assertThat(health.status()).isEqualTo(503);
        assertThat(health.body()).contains("The store has not answered for");
        shop.store.answering.complete(null);
        assertThat(viewers.stream().map(viewer -> viewer.join().status())).containsOnly(200, 503);
        await().until(() -> client.get("health").status() == 200);
    }

    @Test
    void theSeriesAreThoseThatTheManualLists() throws IOException {
        String manual = Files.readString(Path.of("../docs/dashboard.md"));
        Stream<String> listed = Pattern.compile("`(\\w+)`(?=,| \\|)")
                .matcher(manual.replaceFirst("(?s).*`rubidium_` \\| Meaning(.*?)\n\n.*", "$1"))
                .results()
                .map(name -> "rubidium_" + name.group(1));

        assertThat(Client.of(shop.dashboard).get("metrics").body().lines().filter(line -> !line.startsWith("#")))
                .map(line -> line.substring(0, line.indexOf('{')))
                .containsExactlyInAnyOrderElementsOf(listed.toList());
    }

    @Test
    void countersCountEachRunOnceHoweverFarApartTheScrapesAre() {
        shop.scheduler.declare(
                job(INVOICES).build(),
                newTrigger()
                        .withIdentity("often")
                        .withSchedule(Schedules.cron("0 0/10 * * * ?"))
                        .build());
        Metrics metrics = new Metrics(shop.scheduler, shop.scheduler::health, Duration.ZERO);

        for (int minutes : new int[] {0, 5, 90, 10, 130}) {
            shop.driver.advance(Duration.ofMinutes(minutes));
            assertThat(metrics.scrape())
                    .contains(
                            "# TYPE rubidium_cluster_runs_total counter\nrubidium_cluster_runs_total{scheduler=\"shop\"} "
                                    + shop.runs.size() + ".0\n");
        }
        assertThat(shop.runs).hasSize(24);
        assertThat(metrics.scrape().lines())
                .allMatch(line -> line.matches("# (HELP|TYPE) \\w+ .+|\\w+\\{scheduler=\"shop\"} [\\d.E]+"));
    }

    @Test
    void viewersShareAReadingOrItsFailureUntilItIsForgotten() {
        Cached<Instant> cached = new Cached<>(Duration.ofDays(1), shop.scheduler::now);
        shop.store.reads.set(0);

        assertThat(cached.get()).isEqualTo(cached.get());
        shop.store.down = true;
        cached.forget();
        assertThatThrownBy(cached::get).isInstanceOf(StoreException.class);
        assertThatThrownBy(cached::get).isInstanceOf(StoreException.class);

        assertThat(shop.store.reads).hasValue(2);
    }
}
