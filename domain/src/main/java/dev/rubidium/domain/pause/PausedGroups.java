package dev.rubidium.domain.pause;

import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The pauses that are remembered, so that what is added later starts paused.
 *
 * @param all whether everything is paused
 * @param triggerGroups the paused trigger groups
 * @param jobGroups the paused job groups
 * @param resumedTriggerGroups the trigger groups that were resumed while everything was paused
 * @param resumedJobGroups the job groups that were resumed while everything was paused
 */
public record PausedGroups(
        boolean all,
        Set<String> triggerGroups,
        Set<String> jobGroups,
        Set<String> resumedTriggerGroups,
        Set<String> resumedJobGroups) {

    /** Nothing is paused. */
    public static final PausedGroups NONE = new PausedGroups(false, Set.of(), Set.of(), Set.of(), Set.of());

    /** Takes copies. */
    public PausedGroups {
        triggerGroups = Set.copyOf(triggerGroups);
        jobGroups = Set.copyOf(jobGroups);
        resumedTriggerGroups = Set.copyOf(resumedTriggerGroups);
        resumedJobGroups = Set.copyOf(resumedJobGroups);
    }

    /** The remembered pause that covers a trigger, in words. */
    public Optional<String> covering(TriggerKey trigger, JobKey job) {
        if (triggerGroups.contains(trigger.group())) {
            return Optional.of("trigger group " + trigger.group() + " was paused");
        }
        if (jobGroups.contains(job.group())) {
            return Optional.of("job group " + job.group() + " was paused");
        }
        if (all && !resumedTriggerGroups.contains(trigger.group()) && !resumedJobGroups.contains(job.group())) {
            return Optional.of("everything was paused");
        }
        return Optional.empty();
    }

    /** The trigger, paused if a remembered pause covers it. */
    public StoredTrigger applyTo(StoredTrigger trigger) {
        return covering(trigger.key(), trigger.jobKey()).map(trigger::paused).orElse(trigger);
    }

    /** With everything paused. */
    public PausedGroups pausingAll() {
        return new PausedGroups(true, triggerGroups, jobGroups, Set.of(), Set.of());
    }

    /** With these trigger groups paused. */
    public PausedGroups pausingTriggers(Set<String> groups) {
        return new PausedGroups(
                all, plus(triggerGroups, groups), jobGroups, minus(resumedTriggerGroups, groups), resumedJobGroups);
    }

    /** With these job groups paused. */
    public PausedGroups pausingJobs(Set<String> groups) {
        return new PausedGroups(
                all, triggerGroups, plus(jobGroups, groups), resumedTriggerGroups, minus(resumedJobGroups, groups));
    }

    /** With these trigger groups resumed. */
    public PausedGroups resumingTriggers(Set<String> groups) {
        return new PausedGroups(
                all,
                minus(triggerGroups, groups),
                jobGroups,
                all ? plus(resumedTriggerGroups, groups) : Set.of(),
                resumedJobGroups);
    }

    /** With these job groups resumed. */
    public PausedGroups resumingJobs(Set<String> groups) {
        return new PausedGroups(
                all,
                triggerGroups,
                minus(jobGroups, groups),
                resumedTriggerGroups,
                all ? plus(resumedJobGroups, groups) : Set.of());
    }

    private static Set<String> plus(Set<String> groups, Set<String> more) {
        return Stream.concat(groups.stream(), more.stream()).collect(Collectors.toSet());
    }

    private static Set<String> minus(Set<String> groups, Set<String> fewer) {
        return groups.stream().filter(group -> !fewer.contains(group)).collect(Collectors.toSet());
    }
}
