package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One job.
 *
 * @param lastSuccess the newest run that succeeded, however long ago
 * @param pausedGroups the remembered pauses that cover it
 * @param anyNodeWorks whether a live node has been started
 */
public record JobPage(
        Instant now, JobSummary job, Optional<Run> lastSuccess, PausedGroups pausedGroups, boolean anyNodeWorks)
        implements View {
    static View read(Inspecting scheduler, JobKey key) {
        HistoryQuery history = HistoryQuery.all().ofJob(key);
        // The listing, unlike the look-up, also gives a job whose row cannot be read.
        JobQuery exact = new JobQuery(GroupMatcher.groupEquals(key.group()), key.name(), null, 1);
        Optional<JobInfo> info = scheduler.jobs(exact).items().stream()
                .filter(job -> job.key().equals(key))
                .findFirst();
        if (info.isEmpty()) {
            return new GoneJobPage(scheduler.now(), key, scheduler.history(history.limit(20)));
        }
        JobSummary job = JobSummary.read(scheduler, info.get(), scheduler.runningJobs(), 20, 20);
        Optional<Run> lastSuccess = scheduler
                .history(history.withOutcome(Outcome.SUCCEEDED).limit(1))
                .items()
                .stream()
                .findFirst();
        Instant now = scheduler.now();
        boolean anyNodeWorks = scheduler.nodes().stream().anyMatch(node -> node.isLive(now) && !node.standby());
        return new JobPage(now, job, lastSuccess, covering(scheduler.pausedGroups(), job), anyNodeWorks);
    }

    private static PausedGroups covering(PausedGroups paused, JobSummary job) {
        String group = job.info().key().group();
        Set<String> triggerGroups = job.triggers().items().stream()
                .map(trigger -> trigger.key().group())
                .filter(paused.triggerGroups()::contains)
                .collect(Collectors.toSet());
        Set<String> jobGroups = paused.jobGroups().contains(group) ? Set.of(group) : Set.of();
        return new PausedGroups(paused.all(), triggerGroups, jobGroups);
    }

    @Override
    public String template() {
        return "job";
    }
}
