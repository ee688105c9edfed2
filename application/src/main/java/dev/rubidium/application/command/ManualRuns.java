package dev.rubidium.application.command;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.history.History;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs occurrences on request, each through a one-off trigger that carries it. */
public final class ManualRuns {
    private ManualRuns() {}

    static Occurrence trigger(UnitOfWork work, JobKey key, JobDataMap data) {
        Admission admission = new Admission(work, LockMode.SHARE);
        StoredJob job = admission.shareJob(key);
        TriggerKey manual = new TriggerKey(TriggerKey.RESERVED_PREFIX + "manual", key.group());
        Occurrence occurrence =
                Occurrence.of(manual, work.node().ids().token(), admission.now(), Occurrence.Cause.MANUAL);
        admission.put(null, admission.carry(occurrence, job, new RunInput(data, Trigger.DEFAULT_PRIORITY, null)));
        return occurrence;
    }

    /** Runs an entry of the history again. */
    public static Occurrence retry(UnitOfWork work, RunId id) {
        Admission admission = new Admission(work, LockMode.SHARE);
        Run run = History.find(work.tx(), id)
                .orElseThrow(() -> new NotFoundException("Run " + id + " is not in the history"));
        RunInput input = run.input();
        if (input == null) {
            throw new IllegalArgumentException(
                    "Run " + id + " succeeded. To run job " + run.job() + " once more, trigger it");
        }
        StoredJob job =
                work.tx().lockJobs(Set.of(run.job()), LockMode.SHARE).rows().get(run.job());
        if (job == null) {
            throw new NotFoundException(
                    "Job " + run.job()
                            + " is no longer stored: it was deleted, or was not durable and went with its last trigger. Add it again first");
        }
        StoredTrigger carrier = admission.carry(run.occurrence().rerun(), job, input);
        if (!work.tx().triggers(Set.of(carrier.key())).isEmpty()) {
            throw new AlreadyExistsException(
                    "Occurrence " + run.occurrence().id() + " of job " + run.job() + " is already waiting or running",
                    null);
        }
        // Read after the carrier, which goes in the commit that records its success.
        History.successAfter(work.tx(), run).ifPresent(success -> {
            throw new AlreadyExistsException(
                    "Occurrence " + run.occurrence().id() + " of job " + run.job() + " has succeeded since, at "
                            + success.endedAt() + ". To run the job once more, trigger it",
                    null);
        });
        admission.put(null, carrier);
        return carrier.occurrence();
    }

    /** Queues a trigger's occurrences in a range, apart from those that are queued or still to come. */
    public static int backfill(UnitOfWork work, TriggerKey key, Instant from, Instant to) {
        Admission admission = new Admission(work, LockMode.SHARE);
        if (from.isAfter(to) || to.isAfter(admission.now())) {
            throw new IllegalArgumentException("A backfill needs a range in the past, not " + from + " to " + to
                    + "; it is now " + admission.now());
        }
        StoredTrigger trigger = work.tx().triggers(Set.of(key)).get(key);
        if (trigger == null || trigger.defect() != null || trigger.carried() != null) {
            throw new NotFoundException("Trigger " + key + " is not stored, or has no schedule to backfill");
        }
        StoredJob job = admission.shareJob(trigger.jobKey());
        Position pending = trigger.progress().position();
        List<Instant> times = trigger.timelineIn(work.calendarsOf(List.of(trigger)))
                .between(Times.roundUp("start of the range", from), to)
                .limit(Scheduler.MAX_BACKFILL + 1L)
                .toList();
        if (times.size() > Scheduler.MAX_BACKFILL) {
            throw new IllegalArgumentException("The range holds more than " + Scheduler.MAX_BACKFILL
                    + " occurrences of trigger " + key + ". Backfill it in parts");
        }
        Set<TriggerKey> queued = new HashSet<>(work.tx().triggerKeys(new TriggerSelection.CarriersOf(Set.of(key))));
        List<StoredTrigger> carriers = times.stream()
                .filter(time -> pending == null || time.isBefore(pending.planned()))
                .map(time -> admission.carry(
                        Occurrence.of(key, trigger.incarnation(), time, Occurrence.Cause.BACKFILL),
                        job,
                        trigger.input(job.definition())))
                .filter(carrier -> !queued.contains(carrier.key()))
                .toList();
        carriers.forEach(carrier -> admission.put(null, carrier));
        return carriers.size();
    }
}
