package dev.rubidium.cluster;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.awaitility.Awaitility;

/** Waits that end as soon as they can, with a limit that only a failure reaches. */
final class Waits {
    static final Duration LIMIT = Duration.ofSeconds(40);

    private Waits() {}

    static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(LIMIT)
                .untilAsserted(assertion);
    }

    static <T> T resultOf(CompletableFuture<T> future) {
        return future.orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS).join();
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }
}
