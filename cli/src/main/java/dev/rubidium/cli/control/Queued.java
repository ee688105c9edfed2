package dev.rubidium.cli.control;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;

/** Warns when a run that has been queued is not going to start by itself. */
final class Queued {
    private Queued() {}

    static void warnIfStuck(Scheduler scheduler, JobKey job, TriggerKey trigger, Terminal terminal) {
        Instant now = scheduler.now();
        String type =
                scheduler.getJobDetail(job).map(detail -> detail.type().name()).orElse("");
        if (scheduler.nodes().stream()
                .noneMatch(node ->
                        node.isLive(now) && !node.standby() && node.jobTypes().contains(type))) {
            terminal.note("No live node can run this job, so it waits for one.");
        }
        scheduler
                .pausedGroups()
                .covering(trigger, job)
                .forEach(pause -> terminal.note("It waits to be resumed: " + pause + "."));
    }
}
