package dev.rubidium.application.complete;

import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Brings locked triggers up to date with the ends of their runs, and removes those that are spent. */
final class TriggerAftermath {
    private final UnitOfWork work;
    private final Map<TriggerKey, StoredTrigger> triggers;
    private final Instant now;
    private final Map<TriggerKey, StoredTrigger> complete = new LinkedHashMap<>();

    TriggerAftermath(UnitOfWork work, Map<TriggerKey, StoredTrigger> triggers, Instant now) {
        this.work = work;
        this.triggers = triggers;
        this.now = now;
    }

    void apply(List<Plan> plans) {
        Map<String, Calendar> calendars = work.calendarsOf(triggers.values().stream()
                .filter(trigger -> trigger.status().awaitsOwnRun())
                .toList());
        Set<TriggerKey> justRan = new HashSet<>(plans.size() * 2);
        for (Plan plan : plans) {
            StoredTrigger fired = triggers.get(plan.firing().trigger());
            // Another incarnation means that the trigger was replaced during the run, which then owes it nothing.
            boolean same = fired != null && plan.firing().isOf(fired);
            if (fired != null && same) {
                justRan.add(fired.key());
                Run run = plan.ending().run();
                change(
                        fired,
                        fired.status().awaitsOwnRun()
                                ? delayedFrom(fired, run == null ? now : run.endedAt(), calendars)
                                : fired);
            }
            if (plan.firing().wasHandedBack()) {
                restartDelay(plan);
            }
            if (!plan.furtherTriggers().isEmpty()) {
                applyToOthers(plan, same);
            }
        }

        Removals.removeSpent(work, complete.values(), justRan);
    }

    /** A fixed delay counts from the end of its run, also if that was handed back and so fired by a carrier. */
    private void restartDelay(Plan plan) {
        StoredTrigger origin = triggers.get(plan.firing().occurrence().trigger());
        Run run = plan.ending().run();
        if (run != null
                && origin != null
                && origin.hasFixedDelay()
                && origin.status().state() == TriggerState.WAITING
                && plan.firing().trigger().equals(origin.lastFiringsCarrier())) {
            change(origin, delayedFrom(origin, run.endedAt(), work.calendarsOf(List.of(origin))));
        }
    }

    private void applyToOthers(Plan plan, boolean sameTrigger) {
        StoredJob job = Objects.requireNonNull(plan.job(), "a plan with further triggers has its job");
        StoredTrigger origin = triggers.get(plan.firing().occurrence().trigger());
        int pauseAfter = job.definition().onFailure().pauseAfter();
        if (origin != null && sameTrigger && origin.jobKey().equals(job.key())) {
            if (plan.ending().request() == Ending.Request.UNSCHEDULE_TRIGGER) {
                change(origin, origin.movedTo(Optional.empty()));
            } else if (pauseAfter > 0 && !origin.isComplete()) {
                change(origin, plan.sequel().countedOn(origin, pauseAfter));
            }
        }
        if (plan.ending().request() == Ending.Request.UNSCHEDULE_ALL) {
            plan.furtherTriggers().stream()
                    .map(triggers::get)
                    .filter(trigger -> trigger != null && trigger.jobKey().equals(job.key()) && !trigger.isComplete())
                    .forEach(trigger -> change(trigger, trigger.movedTo(Optional.empty())));
        }
    }

    private static StoredTrigger delayedFrom(StoredTrigger trigger, Instant endedAt, Map<String, Calendar> calendars) {
        StoredTrigger released =
                trigger.status().awaitsOwnRun() ? trigger.with(trigger.status().released()) : trigger;
        try {
            return trigger.defect() != null
                    ? released
                    : released.movedTo(trigger.timelineIn(calendars).afterRunEnded(trigger.position(), endedAt));
        } catch (IllegalArgumentException unusable) {
            return released.with(released.status().failed(String.valueOf(unusable.getMessage())));
        }
    }

    private void change(StoredTrigger before, StoredTrigger after) {
        if (!before.equals(after)) {
            work.update(before, after);
            triggers.put(after.key(), after);
            LimitQueues.sweepSoon(work, before);
        }
        if (after.isComplete()) {
            complete.put(after.key(), after);
        }
    }
}
