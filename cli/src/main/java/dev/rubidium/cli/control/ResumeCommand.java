package dev.rubidium.cli.control;

import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Resumes what is paused, and gives a trigger that is in error another try. */
@Command(name = "resume", description = "Resume what is paused. With --trigger, also try one in error again.")
public final class ResumeCommand extends TargetCommand {
    @Option(
            names = "--from-now",
            description = "Record the times that passed as missed, in place of applying the misfire policy.")
    boolean fromNow;

    ResumeCommand() {
        super("Resumed");
    }

    @Override
    boolean onJob(Scheduler scheduler, JobKey key) {
        return scheduler.resumeJob(key, policy());
    }

    @Override
    boolean onTrigger(Scheduler scheduler, TriggerKey key) {
        scheduler.resetTriggerFromErrorState(key);
        return scheduler.resumeTrigger(key, policy());
    }

    @Override
    void onJobGroup(Scheduler scheduler, GroupMatcher groups) {
        scheduler.resumeJobs(groups, policy());
    }

    @Override
    void onTriggerGroup(Scheduler scheduler, GroupMatcher groups) {
        scheduler.resumeTriggers(groups, policy());
    }

    @Override
    void onAll(Scheduler scheduler) {
        scheduler.resumeAll(policy());
    }

    private ResumePolicy policy() {
        return fromNow ? ResumePolicy.FROM_NOW : ResumePolicy.CATCH_UP;
    }
}
