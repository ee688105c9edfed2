package dev.rubidium.application.command;

import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.decision.Skip;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Moves locked triggers along their schedules for a command, and removes those that this uses up. */
final class Moves {
    private Moves() {}

    /** Drops, and records, the times that have passed. */
    static void skipToNow(UnitOfWork work, List<StoredTrigger> triggers) {
        if (triggers.isEmpty()) {
            return;
        }
        Instant now = work.tx().now();
        Map<String, Calendar> calendars = work.calendarsOf(triggers);
        Map<JobKey, StoredJob> jobs = jobsOf(work, triggers);
        List<StoredTrigger> moved = new ArrayList<>();
        for (StoredTrigger trigger : triggers) {
            StoredJob job = jobs.get(trigger.jobKey());
            if (job != null && trigger.dueTime().isBefore(now)) {
                Skip skip = Skip.toNow(trigger, trigger.timelineIn(calendars), now);
                work.record(skip, job.definition(), now);
                work.update(trigger, skip.trigger());
                moved.add(skip.trigger());
            }
        }
        removeEnded(work, moved);
    }

    /** Finds the next times under a calendar that has been replaced. */
    static void recalculate(UnitOfWork work, Collection<StoredTrigger> triggers, Calendar calendar, Instant now) {
        List<StoredTrigger> moved = new ArrayList<>();
        for (StoredTrigger trigger : triggers) {
            if (!trigger.isComplete() && trigger.defect() == null) {
                StoredTrigger next = trigger.movedAlong(
                        calendar,
                        timeline -> timeline.recalculate(
                                trigger.position(), trigger.progress().previousTime(), now));
                work.update(trigger, next);
                moved.add(next);
            }
        }
        removeEnded(work, moved);
    }

    private static void removeEnded(UnitOfWork work, List<StoredTrigger> moved) {
        List<StoredTrigger> complete =
                moved.stream().filter(StoredTrigger::isComplete).toList();
        List<StoredTrigger> busy = Removals.tryRemove(work, complete, jobsOf(work, complete));
        if (!busy.isEmpty()) {
            throw new StaleReadException(busy.get(0).jobKey());
        }
    }

    private static Map<JobKey, StoredJob> jobsOf(UnitOfWork work, List<StoredTrigger> triggers) {
        return work.tx().jobs(triggers.stream().map(StoredTrigger::jobKey).collect(Collectors.toSet()));
    }
}
