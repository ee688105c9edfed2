package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the pauses of 0.1.0 into independent ones. That release copied each pause into the triggers that it covered,
 * with a sentence that named it, and went by the copy alone. So a trigger could be resumed under a paused group or job.
 */
final class OldPauses {
    private OldPauses() {}

    /**
     * What the pauses need to know of an old trigger.
     *
     * @param isSpent whether it is complete, and stays only because it was declared
     */
    record Mark(TriggerKey trigger, JobKey job, @Nullable String reason, boolean isSpent) {
        static final String COLUMNS = "trigger_group, trigger_name, job_group, job_name, paused_by, state, declared";

        static Mark read(Row row) throws SQLException {
            return new Mark(
                    OldRows.triggerKey(row),
                    OldRows.jobKey(row),
                    row.textOrNull(),
                    row.integer() == OldTrigger.STATES.of(TriggerState.COMPLETE) && row.flag());
        }

        boolean wasPausedWithItsJob() {
            return reasonOf(job).equals(reason);
        }

        /** Whether it kept its job's pause from being one. A carrier does not, since its run can be exempted. */
        boolean escapedItsJobsPause() {
            return reason == null && !isSpent && !trigger.isReserved();
        }

        /** Without the pauses of groups that would now hold this trigger, although 0.1.0 let it fire. */
        PausedGroups sparedFrom(PausedGroups groups) {
            if (reason != null || isSpent) {
                return groups;
            }
            if (!trigger.isReserved()) {
                return groups.sparing(trigger, job);
            }
            return groups.covering(null, job).isEmpty()
                    ? groups
                    : new PausedGroups(false, groups.triggerGroups(), groups.jobGroups())
                            .resumingJobs(Set.of(job.group()));
        }
    }

    /** The sentence that 0.1.0 gave the triggers of a paused job. */
    static String reasonOf(JobKey job) {
        return "job " + job + " was paused";
    }

    /** The pause that a trigger keeps for itself: null if it had none, or only the copy of one that is kept. */
    static @Nullable String own(
            @Nullable String reason, TriggerKey trigger, JobKey job, boolean jobIsPaused, PausedGroups kept) {
        if (reason == null) {
            return null;
        }
        // Resuming a group also lifted the pause of everything from its members.
        boolean isCopy = reason.equals("everything was paused")
                ? !kept.covering(trigger, job).isEmpty()
                : (jobIsPaused && reason.equals(reasonOf(job)))
                        || (kept.triggerGroups().contains(trigger.group())
                                && reason.equals("trigger group " + trigger.group() + " was paused"))
                        || (kept.jobGroups().contains(job.group())
                                && reason.equals("job group " + job.group() + " was paused"));
        return isCopy ? null : reason;
    }

    /** The pauses of groups that are in the first set and not in the second, in words. */
    static List<String> dropped(PausedGroups before, PausedGroups after) {
        List<String> names = new ArrayList<>();
        if (before.all() && !after.all()) {
            names.add("everything");
        }
        before.resumingTriggers(after.triggerGroups()).triggerGroups().forEach(g -> names.add("trigger group " + g));
        before.resumingJobs(after.jobGroups()).jobGroups().forEach(g -> names.add("job group " + g));
        return names;
    }
}
