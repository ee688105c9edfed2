package dev.rubidium.cli.jobsfile;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.Pages;
import dev.rubidium.cli.yaml.InvalidFileException;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.TriggerInfo;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Brings a scheduler in step with a jobs file. */
public final class Declaration {
    private final JobsFile file;
    private final Scheduler scheduler;
    private final Map<JobDetail, List<Trigger>> jobs = new LinkedHashMap<>();
    private final Set<JobKey> keys = new HashSet<>();

    private Declaration(JobsFile file, Scheduler scheduler) {
        this.file = file;
        this.scheduler = scheduler;
        for (JobsFile.DeclaredJob job : file.jobs()) {
            keys.add(job.detail().key());
            jobs.put(
                    job.detail(),
                    job.triggers().stream()
                            .map(JobsFile.DeclaredTrigger::trigger)
                            .toList());
        }
    }

    /** Stores what is new or changed. Throws an {@link InvalidFileException}, with nothing stored, if it does not fit. */
    public static Declaration apply(JobsFile file, Scheduler scheduler) {
        Declaration declaration = new Declaration(file, scheduler);
        declaration.store();
        return declaration;
    }

    private void store() {
        // Calendars and limits have transactions of their own, so every refusal must come before the first of them.
        Map<String, Calendar> changedCalendars = new LinkedHashMap<>(file.calendars());
        changedCalendars
                .entrySet()
                .removeIf(entry -> scheduler.getCalendar(entry.getKey()).equals(Optional.of(entry.getValue())));
        Instant now = scheduler.now();
        file.jobs().forEach(this::checkOwner);
        file.triggers().forEach(trigger -> check(trigger, changedCalendars.keySet(), now));
        file.listeners().forEach(listener -> listener.addTo(scheduler.listenerManager()));

        changedCalendars.forEach((name, calendar) -> scheduler.addCalendar(name, calendar, true));
        Map<String, Integer> storedLimits = scheduler.limits();
        file.limits().forEach((name, maxRuns) -> {
            if (!maxRuns.equals(storedLimits.get(name))) {
                scheduler.setLimit(name, maxRuns);
            }
        });
        scheduler.declare(jobs);
    }

    /** The stored jobs that this file once declared and no longer has. */
    public List<JobKey> removedJobs() {
        return Pages.jobs(scheduler, JobQuery.all())
                .filter(job -> job.declared()
                        && file.id().equals(job.detail().metadata().get(JobsFile.MARK)))
                .map(JobInfo::key)
                .filter(key -> !keys.contains(key))
                .toList();
    }

    private void checkOwner(JobsFile.DeclaredJob job) {
        JobKey key = job.detail().key();
        if (scheduler
                .getJobDetail(key)
                .filter(stored -> !stored.metadata().containsKey(JobsFile.MARK))
                .isPresent()) {
            throw job.source()
                    .error("The store has a job " + key + " that no jobs file declared."
                            + " Rename this one, or remove that one with 'rubidium delete'");
        }
    }

    private void check(JobsFile.DeclaredTrigger declared, Set<String> changedCalendars, Instant now) {
        Trigger trigger = declared.trigger();
        Optional<TriggerInfo> stored = scheduler.getTrigger(trigger.key());
        if (stored.isPresent()) {
            JobKey owner = stored.get().jobKey();
            if (!owner.equals(trigger.jobKey())
                    && !(keys.contains(owner) && stored.get().declared())) {
                throw declared.source()
                        .error("The store has a trigger " + trigger.key() + " for job " + owner
                                + ". Rename this one, or remove that one with 'rubidium delete --trigger'");
            }
            // A trigger that has run its course since it was stored is no mistake in the file.
            boolean newCalendar = changedCalendars.contains(trigger.options().calendar());
            if (stored.get().trigger().equals(trigger) && !(newCalendar && hasTimesLeft(stored.get(), now))) {
                return;
            }
        }
        file.firstTime(declared, scheduler.settings().zone(), now);
    }

    private static boolean hasTimesLeft(TriggerInfo stored, Instant now) {
        return stored.nextFireTime().isPresent()
                && !StoredTrigger.orComplete(stored.trigger(), "", 0, true, stored.zone(), null, now)
                        .isComplete();
    }
}
