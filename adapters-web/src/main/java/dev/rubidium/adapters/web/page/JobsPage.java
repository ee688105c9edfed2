package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.adapters.web.view.Status;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.monitoring.NextRun;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.RunningJob;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One page of jobs. */
public record JobsPage(
        Instant now,
        String text,
        boolean byPrefix,
        List<Row> jobs,
        @Nullable Link next) implements View {
    private static final int SIZE = 20;
    private static final int TRIGGERS_PER_JOB = 10;

    /**
     * What the list shows of a job. It keeps none of the data of the job's triggers and runs, which can be large.
     *
     * @param hasMore whether it has too many triggers or owed runs to tell which is next
     */
    public record Row(
            JobKey key,
            String description,
            Optional<Run> lastRun,
            Status status,
            Optional<Instant> next,
            boolean hasMore) {

        static Row of(JobSummary job, Instant now) {
            return new Row(
                    job.info().key(),
                    job.info().detail().description(),
                    job.lastRun().map(run -> run.keeping(null, null)),
                    job.status(now),
                    job.next().map(NextRun::time),
                    job.hasMore());
        }
    }

    static JobsPage read(Inspecting scheduler, Request request) {
        String text = request.parameter("q").orElse("").strip();
        Search.Found<JobInfo> found = new Search<JobInfo, JobKey>(
                        (groups, prefix, after, size) -> scheduler.jobs(new JobQuery(groups, prefix, after, size)),
                        JobInfo::key,
                        job -> job.key() + "\n" + job.detail().description())
                .find(text, Links.afterKey(request, JobKey::new).orElse(null), SIZE);
        List<RunningJob> running = scheduler.runningJobs();
        Instant now = scheduler.now();
        List<Row> jobs = found.page().items().stream()
                .map(job -> Row.of(JobSummary.read(scheduler, job, running, TRIGGERS_PER_JOB, 1), now))
                .toList();
        return new JobsPage(
                now, text, found.byPrefix(), jobs, Links.nextByKey(request.link(), found.page(), JobInfo::key));
    }

    @Override
    public String template() {
        return "jobs";
    }
}
