package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.RunningJob;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What runs now, oldest first, and one page of the owed runs that have not begun.
 *
 * @param job the job that both are narrowed to
 */
public record RunningPage(
        Instant now,
        @Nullable JobKey job,
        List<RunningJob> runs,
        Page<OwedRun> waiting,
        @Nullable Link next) implements View {

    /** The most runs in each of the two tables. */
    public static final int SIZE = 200;

    static RunningPage read(Inspecting scheduler, Request request) {
        JobKey job = Links.jobFilter(request).orElse(null);
        List<RunningJob> runs = scheduler.runningJobs().stream()
                .filter(run -> job == null || run.firing().job().equals(job))
                .toList();
        Page<OwedRun> owed = scheduler.owedRuns(
                new OwedRunQuery(job, null, Links.afterId(request).orElse(null), SIZE));
        return new RunningPage(
                scheduler.now(), job, runs, notBegun(owed), Links.nextById(request.link(), owed, OwedRun::id));
    }

    /** Without the runs that the table of running jobs shows. */
    static Page<OwedRun> notBegun(Page<OwedRun> owed) {
        return new Page<>(
                owed.items().stream()
                        .filter(run -> run.state() != OwedRun.State.RUNNING)
                        .toList(),
                owed.hasMore());
    }

    @Override
    public String template() {
        return "running";
    }
}
