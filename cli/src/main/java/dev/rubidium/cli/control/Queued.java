package dev.rubidium.cli.control;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.pause.Pause;
import java.time.Instant;
import java.util.List;

/** Warns when a run that has been queued is not going to start by itself. */
final class Queued {
    private Queued() {}

    /** For a run that was asked for by hand, which no pause of its job or trigger holds. */
    static void warnIfStuck(Scheduler scheduler, JobKey job, Terminal terminal) {
        warnIfStuck(scheduler, job, scheduler.pausedGroups().covering(null, job), terminal);
    }

    static void warnIfStuck(Scheduler scheduler, JobKey job, List<Pause> pauses, Terminal terminal) {
        Instant now = scheduler.now();
        String type =
                scheduler.getJobDetail(job).map(detail -> detail.type().name()).orElse("");
        if (scheduler.nodes().stream()
                .noneMatch(node ->
                        node.isLive(now) && !node.standby() && node.jobTypes().contains(type))) {
            terminal.note("No live node can run this job, so it waits for one.");
        }
        if (!pauses.isEmpty()) {
            terminal.note("It waits to be resumed:");
            PauseAdvice.lines(pauses).forEach(terminal::note);
        }
    }
}
