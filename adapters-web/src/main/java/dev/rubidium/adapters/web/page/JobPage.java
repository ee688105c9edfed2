package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One job.
 *
 * @param lastSuccess the newest run that succeeded, however long ago
 * @param anyNodeWorks whether a live node has been started
 */
public record JobPage(Instant now, JobSummary job, Optional<Run> lastSuccess, boolean anyNodeWorks) implements View {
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
        return new JobPage(now, job, lastSuccess, anyNodeWorks);
    }

    /** The pauses that hold the job or one of its first triggers, apart from the job's own. */
    public List<Pause> otherPauses() {
        return Stream.concat(
                        job.pauses().stream(),
                        job.triggers().items().stream().flatMap(trigger -> trigger.pauses().stream()))
                .filter(pause -> !(pause instanceof Pause.OfJob))
                .distinct()
                .toList();
    }

    /** Whether lifting this pause frees any work. If it does not, there are no missed times to skip yet. */
    public boolean isLastHold(Pause pause) {
        return job.triggers().hasMore()
                || job.triggers().items().stream()
                        .anyMatch(trigger -> trigger.pauses().equals(List.of(pause)));
    }

    @Override
    public String template() {
        return "job";
    }
}
