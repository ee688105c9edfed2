package dev.rubidium.cli.control;

import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.monitoring.RemainingPauses;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lifts one pause and says which others remain. It also gives a trigger that is in error another try. */
@Command(name = "resume", description = "Lift one pause, or --all. With --trigger, also try one in error again.")
public final class ResumeCommand extends TargetCommand {
    @Option(
            names = "--from-now",
            description = "Record the times that passed as missed, in place of applying the misfire policy.")
    boolean fromNow;

    /** A run in error may stand under a key that no trigger has. */
    @Override
    TriggerKey findTrigger(Scheduler scheduler, String text) {
        return Lookup.pastTrigger(scheduler, text, group);
    }

    @Override
    int apply(Scheduler scheduler, Pause pause, String name, Json result) {
        boolean lifted = lift(scheduler, pause, name);
        RemainingPauses remaining = RemainingPauses.after(pause, scheduler);
        int code = done(
                lifted ? "Resumed " + name + "." : "The " + name + " had no pause of its own.",
                result.with("resumed", lifted)
                        .with(
                                "stillPaused",
                                remaining.pauses().stream()
                                        .map(PauseAdvice::json)
                                        .toList()));
        if (!wantsJson() && !remaining.pauses().isEmpty()) {
            terminal().say("These pauses still hold its work:");
            PauseAdvice.lines(remaining.pauses()).forEach(terminal()::say);
        }
        if (remaining.partial()) {
            terminal().note("Other pauses may hold some of its work; 'rubidium triggers --state paused' lists them.");
        }
        return code;
    }

    /** Says whether there was a pause to lift or an error to reset. */
    private boolean lift(Scheduler scheduler, Pause pause, String name) {
        ResumePolicy policy = fromNow ? ResumePolicy.FROM_NOW : ResumePolicy.CATCH_UP;
        if (pause instanceof Pause.OfJob own) {
            boolean held = scheduler.pausesOn(own.job()).contains(pause);
            requireFound(scheduler.resumeJob(own.job(), policy), name);
            return held;
        }
        if (pause instanceof Pause.OfTrigger own) {
            boolean held = scheduler
                    .getTrigger(own.trigger())
                    .filter(info -> info.pauses().contains(pause))
                    .isPresent();
            boolean reset = scheduler.resetTriggerFromErrorState(own.trigger());
            requireFound(scheduler.resumeTrigger(own.trigger(), policy) || reset, name);
            return held || reset;
        }
        boolean held = scheduler.pausedGroups().asList().contains(pause);
        if (pause instanceof Pause.OfJobGroup jobs) {
            scheduler.resumeJobs(GroupMatcher.groupEquals(jobs.group()), policy);
        } else if (pause instanceof Pause.OfTriggerGroup triggers) {
            scheduler.resumeTriggers(GroupMatcher.groupEquals(triggers.group()), policy);
        } else {
            scheduler.resumeAll(policy);
            return true;
        }
        return held;
    }
}
