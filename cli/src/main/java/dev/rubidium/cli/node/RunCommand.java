package dev.rubidium.cli.node;

import dev.rubidium.Job;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.ShutdownReport;
import dev.rubidium.adapters.web.Dashboard;
import dev.rubidium.adapters.web.DashboardSettings;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.cli.jobsfile.Declaration;
import dev.rubidium.cli.jobsfile.JobsFile;
import dev.rubidium.cli.store.StoreOptions;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerInfo;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Declares a jobs file and runs a node until it is told to stop. */
@Command(name = "run", description = "Declare a jobs file and run a node until SIGTERM or Ctrl-C.")
public final class RunCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Mixin
    FileOptions source = new FileOptions();

    @Mixin
    StoreOptions store = new StoreOptions();

    @Option(
            names = "--node",
            paramLabel = "NAME",
            description = "This node's name in the history. Default: host and process id.")
    String node = SchedulerSettings.defaults().nodeName();

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "The most jobs that run here at once. Default: ${DEFAULT-VALUE}.")
    int workers = SchedulerSettings.defaults().workers();

    @Option(
            names = "--lease",
            paramLabel = "DURATION",
            description = "How long this node may be silent before others recover it. Default: 15s.")
    Duration lease = SchedulerSettings.defaults().lease();

    @Option(names = "--for", paramLabel = "DURATION", description = "Stop after this long.")
    @Nullable
    Duration lifetime;

    @Option(
            names = "--grace",
            paramLabel = "DURATION",
            description = "How long runs may go on after a stop, before they are interrupted. Default: 30s.")
    Duration grace = Duration.ofSeconds(30);

    @Option(names = "--prune", description = "Delete the jobs that have been removed from the file.")
    boolean prune;

    @Mixin
    DashboardOptions dashboardOptions = new DashboardOptions();

    @Override
    public Integer call() throws InterruptedException {
        Terminal terminal = Terminal.of(spec);
        JobsFile file = source.read();
        SchedulerBuilder builder =
                store.creating().nodeName(node).workers(workers).lease(lease).schedulerListener(new RunLog(terminal));
        file.jobs()
                .forEach(job -> job.detail()
                        .type()
                        .implementation()
                        .ifPresent(type -> builder.jobType(type.asSubclass(Job.class))));

        Optional<DashboardSettings> dashboardSettings = dashboardOptions.settings();

        // The dashboard binds first, so that a port in use stops the node before it stores anything.
        try (Scheduler scheduler = builder.build();
                Dashboard dashboard = dashboardSettings
                        .map(settings -> Dashboard.start(scheduler, settings))
                        .orElse(null)) {
            Declaration declaration = source.reporting(() -> Declaration.apply(file, scheduler));
            StopSignals signals = StopSignals.install();
            terminal.say("Node %s on %s: %s.".formatted(node, store.describe(), Overview.counts(file)));
            Overview.print(
                    terminal,
                    file,
                    key -> scheduler.getTrigger(key).map(RunCommand::next).orElse(""));
            handleRemoved(declaration.removedJobs(), scheduler, terminal);
            if (dashboard != null) {
                terminal.say(dashboard.announcement());
            }
            if (!signals.wasReceived()) {
                scheduler.start();
                signals.await(lifetime);
            }
            terminal.say("Stopping. Runs have " + DurationText.brief(grace) + " to end.");
            return report(scheduler.shutdown(grace), terminal);
        }
    }

    private static String next(TriggerInfo trigger) {
        return trigger.state().isPaused() || trigger.state() == TriggerState.ERROR
                ? Words.of(trigger.state())
                : trigger.nextFireTime().map(Formats::time).orElse("complete");
    }

    private void handleRemoved(List<JobKey> removed, Scheduler scheduler, Terminal terminal) {
        if (prune && !removed.isEmpty()) {
            scheduler.deleteJobs(removed);
        }
        for (JobKey job : removed) {
            terminal.say("Job " + job + " was removed from the file"
                    + (prune ? ", and is deleted." : " but is still scheduled; --prune deletes it."));
        }
    }

    private static int report(ShutdownReport report, Terminal terminal) {
        report.interrupted()
                .forEach(run -> terminal.say("Interrupted " + run.job() + " at the end of the grace period."));
        report.unfinished()
                .forEach(run -> terminal.error(
                        "The end of a run of " + run.job() + " is not stored; the next node recovers it."));
        terminal.say("Stopped.");
        return report.unfinished().isEmpty() ? Exit.DONE : Exit.REFUSED;
    }
}
