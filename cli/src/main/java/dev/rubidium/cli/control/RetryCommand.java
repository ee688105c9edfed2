package dev.rubidium.cli.control;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.query.HistoryQuery;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs an occurrence that did not succeed again. */
@Command(name = "retry", description = "Run a failed occurrence again, with its planned time and data.")
public final class RetryCommand extends ClientCommand {
    @Parameters(
            paramLabel = "ID|JOB",
            description = "An id that 'history' lists, or a job whose last run did not succeed.")
    String target = "";

    @Option(names = "--group", paramLabel = "GROUP", description = "The job's group.")
    @Nullable
    String group;

    @Override
    protected int run(Scheduler scheduler) {
        Run run = target.matches("[a-z_]+-\\p{XDigit}{10,}-\\p{XDigit}+-\\p{XDigit}+")
                ? scheduler
                        .getRun(RunId.parse(target))
                        .orElseThrow(() -> new NotFoundException("The history has no run " + target))
                : lastRun(scheduler, Lookup.job(scheduler, target, group));
        Occurrence occurrence = scheduler.retry(run.id());
        done(
                "Queued the run of " + run.job() + " that was planned for " + Formats.time(occurrence.plannedTime())
                        + ".",
                new Json()
                        .withKey("job", run.job())
                        .with("occurrence", occurrence.id())
                        .with("plannedTime", occurrence.plannedTime()));
        Queued.warnIfStuck(scheduler, run.job(), terminal());
        return Exit.DONE;
    }

    /** Only the very last: an earlier failure may have been made good since, and billing must not run twice. */
    private static Run lastRun(Scheduler scheduler, JobKey job) {
        return scheduler.history(HistoryQuery.all().ofJob(job).limit(1)).items().stream()
                .filter(run -> run.outcome() != Outcome.SUCCEEDED)
                .findFirst()
                .orElseThrow(() -> new NotFoundException("The last run of " + job
                        + ", if any, succeeded. For an earlier one, give its id from 'rubidium history --failed'"));
    }
}
