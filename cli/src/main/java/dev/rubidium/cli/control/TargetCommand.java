package dev.rubidium.cli.control;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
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

    private final String verb;

    /** The verb is in the past tense, to start the sentence that reports it. */
    TargetCommand(String verb) {
        this.verb = verb;
    }

    abstract boolean onJob(Scheduler scheduler, JobKey key);

    abstract boolean onTrigger(Scheduler scheduler, TriggerKey key);

    abstract void onJobGroup(Scheduler scheduler, GroupMatcher groups);

    abstract void onTriggerGroup(Scheduler scheduler, GroupMatcher groups);

    abstract void onAll(Scheduler scheduler);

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
            return report(onJob(scheduler, key), "job", key);
        }
        if (trigger != null) {
            TriggerKey key = Lookup.trigger(scheduler, trigger, group);
            return report(onTrigger(scheduler, key), "trigger", key);
        }
        if (group != null) {
            requireKnown(
                    "job",
                    group,
                    scheduler.getJobGroupNames(),
                    scheduler.pausedGroups().jobGroups());
            onJobGroup(scheduler, GroupMatcher.groupEquals(group));
            return done(verb + " job group " + group + ".", new Json().with("jobGroup", group));
        }
        if (triggerGroup != null) {
            requireKnown(
                    "trigger",
                    triggerGroup,
                    scheduler.getTriggerGroupNames(),
                    scheduler.pausedGroups().triggerGroups());
            onTriggerGroup(scheduler, GroupMatcher.groupEquals(triggerGroup));
            return done(verb + " trigger group " + triggerGroup + ".", new Json().with("triggerGroup", triggerGroup));
        }
        onAll(scheduler);
        return done(verb + " everything.", new Json().with("all", true));
    }

    private int report(boolean found, String what, Key key) {
        if (!found) {
            throw new NotFoundException("The " + what + " " + key + " is no longer there");
        }
        return done(verb + " " + what + " " + key + ".", new Json().withKey(what, key));
    }

    /** The scheduler would remember a pause of a mistyped group, while the real one went on running. */
    private static void requireKnown(String what, String name, List<String> inUse, Set<String> paused) {
        if (!inUse.contains(name) && !paused.contains(name)) {
            throw new NotFoundException(
                    "There is no " + what + " group '" + name + "'. " + Words.suggestion(name, inUse));
        }
    }
}
