package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.store.Pages;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists the runs whose last attempt has not ended, each with its state and the reason for it. */
@Command(name = "runs", description = "List owed runs, such as waiting retries, with their state and why.")
public final class RunsCommand extends ListCommand<OwedRun> {

    @Parameters(arity = "0..1", paramLabel = "JOB", description = "Only this job's, as name or group.name.")
    @Nullable
    String job;

    @Option(names = "--trigger", paramLabel = "TRIGGER", description = "Only those under this key, in place of a job.")
    @Nullable
    String trigger;

    @Option(names = "--group", paramLabel = "GROUP", description = "The group of the job or trigger.")
    @Nullable
    String group;

    @Option(
            names = "--state",
            paramLabel = "STATE",
            description = "Only waiting, blocked, paused, reserved, running or error.")
    @Nullable
    String state;

    RunsCommand() {
        super("owed runs", 100);
    }

    @Override
    protected void checkOptions() {
        if (job != null && trigger != null) {
            throw usage("Give JOB or --trigger, not both");
        }
        if (group != null && job == null && trigger == null) {
            throw usage("--group goes with the name of a job or trigger");
        }
    }

    @Override
    Stream<OwedRun> items(Scheduler scheduler) {
        OwedRunQuery query = OwedRunQuery.all();
        if (job != null) {
            query = query.ofJob(Lookup.pastJob(scheduler, job, group));
        } else if (trigger != null) {
            query = query.ofTrigger(Lookup.pastTrigger(scheduler, trigger, group));
        }
        OwedRun.State wanted = state == null
                ? null
                : parse("--state", state, text -> Words.choice(text, "a state", List.of(OwedRun.State.values())));
        return Pages.owedRuns(scheduler, query).filter(run -> wanted == null || run.state() == wanted);
    }

    @Override
    Table<OwedRun> table(Scheduler scheduler) {
        return new Table<OwedRun>()
                .column("JOB", OwedRun::job)
                .column("TRIGGER", run -> showsKey(run) ? run.occurrence().trigger() : "")
                .column("CAUSE", run -> Words.of(run.occurrence().cause()))
                .column("ATTEMPT", run -> run.occurrence().attempt())
                .column("STATE", run -> Words.of(run.state()))
                .column("DUE", OwedRun::dueAt)
                .column("PLANNED", run -> run.occurrence().plannedTime())
                .column("ID", OwedRun::id)
                .column("WHY", OwedRun::reason);
    }

    /** The key of a manual run or a follow-up matters only once {@code resume --trigger} needs it. */
    private static boolean showsKey(OwedRun run) {
        return run.origin().hasTrigger() || run.state() == OwedRun.State.ERROR;
    }

    @Override
    Json json(OwedRun run, Scheduler scheduler) {
        return HistoryCommand.describe(run.id(), run.job(), run.occurrence())
                .with("state", run.state())
                .with("dueAt", run.dueAt())
                .with("reason", run.reason());
    }
}
