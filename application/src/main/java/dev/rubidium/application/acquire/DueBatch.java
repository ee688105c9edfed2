package dev.rubidium.application.acquire;

import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.run.Assignment;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.decision.Acquisition;
import dev.rubidium.domain.internal.decision.Decision;
import dev.rubidium.domain.internal.decision.Skip;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.limit.Slots;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The triggers that one transaction has locked because they are due: asks the domain, and writes what it decides. */
public final class DueBatch {
    /** How long a trigger is left alone when a row that it needs is busy. */
    private static final Duration RECHECK = Duration.ofMillis(10);

    private final UnitOfWork work;
    private final List<StoredTrigger> due;
    private final Instant now;
    private final Map<JobKey, StoredJob> jobs;
    private final Acquisition acquisition;
    private final Map<StoredTrigger, Decision> endedWithoutRun = new LinkedHashMap<>();

    /** Reads the jobs and calendars of these locked triggers. */
    public DueBatch(UnitOfWork work, List<StoredTrigger> due, Instant now) {
        this.work = work;
        this.due = due;
        this.now = now;
        Set<JobKey> keys = new LinkedHashSet<>();
        due.forEach(trigger -> keys.add(trigger.jobKey()));
        this.jobs = new HashMap<>(work.tx().jobs(keys));
        this.acquisition = new Acquisition(now, work.node().settings().misfireThreshold(), jobs, work.calendarsOf(due));
    }

    /** Applies misfire policies, and fires nothing. */
    public void handleMisfires() {
        due.forEach(trigger -> write(trigger, acquisition.handleMisfire(trigger)));
        removeEnded();
    }

    /**
     * Fires what it can, in order, until it reaches a trigger for which there is no room.
     *
     * @param room the most firings to commit
     * @param freeWorkers how many of them start at once; one beyond those is only reserved
     */
    Fired fire(long member, int room, int freeWorkers) {
        Set<LimitKey> limits = new HashSet<>();
        Set<JobKey> skipping = new HashSet<>();
        for (StoredTrigger trigger : due) {
            limits.addAll(limitsOf(trigger));
            if (trigger.definition().options().overlap() == OverlapPolicy.SKIP) {
                skipping.add(trigger.jobKey());
            }
        }
        Locked<LimitKey, Limit> locked = work.tx().lockLimits(limits, LockMode.TRY);
        List<Firing> holders = LimitQueues.holders(work, limits, skipping);
        Slots slots = LimitQueues.slots(limits, locked.rows(), holders);
        Set<TriggerKey> handedBack = withLastRunHandedBack();
        Set<TriggerKey> running = new HashSet<>(handedBack);
        holders.forEach(firing -> running.add(firing.occurrence().trigger()));
        refreshSavedData(limits);

        Supplier<FiringId> ids = () -> work.node().ids().firing(member);
        List<Assignment> assignments = new ArrayList<>();

        int decided = 0;
        for (StoredTrigger trigger : due) {
            StoredJob job = jobs.get(trigger.jobKey());
            Decision decision;
            if (!locked.busy().isEmpty() && limitsOf(trigger).stream().anyMatch(locked.busy()::contains)) {
                decision = postponed(trigger);
            } else if (trigger.hasFixedDelay() && handedBack.contains(trigger.key())) {
                decision = acquisition.delayAgain(trigger);
            } else {
                decision = acquisition.decide(trigger, slots, running, ids);
            }
            Firing firing = decision.firing();
            if (firing != null && job != null) {
                if (assignments.size() >= room) {
                    break;
                }
                if (assignments.size() >= freeWorkers && work.node().store().isDurable()) {
                    firing = firing.with(Firing.Status.RESERVED);
                }
                slots.take(firing.job(), firing.input().limit());
                work.changes().firings().insert(firing);
                assignments.add(Assignment.of(firing, job, trigger, decision.trigger()));
            } else if (limitsOf(trigger).size() > (decision.trigger().status().waitingFor() == null ? 0 : 1)) {
                LimitQueues.sweepSoon(work);
            }
            write(trigger, decision);
            decided++;
        }
        removeEnded();
        return new Fired(assignments, decided);
    }

    /** The triggers that keep their runs apart, and whose last run was handed back and still waits or runs. */
    private Set<TriggerKey> withLastRunHandedBack() {
        Set<TriggerKey> carriers = due.stream()
                .filter(trigger -> trigger.hasFixedDelay()
                        || trigger.definition().options().overlap() == OverlapPolicy.SKIP)
                .flatMap(trigger -> Stream.ofNullable(trigger.lastFiringsCarrier()))
                .collect(Collectors.toSet());
        return work.tx().triggers(carriers).values().stream()
                .filter(carrier ->
                        carrier.carried() != null && carrier.carried().cause() == Occurrence.Cause.SCHEDULE)
                .filter(carrier ->
                        carrier.status().error() == null && carrier.status().pausedBy() == null)
                .map(StoredTrigger::origin)
                .collect(Collectors.toSet());
    }

    /** The last run of a non-concurrent job may have saved its data between the first read and the lock. */
    private void refreshSavedData(Set<LimitKey> limits) {
        if (!limits.isEmpty()) {
            jobs.putAll(work.tx()
                    .jobs(jobs.values().stream()
                            .filter(job -> job.definition().persistsData())
                            .map(StoredJob::key)
                            .collect(Collectors.toSet())));
        }
    }

    private List<LimitKey> limitsOf(StoredTrigger trigger) {
        StoredJob job = jobs.get(trigger.jobKey());
        return job == null ? List.of() : Acquisition.limitsOf(trigger, job.definition());
    }

    private Decision postponed(StoredTrigger trigger) {
        return Decision.only(trigger.with(trigger.status().postponedTo(now.plus(RECHECK))));
    }

    private void write(StoredTrigger before, Decision decision) {
        if (decision.firing() == null && decision.trigger().isComplete()) {
            endedWithoutRun.put(before, decision);
        } else {
            work.update(before, decision.trigger());
            recordSkips(decision);
        }
    }

    private void removeEnded() {
        List<StoredTrigger> complete =
                endedWithoutRun.values().stream().map(Decision::trigger).toList();
        Set<StoredTrigger> busy = new HashSet<>(Removals.tryRemove(work, complete, jobs));
        endedWithoutRun.forEach((before, proposed) -> {
            Decision decision = busy.contains(proposed.trigger()) ? postponed(before) : proposed;
            work.update(before, decision.trigger());
            recordSkips(decision);
        });
    }

    private void recordSkips(Decision decision) {
        for (Skip skip : decision.skips()) {
            work.record(
                    skip,
                    Objects.requireNonNull(jobs.get(skip.trigger().jobKey())).definition(),
                    now);
        }
    }

    /**
     * What came of a batch.
     *
     * @param assignments the runs to start after the commit
     * @param decided how many triggers were dealt with; the rest are still due
     */
    record Fired(List<Assignment> assignments, int decided) {}
}
