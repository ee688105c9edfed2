package dev.rubidium.monitoring;

import dev.rubidium.Inspecting;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The pauses that still hold some of the work that a lifted pause covered.
 *
 * @param pauses each of them once
 * @param partial whether there was more to look at than one page of jobs and one of paused triggers
 */
public record RemainingPauses(List<Pause> pauses, boolean partial) {

    /** Looks at a bounded number of rows. */
    public static RemainingPauses after(Pause lifted, Inspecting scheduler) {
        TriggerQuery paused = TriggerQuery.all().inState(TriggerState.PAUSED);
        if (lifted instanceof Pause.OfTrigger own) {
            return new RemainingPauses(
                    scheduler.getTrigger(own.trigger()).map(TriggerInfo::pauses).orElse(List.of()), false);
        }
        if (lifted instanceof Pause.OfJob own) {
            return new RemainingPauses(scheduler.pausesOn(own.job()), false)
                    .and(scheduler.triggers(paused.ofJob(own.job())), trigger -> true);
        }
        RemainingPauses everything = new RemainingPauses(
                scheduler.pausedGroups().all() ? List.of(new Pause.OfEverything()) : List.of(), false);
        if (lifted instanceof Pause.OfTriggerGroup group) {
            return everything.and(
                    scheduler.triggers(paused.inGroups(GroupMatcher.groupEquals(group.group()))), trigger -> true);
        }
        if (lifted instanceof Pause.OfJobGroup group) {
            Page<JobInfo> jobs = scheduler.jobs(JobQuery.all().inGroups(GroupMatcher.groupEquals(group.group())));
            Stream<Pause> ofJobs = jobs.items().stream().filter(JobInfo::paused).map(job -> new Pause.OfJob(job.key()));
            return everything
                    .and(ofJobs, jobs.hasMore())
                    .and(
                            scheduler.triggers(paused),
                            trigger -> trigger.jobKey().group().equals(group.group()));
        }
        return everything;
    }

    private RemainingPauses and(Page<TriggerInfo> triggers, Predicate<TriggerInfo> covered) {
        return and(
                triggers.items().stream().filter(covered).flatMap(trigger -> trigger.pauses().stream()),
                triggers.hasMore());
    }

    private RemainingPauses and(Stream<Pause> more, boolean hasMore) {
        return new RemainingPauses(
                Stream.concat(pauses.stream(), more).distinct().toList(), partial || hasMore);
    }
}
