package dev.rubidium.domain.pause;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pauses of groups and of everything. Each also holds what is added later.
 *
 * @param all whether everything is paused
 * @param triggerGroups the paused trigger groups
 * @param jobGroups the paused job groups
 */
public record PausedGroups(boolean all, Set<String> triggerGroups, Set<String> jobGroups) {
    /** Nothing is paused. */
    public static final PausedGroups NONE = new PausedGroups(false, Set.of(), Set.of());

    /** Takes copies. */
    public PausedGroups {
        triggerGroups = Set.copyOf(triggerGroups);
        jobGroups = Set.copyOf(jobGroups);
    }

    /** Each of these pauses. */
    public List<Pause> asList() {
        List<Pause> pauses = new ArrayList<>();
        triggerGroups.stream().sorted().map(Pause.OfTriggerGroup::new).forEach(pauses::add);
        jobGroups.stream().sorted().map(Pause.OfJobGroup::new).forEach(pauses::add);
        if (all) {
            pauses.add(new Pause.OfEverything());
        }
        return pauses;
    }

    /** Those of these pauses that cover a job's work, under the given trigger or none. */
    public List<Pause> covering(@Nullable TriggerKey trigger, JobKey job) {
        List<Pause> pauses = new ArrayList<>(0);
        if (trigger != null && triggerGroups.contains(trigger.group())) {
            pauses.add(new Pause.OfTriggerGroup(trigger.group()));
        }
        if (jobGroups.contains(job.group())) {
            pauses.add(new Pause.OfJobGroup(job.group()));
        }
        if (all) {
            pauses.add(new Pause.OfEverything());
        }
        return pauses;
    }

    /** Without the pauses that cover this trigger. It is for schedules from elsewhere in which such a trigger fires. */
    public PausedGroups sparing(TriggerKey trigger, JobKey job) {
        return covering(trigger, job).isEmpty()
                ? this
                : new PausedGroups(
                        false, minus(triggerGroups, Set.of(trigger.group())), minus(jobGroups, Set.of(job.group())));
    }

    /** With everything paused. */
    public PausedGroups pausingAll() {
        return new PausedGroups(true, triggerGroups, jobGroups);
    }

    /** With these trigger groups paused. */
    public PausedGroups pausingTriggers(Set<String> groups) {
        return new PausedGroups(all, plus(triggerGroups, groups), jobGroups);
    }

    /** With these job groups paused. */
    public PausedGroups pausingJobs(Set<String> groups) {
        return new PausedGroups(all, triggerGroups, plus(jobGroups, groups));
    }

    /** Without the pauses of these trigger groups. */
    public PausedGroups resumingTriggers(Set<String> groups) {
        return new PausedGroups(all, minus(triggerGroups, groups), jobGroups);
    }

    /** Without the pauses of these job groups. */
    public PausedGroups resumingJobs(Set<String> groups) {
        return new PausedGroups(all, triggerGroups, minus(jobGroups, groups));
    }

    private static Set<String> plus(Set<String> groups, Set<String> more) {
        return Stream.concat(groups.stream(), more.stream()).collect(Collectors.toSet());
    }

    private static Set<String> minus(Set<String> groups, Set<String> fewer) {
        return groups.stream().filter(group -> !fewer.contains(group)).collect(Collectors.toSet());
    }
}
