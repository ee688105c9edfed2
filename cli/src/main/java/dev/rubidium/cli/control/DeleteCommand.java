package dev.rubidium.cli.control;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Deletes a job or a trigger. */
@Command(name = "delete", description = "Delete a job with its triggers, or one trigger. The history stays.")
public final class DeleteCommand extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "JOB", description = "As name or group.name.")
    @Nullable
    String job;

    @Option(names = "--trigger", paramLabel = "TRIGGER", description = "One trigger, in place of a job.")
    @Nullable
    String trigger;

    @Option(names = "--group", paramLabel = "GROUP", description = "The group of the job or trigger.")
    @Nullable
    String group;

    @Override
    protected void checkOptions() {
        if ((job == null) == (trigger == null)) {
            throw usage("Give either JOB or --trigger");
        }
    }

    @Override
    protected int run(Scheduler scheduler) {
        if (job != null) {
            JobKey key = Lookup.job(scheduler, job, group);
            scheduler.deleteJob(key);
            return done("Deleted job " + key + ".", new Json().withKey("job", key));
        }
        TriggerKey key = Lookup.trigger(scheduler, Objects.requireNonNull(trigger), group);
        scheduler.unscheduleJob(key);
        return done("Deleted trigger " + key + ".", new Json().withKey("trigger", key));
    }
}
