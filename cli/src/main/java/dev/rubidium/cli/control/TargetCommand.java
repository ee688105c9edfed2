package dev.rubidium.cli.control;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that acts on a job, a trigger, a group of either, or everything. */
abstract class TargetCommand extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "JOB", description = "A job, as name or group.name.")
    @Nullable
    String job;

    @Option(names = "--trigger", paramLabel = "TRIGGER", description = "One trigger, as name or group.name.")
    @Nullable
    String trigger;

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "Alone, a whole group of jobs; else the group of the job or trigger.")
    @Nullable
    String group;

    @Option(names = "--trigger-group", paramLabel = "GROUP", description = "A whole group of triggers.")
    @Nullable
    String triggerGroup;

    @Option(names = "--all", description = "Everything.")
    boolean all;

    /** Sets or lifts the pause, reports it with the given name and result, and returns the exit code. */
    abstract int apply(Scheduler scheduler, Pause pause, String name, Json result);

    /** The key that {@code --trigger} means. */
    TriggerKey findTrigger(Scheduler scheduler, String text) {
        return Lookup.trigger(scheduler, text, group);
    }

    @Override
    protected final void checkOptions() {
        boolean wholeGroup = group != null && job == null && trigger == null;
        if (Stream.of(job != null, trigger != null, wholeGroup, triggerGroup != null, all)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw usage("Give exactly one of JOB, --trigger, --group, --trigger-group and --all");
        }
    }

    @Override
    protected final int run(Scheduler scheduler) {
        if (job != null) {
            JobKey key = Lookup.job(scheduler, job, group);
            return apply(scheduler, new Pause.OfJob(key), "job " + key, new Json().withKey("job", key));
        }
        if (trigger != null) {
            TriggerKey key = findTrigger(scheduler, trigger);
            return apply(scheduler, new Pause.OfTrigger(key), "trigger " + key, new Json().withKey("trigger", key));
        }
        if (group != null) {
            requireKnown(
                    "job",
                    group,
                    scheduler.getJobGroupNames(),
                    scheduler.pausedGroups().jobGroups());
            return apply(
                    scheduler, new Pause.OfJobGroup(group), "job group " + group, new Json().with("jobGroup", group));
        }
        if (triggerGroup != null) {
            requireKnown(
                    "trigger",
                    triggerGroup,
                    scheduler.getTriggerGroupNames(),
                    scheduler.pausedGroups().triggerGroups());
            return apply(
                    scheduler,
                    new Pause.OfTriggerGroup(triggerGroup),
                    "trigger group " + triggerGroup,
                    new Json().with("triggerGroup", triggerGroup));
        }
        return apply(scheduler, new Pause.OfEverything(), "everything", new Json().with("all", true));
    }

    static void requireFound(boolean found, String name) {
        if (!found) {
            throw new NotFoundException("The " + name + " is no longer there");
        }
    }

    /** The scheduler would remember a pause of a mistyped group, while the real one went on running. */
    private static void requireKnown(String what, String name, List<String> inUse, Set<String> paused) {
        if (!inUse.contains(name) && !paused.contains(name)) {
            throw new NotFoundException(
                    "There is no " + what + " group '" + name + "'. " + Words.suggestion(name, inUse));
        }
    }
}
