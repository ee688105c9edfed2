package dev.rubidium;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.RunningJob;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls that only read. They see the whole cluster. */
public interface Inspecting {
    /** The store's time. */
    Instant now();

    /** A job's definition, with its saved data. */
    Optional<JobDetail> getJobDetail(JobKey key);

    /** A trigger with its state and times. */
    Optional<TriggerInfo> getTrigger(TriggerKey key);

    /** A trigger's state. */
    default Optional<TriggerState> getTriggerState(TriggerKey key) {
        return getTrigger(key).map(TriggerInfo::state);
    }

    /** Whether the job is stored. */
    default boolean checkExists(JobKey key) {
        return getJobDetail(key).isPresent();
    }

    /** Whether the trigger is stored. */
    default boolean checkExists(TriggerKey key) {
        return getTrigger(key).isPresent();
    }

    /** One page of jobs, by group and name. */
    Page<JobInfo> jobs(JobQuery query);

    /** One page of triggers, by group and name. */
    Page<TriggerInfo> triggers(TriggerQuery query);

    /** One page of the runs whose last attempt has not ended, by id: retries, manual runs and all others, begun or not. */
    Page<OwedRun> owedRuns(OwedRunQuery query);

    /** The owed run with this occurrence id. */
    Optional<OwedRun> getOwedRun(String id);

    /** The pauses that hold a job, whichever trigger fires it. {@link TriggerInfo#pauses()} has those of a trigger. */
    List<Pause> pausesOn(JobKey key);

    /** The waiting triggers that are due first, overdue ones included; at most {@value Page#MAX_SIZE}. */
    List<TriggerInfo> upcoming(int count);

    /** The groups that hold a job, sorted. */
    List<String> getJobGroupNames();

    /** The groups that hold a trigger, sorted. */
    List<String> getTriggerGroupNames();

    /** The pauses of groups and of everything. */
    PausedGroups pausedGroups();

    /** A stored calendar. */
    Optional<Calendar> getCalendar(String name);

    /** The names of the stored calendars, sorted. */
    List<String> getCalendarNames();

    /** The most runs that each named limit allows. */
    Map<String, Integer> limits();

    /** The next times, at most {@value Page#MAX_SIZE}, of a stored trigger, with its calendar and jitter applied. */
    List<Instant> preview(TriggerKey key, int count);

    /** The first times, at most {@value Page#MAX_SIZE}, that a trigger would have if it were stored now. */
    List<Instant> preview(Trigger trigger, int count);

    /** The runs that have begun and whose end is not yet stored, oldest first. Beyond about 16 MB, their data is left out. */
    List<RunningJob> runningJobs();

    /** One page of the history, newest first. */
    Page<Run> history(HistoryQuery query);

    /** One entry of the history. */
    Optional<Run> getRun(RunId id);

    /** What ran in each minute since the given time, oldest first, without the quiet minutes. Two days are kept. */
    List<Activity> activity(Instant since);

    /** The members of the cluster, silent ones included until they are recovered. */
    List<Member> nodes();
}
