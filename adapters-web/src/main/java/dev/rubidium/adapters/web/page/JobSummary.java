package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.adapters.web.view.Status;
import dev.rubidium.adapters.web.view.Words;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.monitoring.NextRun;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.RunningJob;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whether a job ran, whether it will, and why not.
 *
 * @param pauses the pauses that hold it, whichever trigger fires it
 * @param triggers its first triggers
 * @param owed its first owed runs
 * @param runs its newest entries in the history
 */
public record JobSummary(
        JobInfo info,
        List<Pause> pauses,
        Page<TriggerInfo> triggers,
        Page<OwedRun> owed,
        Page<Run> runs,
        List<RunningJob> running) {
    /** Reads at most {@code planned} triggers, as many owed runs, and {@code runs} entries of the history. */
    static JobSummary read(Inspecting scheduler, JobInfo job, List<RunningJob> allRunning, int planned, int runs) {
        return new JobSummary(
                job,
                scheduler.pausesOn(job.key()),
                scheduler.triggers(TriggerQuery.all().ofJob(job.key()).limit(planned)),
                scheduler.owedRuns(OwedRunQuery.all().ofJob(job.key()).limit(planned)),
                scheduler.history(HistoryQuery.all().ofJob(job.key()).limit(runs)),
                allRunning.stream()
                        .filter(run -> run.firing().job().equals(job.key()))
                        .toList());
    }

    /** The newest entry of its history. */
    public Optional<Run> lastRun() {
        return runs.items().stream().findFirst();
    }

    /** What is due first; empty too if there are more triggers or owed runs than were read. */
    public Optional<NextRun> next() {
        return NextRun.among(triggers, owed);
    }

    /** Whether it has more triggers or owed runs than were read. */
    public boolean hasMore() {
        return triggers.hasMore() || owed.hasMore();
    }

    /** Its first owed runs, apart from those that have begun. */
    public Page<OwedRun> waiting() {
        return RunningPage.notBegun(owed);
    }

    /** The most alarming thing that can be said of it. */
    public Status status(Instant now) {
        Stream<Status> ofJob = info.defect().map(defect -> new Status(Status.Tone.BAD, "Unreadable", defect)).stream();
        Stream<Status> ofRuns = running.stream().map(Status::of);
        Stream<Status> ofTriggers = triggers.items().stream().map(trigger -> Status.of(trigger, now));
        Stream<Status> ofOwed = waiting().items().stream().map(run -> Status.of(run, now));
        return Stream.of(ofJob, ofRuns, ofPauses().stream(), ofTriggers, ofOwed)
                .flatMap(Function.identity())
                .min(Comparator.comparing(Status::tone))
                .orElse(new Status(Status.Tone.QUIET, "No trigger", "It runs only when it is asked to"));
    }

    private Optional<Status> ofPauses() {
        String why = pauses.stream().map(Pause::toString).collect(Collectors.joining("; "));
        return pauses.isEmpty()
                ? Optional.empty()
                : Optional.of(new Status(Status.Tone.WARN, "Paused", Words.sentence(why)));
    }
}
