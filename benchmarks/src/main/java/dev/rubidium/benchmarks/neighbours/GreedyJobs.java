package dev.rubidium.benchmarks.neighbours;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.query.HistoryQuery;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/** Jobs that ask for more workers than a node has, or for more room than the server gives. */
final class GreedyJobs {
    /** The server's {@code max_allowed_packet} for {@link #oversizedData}. No data is too large for its default. */
    static final int PACKET_BYTES = 512 * 1024;

    private static final Instant HISTORY_BEGINS = Instant.parse("2000-01-01T00:00:00Z");

    private GreedyJobs() {}

    static void backfill(Stage stage) throws Exception {
        Scheduler node = stage.newNode();
        node.scheduleJob(
                newJob(Stage.JOB_TYPE).withIdentity(Crowd.JOB).build(),
                newTrigger()
                        .withIdentity(Crowd.ORIGINAL)
                        .startAt(HISTORY_BEGINS)
                        .withSchedule(Schedules.cron("0 0 * * * ?").inZone(ZoneOffset.UTC))
                        .build());
        stage.start(node);
        stage.calls.own("backfill", () -> {
            int queued = 0;
            for (int hour = 0; hour < stage.size(); hour += Scheduler.MAX_BACKFILL) {
                int last = Math.min(stage.size(), hour + Scheduler.MAX_BACKFILL) - 1;
                queued += node.backfill(Crowd.ORIGINAL, after(hour), after(last));
            }
            stage.require(queued == stage.size(), "the backfill queued " + queued + " occurrences");
        });
    }

    private static Instant after(int hours) {
        return HISTORY_BEGINS.plus(Duration.ofHours(hours));
    }

    static void oversizedData(Stage stage) throws Exception {
        stage.endRunsWith(context -> context.jobData().put("text", "x".repeat(PACKET_BYTES + 1)));
        Scheduler node = stage.start(stage.newNode());
        for (int n = 0; n < stage.size(); n++) {
            node.scheduleJob(
                    newJob(Stage.JOB_TYPE).persistData(true).build(),
                    newTrigger()
                            .withSchedule(Schedules.every(Duration.ofSeconds(1)))
                            .build());
        }
        stage.awaitEnd();
        List<Run> failures = node.history(HistoryQuery.all().failures()).items();
        stage.require(
                failures.stream().anyMatch(run -> String.valueOf(run.detail()).contains("max_allowed_packet")),
                "no run failed with the cause");
    }
}
