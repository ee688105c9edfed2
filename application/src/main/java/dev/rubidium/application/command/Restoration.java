package dev.rubidium.application.command;

import dev.rubidium.NotFoundException;
import dev.rubidium.Snapshot;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.Trigger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stores what is new in a snapshot. */
public final class Restoration {
    private Restoration() {}

    /** If another node stores one of the same keys meanwhile, the transaction runs again. */
    public static Snapshot.Result restore(UnitOfWork work, Snapshot snapshot) {
        StoreTransaction tx = work.tx();
        List<Trigger> definitions =
                snapshot.triggers().stream().map(Snapshot.TriggerAt::trigger).toList();
        Admission.requireDistinct(snapshot.jobs(), JobDetail::key);
        Admission.requireDistinct(definitions, Trigger::key);
        PausedGroups paused = tx.lockPausedGroups();

        Map<String, Calendar> calendars = new TreeMap<>(snapshot.calendars());
        tx.calendarNames().forEach(calendars::remove);
        calendars.forEach((name, calendar) -> work.changes()
                .calendars()
                .insert(new ChangeSet.NamedCalendar(Names.require("calendar name", name), calendar)));
        work.flush();
        Admission admission = new Admission(work, snapshot.jobs(), definitions);

        Set<JobKey> jobKeys = Stream.concat(
                        snapshot.jobs().stream().map(JobDetail::key),
                        definitions.stream().map(Trigger::requireJobKey))
                .collect(Collectors.toSet());
        Map<JobKey, JobRef> jobs =
                new HashMap<>(tx.shareJobs(jobKeys, LockMode.SHARE).rows());
        Set<JobKey> triggered = definitions.stream().map(Trigger::requireJobKey).collect(Collectors.toSet());
        List<JobDetail> newJobs = snapshot.jobs().stream()
                .filter(job -> !jobs.containsKey(job.key()))
                .filter(job -> job.durable() || triggered.contains(job.key()))
                .toList();
        for (JobDetail detail : newJobs) {
            StoredJob job = StoredJob.of(detail, work.node().ids().incarnation());
            jobs.put(job.key(), job.ref());
            JobWriter.put(work, null, job, false);
        }

        Set<TriggerKey> stored = tx.triggers(
                        definitions.stream().map(Trigger::key).collect(Collectors.toSet()))
                .keySet();
        List<Snapshot.TriggerAt> newTriggers = snapshot.triggers().stream()
                .filter(at -> !stored.contains(at.trigger().key()))
                .toList();
        PausedGroups more = snapshot.pausedGroups();
        for (Snapshot.TriggerAt at : newTriggers) {
            more = at.paused()
                    ? more
                    : more.sparing(at.trigger().key(), at.trigger().requireJobKey());
        }
        TriggerWriter writer = new TriggerWriter(work);
        for (Snapshot.TriggerAt at : newTriggers) {
            JobRef job = jobs.get(at.trigger().requireJobKey());
            if (job == null) {
                throw new NotFoundException("Trigger " + at.trigger().key() + " is for job "
                        + at.trigger().jobKey() + ", which is neither stored nor in the snapshot");
            }
            boolean ownPause =
                    at.paused() && more.covering(at.trigger().key(), job.key()).isEmpty();
            writer.put(null, admission.restore(at, job).paused(ownPause ? "it was paused when it was imported" : null));
        }
        writer.write();

        // A repeat must not bring back pauses that have been lifted since.
        if (!calendars.isEmpty() || !newJobs.isEmpty() || !newTriggers.isEmpty() || jobKeys.isEmpty()) {
            work.changes()
                    .setPausedGroups((more.all() ? paused.pausingAll() : paused)
                            .pausingTriggers(more.triggerGroups())
                            .pausingJobs(more.jobGroups()));
        }
        return new Snapshot.Result(calendars.size(), newJobs.size(), newTriggers.size());
    }
}
