package dev.rubidium.application.node;

import dev.rubidium.Inspecting;
import dev.rubidium.Pausing;
import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.Scheduling;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.Trigger;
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
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Passes three of a scheduler's groups of calls on to the services that carry them out. */
abstract class DelegatingScheduler implements Scheduler {
    abstract Scheduling scheduling();

    abstract Pausing pausing();

    abstract Inspecting inspecting();

    @Override
    public void declare(Map<JobDetail, ? extends Collection<Trigger>> jobs) {
        scheduling().declare(jobs);
    }

    @Override
    public Instant scheduleJob(JobDetail job, Trigger trigger) {
        return scheduling().scheduleJob(job, trigger);
    }

    @Override
    public Instant scheduleJob(Trigger trigger) {
        return scheduling().scheduleJob(trigger);
    }

    @Override
    public void scheduleJobs(Map<JobDetail, ? extends Collection<Trigger>> jobs, boolean replace) {
        scheduling().scheduleJobs(jobs, replace);
    }

    @Override
    public void scheduleJobs(Collection<Trigger> triggers, boolean replace) {
        scheduling().scheduleJobs(triggers, replace);
    }

    @Override
    public void addJob(JobDetail job, boolean replace) {
        scheduling().addJob(job, replace);
    }

    @Override
    public Optional<Instant> rescheduleJob(TriggerKey key, Trigger replacement) {
        return scheduling().rescheduleJob(key, replacement);
    }

    @Override
    public boolean unscheduleJobs(Collection<TriggerKey> keys) {
        return scheduling().unscheduleJobs(keys);
    }

    @Override
    public boolean deleteJobs(Collection<JobKey> keys) {
        return scheduling().deleteJobs(keys);
    }

    @Override
    public Occurrence triggerJob(JobKey key, JobDataMap data) {
        return scheduling().triggerJob(key, data);
    }

    @Override
    public boolean pauseTrigger(TriggerKey key) {
        return pausing().pauseTrigger(key);
    }

    @Override
    public boolean pauseJob(JobKey key) {
        return pausing().pauseJob(key);
    }

    @Override
    public Set<String> pauseTriggers(GroupMatcher groups) {
        return pausing().pauseTriggers(groups);
    }

    @Override
    public Set<String> pauseJobs(GroupMatcher groups) {
        return pausing().pauseJobs(groups);
    }

    @Override
    public void pauseAll() {
        pausing().pauseAll();
    }

    @Override
    public boolean resumeTrigger(TriggerKey key, ResumePolicy policy) {
        return pausing().resumeTrigger(key, policy);
    }

    @Override
    public boolean resumeJob(JobKey key, ResumePolicy policy) {
        return pausing().resumeJob(key, policy);
    }

    @Override
    public Set<String> resumeTriggers(GroupMatcher groups, ResumePolicy policy) {
        return pausing().resumeTriggers(groups, policy);
    }

    @Override
    public Set<String> resumeJobs(GroupMatcher groups, ResumePolicy policy) {
        return pausing().resumeJobs(groups, policy);
    }

    @Override
    public void resumeAll(ResumePolicy policy) {
        pausing().resumeAll(policy);
    }

    @Override
    public boolean resetTriggerFromErrorState(TriggerKey key) {
        return pausing().resetTriggerFromErrorState(key);
    }

    @Override
    public Instant now() {
        return inspecting().now();
    }

    @Override
    public Optional<JobDetail> getJobDetail(JobKey key) {
        return inspecting().getJobDetail(key);
    }

    @Override
    public Optional<TriggerInfo> getTrigger(TriggerKey key) {
        return inspecting().getTrigger(key);
    }

    @Override
    public Page<JobInfo> jobs(JobQuery query) {
        return inspecting().jobs(query);
    }

    @Override
    public Page<TriggerInfo> triggers(TriggerQuery query) {
        return inspecting().triggers(query);
    }

    @Override
    public List<TriggerInfo> upcoming(int count) {
        return inspecting().upcoming(count);
    }

    @Override
    public List<String> getJobGroupNames() {
        return inspecting().getJobGroupNames();
    }

    @Override
    public List<String> getTriggerGroupNames() {
        return inspecting().getTriggerGroupNames();
    }

    @Override
    public PausedGroups pausedGroups() {
        return inspecting().pausedGroups();
    }

    @Override
    public Optional<Calendar> getCalendar(String name) {
        return inspecting().getCalendar(name);
    }

    @Override
    public List<String> getCalendarNames() {
        return inspecting().getCalendarNames();
    }

    @Override
    public Map<String, Integer> limits() {
        return inspecting().limits();
    }

    @Override
    public List<Instant> preview(TriggerKey key, int count) {
        return inspecting().preview(key, count);
    }

    @Override
    public List<Instant> preview(Trigger trigger, int count) {
        return inspecting().preview(trigger, count);
    }

    @Override
    public List<RunningJob> runningJobs() {
        return inspecting().runningJobs();
    }

    @Override
    public Page<Run> history(HistoryQuery query) {
        return inspecting().history(query);
    }

    @Override
    public Optional<Run> getRun(RunId id) {
        return inspecting().getRun(id);
    }

    @Override
    public List<Activity> activity(Instant since) {
        return inspecting().activity(since);
    }

    @Override
    public List<Member> nodes() {
        return inspecting().nodes();
    }

    @Override
    public boolean checkExists(TriggerKey key) {
        return inspecting().checkExists(key);
    }

    @Override
    public boolean checkExists(JobKey key) {
        return inspecting().checkExists(key);
    }

    @Override
    public Page<OwedRun> owedRuns(OwedRunQuery query) {
        return inspecting().owedRuns(query);
    }

    @Override
    public Optional<OwedRun> getOwedRun(String id) {
        return inspecting().getOwedRun(id);
    }

    @Override
    public List<Pause> pausesOn(JobKey key) {
        return inspecting().pausesOn(key);
    }
}
