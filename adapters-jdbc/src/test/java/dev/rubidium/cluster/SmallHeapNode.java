package dev.rubidium.cluster;

import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.eventually;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.duty.TimeSource;

/** A program whose node works off the job "heavy", given the URL of its database, and then stops. */
final class SmallHeapNode {
    private SmallHeapNode() {}

    public static void main(String[] arguments) {
        TestNode node =
                new TestNode(settings("small"), JdbcStore.url(arguments[0]), null, TimeSource.SYSTEM, context -> {
                    if (context.mergedData().getLong("number") % 10 == 0) {
                        throw new IllegalStateException("every tenth run fails");
                    }
                });
        try (Scheduler scheduler = node.scheduler) {
            scheduler.pauseAll();
            scheduler.start();
            scheduler.resumeAll();
            eventually(() -> assertThat(scheduler.checkExists(jobKey("heavy"))).isFalse());
            assertThat(node.errors).isEmpty();
        }
    }
}
