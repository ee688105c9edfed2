package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says which pauses hold a trigger or a run. Pauses are looked up when work comes due, and never copied into it. */
public final class Holds {
    private Holds() {}

    /** The pauses that hold a trigger, narrowest first. */
    public static List<Pause> on(StoredTrigger trigger, @Nullable StoredJob job, PausedGroups groups) {
        return narrowestFirst(trigger, job, groups.covering(trigger.key(), trigger.jobKey()));
    }

    /** The pauses that hold a job, whichever trigger fires it. */
    public static List<Pause> on(StoredJob job, PausedGroups groups) {
        return narrowestFirst(null, job, groups.covering(null, job.key()));
    }

    /** The pauses that hold a run, given the trigger that has its key. */
    public static List<Pause> on(
            StoredRun run, @Nullable StoredTrigger trigger, @Nullable StoredJob job, PausedGroups groups) {
        if (run.byHand()) {
            return groups.covering(null, run.jobKey());
        }
        return narrowestFirst(
                trigger != null && trigger.jobKey().equals(run.jobKey()) ? trigger : null,
                job,
                groups.covering(run.hasTrigger() ? run.triggerKey() : null, run.jobKey()));
    }

    /** Every pause of a job or a group that would hold a trigger. */
    public static List<Pause> possibleOn(StoredTrigger trigger) {
        return List.of(
                new Pause.OfJob(trigger.jobKey()),
                new Pause.OfTriggerGroup(trigger.key().group()),
                new Pause.OfJobGroup(trigger.jobKey().group()),
                new Pause.OfEverything());
    }

    /** The pauses in words, with the reasons that the trigger and the job give for their own. */
    public static String describe(List<Pause> pauses, @Nullable StoredTrigger trigger, @Nullable StoredJob job) {
        return pauses.stream()
                .map(pause -> Objects.requireNonNullElse(ownReason(pause, trigger, job), pause.toString()))
                .collect(Collectors.joining("; "));
    }

    private static @Nullable String ownReason(Pause pause, @Nullable StoredTrigger trigger, @Nullable StoredJob job) {
        if (pause instanceof Pause.OfTrigger && trigger != null) {
            return trigger.status().pausedBy();
        }
        return pause instanceof Pause.OfJob && job != null ? job.pausedBy() : null;
    }

    private static List<Pause> narrowestFirst(
            @Nullable StoredTrigger trigger, @Nullable StoredJob job, List<Pause> ofGroups) {
        if (job != null && job.pausedBy() != null) {
            ofGroups.add(0, new Pause.OfJob(job.key()));
        }
        if (trigger != null && trigger.status().pausedBy() != null) {
            ofGroups.add(0, new Pause.OfTrigger(trigger.key()));
        }
        return ofGroups;
    }
}
