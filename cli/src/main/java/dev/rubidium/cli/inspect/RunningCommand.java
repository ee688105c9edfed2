package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.query.RunningJob;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Lists the runs that have begun and not ended, on every node. */
@Command(name = "running", description = "List what is running now, on every node.")
public final class RunningCommand extends ListCommand<RunningJob> {
    RunningCommand() {
        super("running jobs", 0);
    }

    @Override
    Stream<RunningJob> items(Scheduler scheduler) {
        return scheduler.runningJobs().stream();
    }

    @Override
    Table<RunningJob> table(Scheduler scheduler) {
        Instant now = scheduler.now();
        return new Table<RunningJob>()
                .column("JOB", run -> run.firing().job())
                .column("NODE", RunningJob::node)
                .column("PLANNED", run -> run.firing().occurrence().plannedTime())
                .column("FOR", run -> Duration.between(run.firing().firedAt(), now))
                .column("ATTEMPT", run -> run.firing().occurrence().attempt())
                .column("STATUS", run -> Words.of(run.firing().status()))
                .column("ID", run -> run.firing().id());
    }

    @Override
    Json json(RunningJob run, Scheduler scheduler) {
        Firing firing = run.firing();
        return HistoryCommand.describe(firing.id(), firing.job(), firing.occurrence())
                .with("node", run.node())
                .with("startedAt", firing.firedAt())
                .with("status", firing.status());
    }
}
