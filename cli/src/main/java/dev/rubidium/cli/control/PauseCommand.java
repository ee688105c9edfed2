package dev.rubidium.cli.control;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import picocli.CommandLine.Command;

/** Pauses. Runs that have begun go on. */
@Command(name = "pause", description = "Pause a job, a trigger, a group or everything. Runs that have begun go on.")
public final class PauseCommand extends TargetCommand {
    PauseCommand() {
        super("Paused");
    }

    @Override
    boolean onJob(Scheduler scheduler, JobKey key) {
        return scheduler.pauseJob(key);
    }

    @Override
    boolean onTrigger(Scheduler scheduler, TriggerKey key) {
        return scheduler.pauseTrigger(key);
    }

    @Override
    void onJobGroup(Scheduler scheduler, GroupMatcher groups) {
        scheduler.pauseJobs(groups);
    }

    @Override
    void onTriggerGroup(Scheduler scheduler, GroupMatcher groups) {
        scheduler.pauseTriggers(groups);
    }

    @Override
    void onAll(Scheduler scheduler) {
        scheduler.pauseAll();
    }
}
