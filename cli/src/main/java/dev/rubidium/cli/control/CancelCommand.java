package dev.rubidium.cli.control;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.RunningJob;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Cancels one run, begun or not, or interrupts all that a job has going. */
@Command(name = "cancel", description = "Cancel one run, begun or not, or interrupt a job's runs on whichever node.")
public final class CancelCommand extends ClientCommand {

    /** An id starts with a random number, which has at least this many digits. */
    private static final int SHORTEST_ID_PART = 12;

    @Parameters(paramLabel = "JOB|ID", description = "A job, as name or group.name, or an id from 'runs' or 'running'.")
    String target = "";

    @Option(names = "--group", paramLabel = "GROUP", description = "The job's group.")
    @Nullable
    String group;

    @Override
    protected int run(Scheduler scheduler) {
        if (group == null && target.matches("\\p{XDigit}+-\\p{XDigit}+")) {
            Optional<OwedRun> owed = scheduler.getOwedRun(target);
            if (owed.isPresent()) {
                boolean found = scheduler.cancelRun(target);
                // A run that a node has stays owed until that node has ended it.
                return reportRun(
                        found,
                        scheduler.getOwedRun(target).isPresent() ? "Asked to cancel" : "Cancelled",
                        owed.get().job());
            }
            Optional<Firing> attempt = scheduler.runningJobs().stream()
                    .map(RunningJob::firing)
                    .filter(firing -> firing.id().toString().equals(target))
                    .findFirst();
            if (attempt.isPresent()) {
                return reportRun(
                        scheduler.interrupt(attempt.get().id()),
                        "Asked to cancel",
                        attempt.get().job());
            }
            // A shorter first part is more likely the name of a job, such as feed-1.
            if (target.indexOf('-') >= SHORTEST_ID_PART) {
                throw ended();
            }
        }
        JobKey job = Lookup.job(scheduler, target, group);
        if (!scheduler.interrupt(job)) {
            throw new NotFoundException(
                    "Job " + job + " is not running. To cancel a run that waits, give its id from 'rubidium runs'");
        }
        return done(
                "Asked to cancel every run of " + job + " that has begun.",
                new Json().withKey("job", job).with("id", null));
    }

    private int reportRun(boolean found, String verb, JobKey job) {
        if (!found) {
            throw ended();
        }
        return done(
                verb + " run " + target + " of " + job + ".",
                new Json().withKey("job", job).with("id", target));
    }

    private NotFoundException ended() {
        return new NotFoundException(
                "Run " + target + " is not running or waiting; 'rubidium history' shows how it ended");
    }
}
