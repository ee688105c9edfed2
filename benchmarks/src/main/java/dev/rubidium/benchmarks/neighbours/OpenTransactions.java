package dev.rubidium.benchmarks.neighbours;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.JobBuilder;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;

/** A caller adds a trigger to a non-durable job, and keeps its transaction open for the whole watch. */
final class OpenTransactions {
    private static final JobKey CHARGE = Crowd.JOB;
    private static final String LIMIT = "shared";
    private static final Duration BETWEEN_OTHER_CALLS = Duration.ofMillis(500);

    private OpenTransactions() {}

    static void failuresUnderLimit(Stage stage) throws Exception {
        Scheduler node = stage.newNode();
        node.setLimit(LIMIT, 2);
        node.scheduleJob(retried().limitedBy(LIMIT).build(), tomorrow());
        whileOpen(stage, node, () -> failRuns(stage, stage.start(node, LIMIT)));
    }

    static void dueOneOffs(Stage stage) throws Exception {
        Scheduler node = stage.newNode();
        whileOpen(stage, node, () -> stage.start(node));
    }

    static void retries(Stage stage) throws Exception {
        Scheduler node = stage.newNode();
        node.scheduleJob(retried().build(), tomorrow());
        whileOpen(stage, node, () -> failRuns(stage, stage.start(node)));
    }

    static void groupPauses(Stage stage) throws Exception {
        Scheduler node = stage.newNode();
        node.scheduleJob(retried().build(), tomorrow());
        whileOpen(stage, node, () -> {
            stage.start(node);
            for (int n = 0; n < stage.size(); n++) {
                GroupMatcher group = GroupMatcher.groupEquals(n == 0 ? Crowd.NAME : "group-" + n);
                stage.inBackground(() -> stage.calls.own("pauseTriggers", () -> node.pauseTriggers(group)));
            }
        });
    }

    private static void whileOpen(Stage stage, Scheduler node, Calls.Action opening) throws Exception {
        try (Connection connection = DriverManager.getConnection(stage.url())) {
            connection.setAutoCommit(false);
            node.within(connection).scheduleJob(tomorrow());
            opening.run();
            stage.repeat(
                    BETWEEN_OTHER_CALLS,
                    () -> stage.calls.bystander("another caller's scheduleJob", () -> node.scheduleJob(tomorrow())));
            connection.commit();
        }
    }

    private static void failRuns(Stage stage, Scheduler node) {
        stage.endRunsWith(context -> {
            throw new IOException("The card was declined");
        });
        node.scheduleJobs(
                Stream.generate(() -> newTrigger().forJob(CHARGE).build())
                        .limit(stage.size())
                        .toList(),
                false);
    }

    private static JobBuilder retried() {
        return newJob(Stage.JOB_TYPE).withIdentity(CHARGE).withRetries(RetryPolicy.fixed(5, Duration.ofSeconds(2)));
    }

    private static Trigger tomorrow() {
        return newTrigger()
                .withIdentity(UUID.randomUUID().toString(), Crowd.NAME)
                .forJob(CHARGE)
                .startAt(Instant.now().plus(Duration.ofDays(1)))
                .build();
    }
}
