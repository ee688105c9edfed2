package dev.rubidium;

import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.query.TriggerInfo;
import java.util.Set;

/**
 * The calls that pause and resume. Each {@link Pause} stands by itself: a resume lifts the one that it names and no
 * other, and {@link Inspecting#pausesOn} and {@link TriggerInfo#pauses()} say what still holds. After a pause returns,
 * no node takes anything more that it covers, and this node begins nothing more; another node may still begin, for up
 * to a second, what it had taken ahead. A resume catches up unless it is told otherwise.
 */
public interface Pausing {
    /** Pauses a trigger and its retries, and says whether it was there. */
    boolean pauseTrigger(TriggerKey key);

    /** Pauses all of a job's triggers and runs, except a run that is asked for by hand. Says whether the job was there. */
    boolean pauseJob(JobKey key);

    /** Pauses trigger groups and returns them. They are remembered; so is an empty one, if it is named exactly. */
    Set<String> pauseTriggers(GroupMatcher groups);

    /** Pauses job groups and returns them. They are remembered; so is an empty one, if it is named exactly. */
    Set<String> pauseJobs(GroupMatcher groups);

    /** Pauses everything, and whatever is added later. */
    void pauseAll();

    /** Lifts a trigger's own pause, and says whether it was there. */
    boolean resumeTrigger(TriggerKey key, ResumePolicy policy);

    /** Lifts a job's own pause, and says whether the job was there. */
    boolean resumeJob(JobKey key, ResumePolicy policy);

    /** Lifts the pauses of trigger groups, and returns the groups. */
    Set<String> resumeTriggers(GroupMatcher groups, ResumePolicy policy);

    /** Lifts the pauses of job groups, and returns the groups. */
    Set<String> resumeJobs(GroupMatcher groups, ResumePolicy policy);

    /** Lifts every pause. */
    void resumeAll(ResumePolicy policy);

    /** Resumes a trigger and catches up. */
    default boolean resumeTrigger(TriggerKey key) {
        return resumeTrigger(key, ResumePolicy.CATCH_UP);
    }

    /** Resumes a job and catches up. */
    default boolean resumeJob(JobKey key) {
        return resumeJob(key, ResumePolicy.CATCH_UP);
    }

    /** Resumes trigger groups and catches up. */
    default Set<String> resumeTriggers(GroupMatcher groups) {
        return resumeTriggers(groups, ResumePolicy.CATCH_UP);
    }

    /** Resumes job groups and catches up. */
    default Set<String> resumeJobs(GroupMatcher groups) {
        return resumeJobs(groups, ResumePolicy.CATCH_UP);
    }

    /** Resumes everything and catches up. */
    default void resumeAll() {
        resumeAll(ResumePolicy.CATCH_UP);
    }

    /** Lets a trigger, and the runs under its key, be tried again after an error, and says whether any was in ERROR. */
    boolean resetTriggerFromErrorState(TriggerKey key);
}
