package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.bootstrap.internal.Durations;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.store.Pages;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.cli.yaml.WrittenTimes;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists past runs, newest first. */
@Command(name = "history", description = "List past runs, newest first.")
public final class HistoryCommand extends ListCommand<Run> {
    @Parameters(arity = "0..1", paramLabel = "JOB", description = "Only this job's, as name or group.name.")
    @Nullable
    String job;

    @Option(
            names = "--trigger",
            paramLabel = "TRIGGER",
            description = "Only those under this key, even if the trigger is gone.")
    @Nullable
    String trigger;

    @Option(names = "--occurrence", paramLabel = "ID", description = "Only the attempts of the run with this id.")
    @Nullable
    String occurrence;

    @Option(names = "--group", paramLabel = "GROUP", description = "The job's group or, without a job, the trigger's.")
    @Nullable
    String group;

    @Option(names = "--failed", description = "Only runs that failed, timed out or were lost.")
    boolean failed;

    @Option(
            names = "--outcome",
            split = ",",
            paramLabel = "OUTCOME",
            description = "Only succeeded, failed, vetoed, timed-out, cancelled, lost or missed.")
    List<String> outcomes = new ArrayList<>();

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            description = "Only runs that ended since a time, or an age such as 24h.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "Only runs that ended before a time or an age.")
    @Nullable
    String until;

    @Option(names = "--errors", description = "Print each error in full, after the table.")
    boolean errors;

    HistoryCommand() {
        super("runs", 20);
    }

    @Override
    protected void checkOptions() {
        if (group != null && job == null && trigger == null) {
            throw usage("--group goes with the name of a job or trigger");
        }
        if (failed && !outcomes.isEmpty()) {
            throw usage("Give --failed or --outcome, not both");
        }
    }

    @Override
    Stream<Run> items(Scheduler scheduler) {
        HistoryQuery query = failed ? HistoryQuery.all().failures() : HistoryQuery.all();
        if (job != null) {
            query = query.ofJob(Lookup.pastJob(scheduler, job, group));
        }
        if (trigger != null) {
            query = query.ofTrigger(Lookup.pastTrigger(scheduler, trigger, job == null ? group : null));
        }
        if (occurrence != null) {
            query = query.ofOccurrence(occurrence);
        }
        if (!outcomes.isEmpty()) {
            query = query.withOutcome(outcomes.stream().map(this::outcome).toArray(Outcome[]::new));
        }
        if (since != null) {
            query = query.since(parse("--since", since, text -> timeOrAge(text, scheduler)));
        }
        if (until != null) {
            query = query.before(parse("--until", until, text -> timeOrAge(text, scheduler)));
        }
        noteOwedRun(scheduler, query);
        return Pages.history(scheduler, query);
    }

    /** Without this, a failure whose retry still waits would look like the end of the story. */
    private void noteOwedRun(Scheduler scheduler, HistoryQuery query) {
        Optional<OwedRun> owed = Optional.empty();
        if (query.occurrenceId() != null) {
            owed = scheduler.getOwedRun(query.occurrenceId());
        } else if (query.trigger() != null) {
            owed = scheduler
                    .owedRuns(OwedRunQuery.all().ofTrigger(query.trigger()).limit(1))
                    .items()
                    .stream()
                    .findFirst();
        }
        owed.ifPresent(run -> terminal()
                .note("Run %s is still owed. Attempt %d, due at %s, is %s%s."
                        .formatted(
                                run.id(),
                                run.occurrence().attempt(),
                                Formats.time(run.dueAt()),
                                run.state() == OwedRun.State.ERROR ? "in error" : Words.of(run.state()),
                                run.reason().map(reason -> ": " + reason).orElse(""))));
    }

    private Outcome outcome(String word) {
        return parse("--outcome", word, text -> Words.choice(text, "an outcome", List.of(Outcome.values())));
    }

    private static Instant timeOrAge(String text, Scheduler scheduler) {
        boolean hasYear = text.matches(".*\\d{4}([-/. ]\\d.*)?");
        return hasYear
                ? WrittenTimes.instant(text, Optional.of(ZoneId.systemDefault()))
                : scheduler.now().minus(Durations.parse(text));
    }

    @Override
    Table<Run> table(Scheduler scheduler) {
        Table<Run> table = new Table<Run>()
                .column("ENDED", Run::endedAt)
                .column("JOB", Run::job)
                .column("OUTCOME", run -> Words.of(run.outcome()) + (run.missed() > 0 ? " " + run.missed() : ""))
                .column("PLANNED", run -> run.occurrence().plannedTime())
                .column("TOOK", Run::duration)
                .column("ATTEMPT", run -> run.occurrence().attempt())
                .column("NODE", Run::node)
                .column("ID", Run::id);
        if (trigger != null) {
            table = table.column("OCCURRENCE", run -> run.occurrence().id());
        }
        return table.column(
                "DETAIL",
                run -> Optional.ofNullable(run.detail()).map(Formats::error).map(Table::brief));
    }

    @Override
    void print(List<Run> runs, Scheduler scheduler) {
        super.print(runs, scheduler);
        for (Run run : runs) {
            if (errors && run.detail() != null) {
                terminal().say("");
                terminal().say(run.job() + "  " + run.id());
                terminal().quote(run.detail());
            }
        }
    }

    @Override
    Json json(Run run, Scheduler scheduler) {
        return describe(run);
    }

    static Json describe(Run run) {
        return describe(run.id(), run.job(), run.occurrence())
                .with("outcome", run.outcome())
                .with("node", run.node())
                .with("startedAt", run.startedAt())
                .with("endedAt", run.endedAt())
                .with("durationMillis", run.duration())
                .with("missed", run.missed())
                .with("detail", run.detail());
    }

    static Json describe(Object id, JobKey job, Occurrence occurrence) {
        return new Json()
                .with("id", id)
                .withKey("job", job)
                .withKey("trigger", occurrence.trigger())
                .with("occurrence", occurrence.id())
                .with("cause", occurrence.cause())
                .with("attempt", occurrence.attempt())
                .with("plannedTime", occurrence.plannedTime());
    }
}
