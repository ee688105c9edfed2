package dev.rubidium.adapters.web.page;

import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.adapters.web.http.Refusal;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.adapters.web.view.Notice;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.monitoring.RemainingPauses;

/** The table of buttons. None of them creates, edits or deletes a job. */
public final class Actions {
    private final Scheduler scheduler;
    private final boolean readOnly;

    /** If read-only, it refuses everything. */
    public Actions(Scheduler scheduler, boolean readOnly) {
        this.scheduler = scheduler;
        this.readOnly = readOnly;
    }

    /** Does what the request asks for, and says what came of it. */
    public Notice perform(Request request) {
        if (readOnly) {
            throw new Refusal(403, "This dashboard is read-only.");
        }
        return switch (request.path()) {
            case "/run-now" -> {
                scheduler.triggerJob(Links.job(request));
                yield Notice.QUEUED;
            }
            case "/retry" -> {
                scheduler.retry(RunId.parse(request.required("id")));
                yield Notice.RETRIED;
            }
            case "/cancel" -> ifDone(scheduler.interrupt(FiringId.parse(request.required("id"))), Notice.CANCELLED);
            case "/cancel-run" -> cancelRun(request.required("id"));
            case "/pause-job" -> ifDone(scheduler.pauseJob(Links.job(request)), Notice.PAUSED);
            case "/pause-trigger" -> ifDone(scheduler.pauseTrigger(Links.trigger(request)), Notice.PAUSED);
            case "/resume-job" -> {
                JobKey job = Links.job(request);
                yield scheduler.resumeJob(job, policy(request)) ? resumed(new Pause.OfJob(job)) : Notice.TOO_LATE;
            }
            case "/resume-trigger" -> {
                TriggerKey trigger = Links.trigger(request);
                yield scheduler.resumeTrigger(trigger, policy(request))
                        ? resumed(new Pause.OfTrigger(trigger))
                        : Notice.TOO_LATE;
            }
            case "/reset-trigger" -> ifDone(scheduler.resetTriggerFromErrorState(Links.trigger(request)), Notice.RESET);
            case "/resume-job-group" -> {
                String group = request.required("group");
                scheduler.resumeJobs(GroupMatcher.groupEquals(group), policy(request));
                yield resumed(new Pause.OfJobGroup(group));
            }
            case "/resume-trigger-group" -> {
                String group = request.required("group");
                scheduler.resumeTriggers(GroupMatcher.groupEquals(group), policy(request));
                yield resumed(new Pause.OfTriggerGroup(group));
            }
            case "/resume-all" -> {
                scheduler.resumeAll(policy(request));
                yield Notice.RESUMED;
            }
            default -> throw new Refusal(404, "The dashboard has no such action.");
        };
    }

    private Notice cancelRun(String id) {
        if (!scheduler.cancelRun(id)) {
            return Notice.TOO_LATE;
        }
        // A run that a node has stays owed until that node has ended it.
        return scheduler.getOwedRun(id).isPresent() ? Notice.CANCELLED : Notice.DROPPED;
    }

    private Notice resumed(Pause lifted) {
        return RemainingPauses.after(lifted, scheduler).pauses().isEmpty() ? Notice.RESUMED : Notice.STILL_PAUSED;
    }

    private static ResumePolicy policy(Request request) {
        return request.choice("policy", ResumePolicy.class).orElse(ResumePolicy.CATCH_UP);
    }

    private static Notice ifDone(boolean done, Notice notice) {
        return done ? notice : Notice.TOO_LATE;
    }
}
