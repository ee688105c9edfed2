package dev.rubidium.cli.control;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.RunningJob;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Interrupts runs, on whichever node. */
@Command(name = "cancel", description = "Interrupt a job's runs, or one run, on whichever node.")
public final class CancelCommand extends ClientCommand {
    @Parameters(paramLabel = "JOB|ID", description = "A job, as name or group.name, or an id that 'running' lists.")
    String target = "";

    @Option(names = "--group", paramLabel = "GROUP", description = "The job's group.")
    @Nullable
    String group;

    @Override
    protected int run(Scheduler scheduler) {
        Optional<Firing> run = scheduler.runningJobs().stream()
                .map(RunningJob::firing)
                .filter(firing -> firing.id().toString().equals(target))
                .findFirst();
        if (run.isEmpty() && target.matches("\\p{XDigit}{12,16}-\\p{XDigit}+")) {
            throw new NotFoundException("Run " + target + " is not running; 'rubidium history' shows how it ended");
        }
        JobKey job = run.map(Firing::job).orElseGet(() -> Lookup.job(scheduler, target, group));
        boolean found = run.isPresent() ? scheduler.interrupt(run.get().id()) : scheduler.interrupt(job);
        if (!found) {
            throw new NotFoundException("Job " + job + " is not running");
        }
        return done(
                "Asked to cancel " + (run.isPresent() ? "run " + target : "every run") + " of " + job + ".",
                new Json().withKey("job", job).with("id", run.map(Firing::id)));
    }
}
