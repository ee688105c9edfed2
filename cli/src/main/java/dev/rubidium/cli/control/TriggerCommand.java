package dev.rubidium.cli.control;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.yaml.Scalars;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a job now. */
@Command(name = "trigger", description = "Run a job now, on whichever node is free.")
public final class TriggerCommand extends ClientCommand {
    @Parameters(paramLabel = "JOB", description = "As name or group.name.")
    String job = "";

    @Option(names = "--group", paramLabel = "GROUP", description = "The job's group.")
    @Nullable
    String group;

    @Option(
            names = "--data",
            paramLabel = "KEY=VALUE",
            description = "Data for this run, over the job's own. May be repeated.")
    Map<String, String> data = new LinkedHashMap<>();

    @Override
    protected int run(Scheduler scheduler) {
        JobKey key = Lookup.job(scheduler, job, group);
        JobDataMap values = new JobDataMap();
        data.forEach((name, text) -> values.put(name, Scalars.typed(text)));
        Occurrence occurrence = scheduler.triggerJob(key, values);
        done(
                "Queued " + key + " to run now, as run " + occurrence.id() + ".",
                new Json().withKey("job", key).with("occurrence", occurrence.id()));
        Queued.warnIfStuck(scheduler, key, terminal());
        return Exit.DONE;
    }
}
