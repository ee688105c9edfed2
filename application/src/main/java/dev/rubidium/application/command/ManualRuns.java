package dev.rubidium.application.command;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes runs on request: of a job now, of an entry of the history again, or of a trigger's past times. */
public final class ManualRuns {
    private ManualRuns() {}

    static Occurrence trigger(UnitOfWork work, JobKey key, JobDataMap data) {
        JobRef job = Admission.shareJob(work, key);
        Instant now = work.now();
        Occurrence occurrence =
                Occurrence.withoutTrigger(key, work.node().ids().incarnation(), now, Occurrence.Cause.MANUAL);
        work.changes()
                .runs()
                .insert(StoredRun.owed(job, occurrence, RunInput.of(new Origin.Manual(), data), null, now));
        return occurrence;
    }

    private static Run rerunnable(RowReader reader, RunId id) {
        Run entry = reader.wholeEntries(Set.of(id)).get(id);
        if (entry == null) {
            throw new NotFoundException("Run " + id + " is not in the history");
        }
        if (entry.input() == null) {
            String why = entry.outcome() == Outcome.SUCCEEDED ? " succeeded" : " was stored without its data";
            throw new IllegalArgumentException(
                    "Run " + id + why + ". To run job " + entry.job() + " once more, trigger it");
        }
        return entry;
    }

    /** Makes the run of an entry of the history owed again. */
    public static Occurrence rerun(UnitOfWork work, RunId id) {
        Run entry = rerunnable(work.tx(), id);
        RunInput input = Objects.requireNonNull(entry.input());
        Occurrence occurrence = entry.occurrence().rerun();
        JobRef job = jobOf(work, entry);
        StoredRun.Place place = null;
        if (input.origin() instanceof Origin.Scheduled scheduled && scheduled.oneOff()) {
            place = holdKey(work, occurrence, input, job);
        }
        if (!work.tx().lockRuns(Set.of(occurrence.id()), LockMode.WAIT).rows().isEmpty()) {
            throw refusal(entry, "is already waiting or running");
        }
        // Read after the run, which goes in the commit that records its success.
        work.tx().successOf(occurrence.id(), entry.endedAt()).ifPresent(end -> {
            throw refusal(entry, "has succeeded since, at " + end + ". To run the job once more, trigger it");
        });
        work.changes().runs().insert(StoredRun.owed(job, occurrence, input, place, work.now()));
        return occurrence;
    }

    /** Queues a trigger's occurrences in a range, apart from those that are owed or still to come. */
    public static int backfill(UnitOfWork work, TriggerKey key, Instant from, Instant to) {
        Instant now = work.now();
        if (from.isAfter(to) || to.isAfter(now)) {
            throw new IllegalArgumentException(
                    "A backfill needs a range in the past, not " + from + " to " + to + "; it is now " + now);
        }
        StoredTrigger trigger = work.tx().wholeTriggers(Set.of(key)).get(key);
        if (trigger == null || trigger.defect() != null) {
            throw new NotFoundException("Trigger " + key + " is not stored, or has no schedule to backfill");
        }
        JobRef job = Admission.shareJob(work, trigger.jobKey());
        List<Instant> times = trigger.timelineIn(work.calendarsOf(List.of(trigger)))
                .between(Times.roundUp("start of the range", from), to)
                .limit(Scheduler.MAX_BACKFILL + 1L)
                .toList();
        if (times.size() > Scheduler.MAX_BACKFILL) {
            throw new IllegalArgumentException("The range holds more than " + Scheduler.MAX_BACKFILL
                    + " occurrences of trigger " + key + ". Backfill it in parts");
        }
        List<Instant> past =
                times.stream().filter(time -> isPast(trigger, time)).toList();
        // The trigger is locked only for the latest times, the ones that a hand-back can make it fire again, so that
        // its live schedule does not wait for the rest.
        int latest = Math.max(0, past.size() - Pages.SIZE);
        int queued = 0;
        for (int start = 0; start < latest; start += Pages.SIZE) {
            queued += queue(work, trigger, job, past.subList(start, Math.min(latest, start + Pages.SIZE)), now);
        }
        StoredTrigger locked =
                work.tx().lockTriggers(Set.of(key), LockMode.WAIT).rows().get(key);
        if (locked == null || locked.incarnation() != trigger.incarnation()) {
            throw new StaleReadException(key);
        }
        return queued
                + queue(
                        work,
                        trigger,
                        job,
                        past.subList(latest, past.size()).stream()
                                .filter(time -> isPast(locked, time))
                                .toList(),
                        now);
    }

    private static boolean isPast(StoredTrigger trigger, Instant time) {
        Position pending = trigger.progress().position();
        return pending == null || time.isBefore(pending.planned());
    }

    private static int queue(UnitOfWork work, StoredTrigger trigger, JobRef job, List<Instant> times, Instant now) {
        Map<String, Occurrence> occurrences = new LinkedHashMap<>();
        for (Instant time : times) {
            Occurrence occurrence =
                    Occurrence.of(trigger.key(), trigger.incarnation(), time, Occurrence.Cause.BACKFILL);
            occurrences.put(occurrence.id(), occurrence);
        }
        occurrences
                .keySet()
                .removeAll(work.tx().runs(Set.copyOf(occurrences.keySet())).keySet());
        RunInput input = RunInput.of(new Origin.Backfill(), trigger.definition(), null, null);
        for (List<Occurrence> part : Payloads.inParts(List.copyOf(occurrences.values()), each -> input.weight())) {
            part.forEach(occurrence -> work.changes().runs().insert(StoredRun.owed(job, occurrence, input, null, now)));
            work.flush();
        }
        return occurrences.size();
    }

    /** Shares the entry's job or, if that has gone with its last trigger, stores it again. */
    private static JobRef jobOf(UnitOfWork work, Run entry) {
        Run.JobCopy copy = entry.jobCopy();
        JobRef stored =
                work.tx().shareJobs(Set.of(entry.job()), LockMode.SHARE).rows().get(entry.job());
        if (stored == null && copy == null) {
            throw new NotFoundException(
                    "Job " + entry.job() + " is no longer stored: it was deleted. Add it again first");
        }
        if (stored == null) {
            StoredJob job = StoredJob.of(Objects.requireNonNull(copy).detail(), copy.incarnation());
            JobWriter.put(work, null, job, false);
            return job.ref();
        }
        if (copy != null && copy.incarnation() != stored.incarnation()) {
            StoredJob other = Objects.requireNonNull(
                    work.tx().wholeJobs(Set.of(entry.job())).get(entry.job()));
            if (other.goesWithLastTrigger() && !other.detail().equals(copy.detail())) {
                throw refusal(
                        entry,
                        "cannot run now: another job, with other data or options, has the key. Retry it once that has gone");
            }
        }
        return stored;
    }

    /** A one-off's key is held again, and a newer trigger under it waits, until the rerun has ended. */
    private static StoredRun.@Nullable Place holdKey(
            UnitOfWork work, Occurrence occurrence, RunInput input, JobRef job) {
        TriggerKey key = occurrence.trigger();
        StoredTrigger trigger =
                work.tx().lockTriggers(Set.of(key), LockMode.WAIT).rows().get(key);
        if (!work.tx().firstRuns(Set.of(key)).isEmpty()) {
            throw new AlreadyExistsException("A run under the key " + key + " is already waiting or running", null);
        }
        if (trigger != null && !trigger.jobKey().equals(job.key())) {
            // That job's deletion would take the row away, and free the key in the middle of the rerun.
            throw new AlreadyExistsException(
                    "The key " + key + " now belongs to a trigger of job " + trigger.jobKey()
                            + ". Retry once that has gone",
                    null);
        }
        if (trigger == null) {
            trigger = StoredTrigger.spentOn(
                    occurrence, input, job, work.node().ids().incarnation());
            work.changes().triggers().insert(trigger);
        } else if (!trigger.isComplete()) {
            work.update(trigger, trigger.with(trigger.status().blockedBy(null)));
            return null;
        }
        return new StoredRun.Place(trigger.incarnation(), Position.at(occurrence.plannedTime()));
    }

    private static AlreadyExistsException refusal(Run entry, String why) {
        return new AlreadyExistsException(
                "Occurrence " + entry.occurrence().id() + " of job " + entry.job() + " " + why, null);
    }
}
