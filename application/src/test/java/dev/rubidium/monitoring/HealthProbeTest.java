package dev.rubidium.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rubidium.query.Health;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HealthProbeTest {
    private static final Health WELL = new Health(true, true, 2, Duration.ZERO, Set.of(), 5, 3, 7, List.of());

    private final Semaphore answers = new Semaphore(0);
    private final AtomicInteger checks = new AtomicInteger();
    private final AtomicLong clock = new AtomicLong();
    private final HealthProbe probe = new HealthProbe(this::check, Duration.ofNanos(1), clock::get);

    private Health check() {
        checks.incrementAndGet();
        answers.acquireUninterruptibly();
        return WELL;
    }

    @AfterEach
    void letTheLastCheckEnd() {
        answers.release();
    }

    @Test
    void aStoreThatHangsIsDownAndIsAskedOnlyOnce() {
        answers.release();
        assertThat(probe.get()).isEqualTo(WELL);

        for (int i = 0; i < 3; i++) {
            clock.incrementAndGet();
            Health health = probe.get();
            assertThat(health.status()).isEqualTo(Health.Status.DOWN);
            assertThat(health.problems()).singleElement().asString().startsWith("The store has not answered for");
            assertThat(health.deadlockRetries()).isEqualTo(7);
        }
        assertThat(checks).hasValue(2);
    }

    @Test
    void aStoreThatAnswersLateEveryTimeIsDegradedRatherThanDown() {
        assertThat(probe.get().status()).isEqualTo(Health.Status.DOWN);
        answers.release();
        await().until(() -> probe.get().equals(WELL));
        clock.incrementAndGet();

        Health health = probe.get();

        assertThat(health.status()).isEqualTo(Health.Status.DEGRADED);
        assertThat(health.problems()).singleElement().asString().startsWith("The store is slow");
        assertThat(health.liveNodes()).isEqualTo(2);
    }
}
