package dev.rubidium.cluster;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.trigger.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
    private static final int HEAP_MEGABYTES = 64;
    private static final int TRIGGERS = 400;
    private static final String TEXT = "x".repeat(200_000);

    @AutoClose
    private final TestCluster cluster = new TestCluster();

    @Test
    void aNodeWorksOffMoreDueDataThanItsHeapHolds(@TempDir Path folder) throws IOException, InterruptedException {
        cluster.client.setLimit("two", 2);
        cluster.client.scheduleJob(job("heavy").build(), trigger(0));
        IntStream.range(1, TRIGGERS).forEach(number -> cluster.client.scheduleJob(trigger(number)));

        Path log = folder.resolve("log");
        Process node = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP_MEGABYTES + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeapNode.class.getName(),
                        cluster.database.url())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean ended = node.waitFor(2 * Waits.LIMIT.toSeconds(), TimeUnit.SECONDS);
            assertThat(ended && node.exitValue() == 0)
                    .withFailMessage(Files.readString(log))
                    .isTrue();
        } finally {
            node.destroyForcibly();
        }

        assertThat(cluster.count(Outcome.FAILED)).isEqualTo(TRIGGERS / 10);
        assertThat(cluster.count(Outcome.SUCCEEDED)).isEqualTo(TRIGGERS - TRIGGERS / 10);
    }

    /** A tenth of them wait behind a limit, and the others are taken as fast as the node can. */
    private static Trigger trigger(int number) {
        TriggerBuilder trigger = newTrigger()
                .forJob(jobKey("heavy"))
                .usingJobData("number", number)
                .usingJobData("text", TEXT);
        return (number % 10 == 5 ? trigger.limitedBy("two") : trigger).build();
    }
}
