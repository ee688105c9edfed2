package dev.rubidium.cli.control;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.pause.Pause;
import picocli.CommandLine.Command;

/** Pauses. Runs that have begun go on. */
@Command(name = "pause", description = "Pause a job, a trigger, a group or everything. Runs that have begun go on.")
public final class PauseCommand extends TargetCommand {
    @Override
    int apply(Scheduler scheduler, Pause pause, String name, Json result) {
        if (pause instanceof Pause.OfJob own) {
            requireFound(scheduler.pauseJob(own.job()), name);
        } else if (pause instanceof Pause.OfTrigger own) {
            requireFound(scheduler.pauseTrigger(own.trigger()), name);
        } else if (pause instanceof Pause.OfJobGroup jobs) {
            scheduler.pauseJobs(GroupMatcher.groupEquals(jobs.group()));
        } else if (pause instanceof Pause.OfTriggerGroup triggers) {
            scheduler.pauseTriggers(GroupMatcher.groupEquals(triggers.group()));
        } else {
            scheduler.pauseAll();
        }
        return done("Paused " + name + ".", result);
    }
}
