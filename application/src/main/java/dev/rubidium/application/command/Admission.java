package dev.rubidium.application.command;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.NotFoundException;
import dev.rubidium.Snapshot;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.decision.Declaration;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns definitions into rows, under the gate, which keeps calendars and remembered pauses from changing meanwhile. */
final class Admission {
    private final UnitOfWork work;
    private final StoreTransaction.Gate gate;
    private final Map<String, Calendar> calendars = new HashMap<>();

    Admission(UnitOfWork work, LockMode gateMode) {
        this.work = work;
        this.gate = work.tx().lockGate(gateMode);
        work.node().clock().sync(gate.now());
    }

    Instant now() {
        return gate.now();
    }

    PausedGroups pausedGroups() {
        return gate.pausedGroups();
    }

    /** Knows of a calendar that this work is adding. */
    void supply(String name, Calendar calendar) {
        calendars.put(name, calendar);
    }

    /** Reads the calendars that these definitions name, and checks that those and their limits exist. */
    void require(Collection<JobDetail> jobs, Collection<Trigger> triggers) {
        Map<String, Key> calendarUsers = new HashMap<>();
        Map<LimitKey, Key> limitUsers = new HashMap<>();
        jobs.stream()
                .filter(job -> job.limit() != null)
                .forEach(job -> limitUsers.put(new LimitKey.Named(Objects.requireNonNull(job.limit())), job.key()));
        for (Trigger trigger : triggers) {
            TriggerOptions options = trigger.options();
            if (options.calendar() != null && !calendars.containsKey(options.calendar())) {
                calendarUsers.put(options.calendar(), trigger.key());
            }
            if (options.limit() != null) {
                limitUsers.put(new LimitKey.Named(options.limit()), trigger.key());
            }
        }
        calendars.putAll(work.tx().calendars(calendarUsers.keySet()));
        calendarUsers.forEach((name, user) -> {
            if (!calendars.containsKey(name)) {
                throw new NotFoundException(
                        user + " names calendar '" + name + "', which is not stored. Add the calendar first");
            }
        });
        Map<LimitKey, Limit> limits = work.tx().limits(limitUsers.keySet());
        limitUsers.forEach((limit, user) -> {
            if (!limits.containsKey(limit)) {
                throw new NotFoundException(user + " names " + limit + ", which is not set. Set the limit first");
            }
        });
    }

    /** A new trigger, paused if its group is. It does not fire again for a time of day that the replaced one just has. */
    StoredTrigger admit(Trigger trigger, StoredJob job, @Nullable StoredTrigger replaced) {
        boolean byTimeOfDay =
                trigger.schedule() instanceof CronSchedule || trigger.schedule() instanceof DailyTimeIntervalSchedule;
        boolean justFired = replaced != null && now().equals(replaced.progress().previousTime());
        Instant from = byTimeOfDay && justFired ? now().plusMillis(1) : now();
        return pausedGroups()
                .applyTo(StoredTrigger.of(
                        trigger, job.definition().type().name(), token(), false, zone(), calendar(trigger), from));
    }

    /** A declared trigger, with what it keeps of the stored one. */
    StoredTrigger declare(Trigger trigger, JobDetail job, @Nullable StoredTrigger stored) {
        StoredTrigger declared =
                new Declaration(job.type().name(), token(), zone(), calendar(trigger), now()).apply(trigger, stored);
        return stored == null || stored.defect() != null ? pausedGroups().applyTo(declared) : declared;
    }

    /** A trigger from elsewhere. It is remembered once complete, so that restoring it again does not run it again. */
    StoredTrigger restore(Snapshot.TriggerAt at, StoredJob job) {
        StoredTrigger fresh = StoredTrigger.orComplete(
                at.trigger(), job.definition().type().name(), token(), true, zone(), calendar(at.trigger()), now());
        Position position = fresh.timeline(calendar(at.trigger()))
                .resumingAt(Times.roundUp("next fire time", at.nextFireTime()), at.timesFired());
        Instant previous =
                at.previousFireTime() == null ? null : Times.roundUp("previous fire time", at.previousFireTime());
        StoredTrigger restored =
                fresh.with(TriggerStatus.WAITING, new TriggerProgress(position, previous, at.timesFired(), 0));
        return at.paused()
                ? restored.paused("it was paused when it was imported")
                : pausedGroups().applyTo(restored);
    }

    /** A one-off trigger that runs an occurrence now, paused if its group is. */
    StoredTrigger carry(Occurrence occurrence, StoredJob job, RunInput input) {
        return pausedGroups().applyTo(StoredTrigger.carrying(occurrence, job.definition(), input, now(), token()));
    }

    /** Locks a job so that it stays while triggers are added to it. Others may add theirs at the same time. */
    StoredJob shareJob(JobKey key) {
        return shareJobs(Set.of(key)).values().iterator().next();
    }

    Map<JobKey, StoredJob> shareJobs(Set<JobKey> keys) {
        Map<JobKey, StoredJob> jobs = work.tx().lockJobs(keys, LockMode.SHARE).rows();
        keys.stream().filter(key -> !jobs.containsKey(key)).findFirst().ifPresent(key -> {
            throw new NotFoundException("Job " + key + " is not stored. Add it first");
        });
        return jobs;
    }

    /** Writes a trigger over the locked one that has its key, if there is one. */
    void put(@Nullable StoredTrigger stored, StoredTrigger trigger) {
        if (stored != null) {
            if (!stored.jobKey().equals(trigger.jobKey())) {
                throw new AlreadyExistsException(
                        "Trigger " + stored.key() + " belongs to job " + stored.jobKey() + ", not " + trigger.jobKey()
                                + ". Give it another name, or unschedule it first",
                        null);
            }
            work.changes().triggers().delete(stored.key());
            LimitQueues.sweepSoon(work, stored);
        }
        work.changes().triggers().insert(trigger);
        work.tell(listener -> listener.jobScheduled(trigger.definition()));
    }

    /** Checks the keys that users may give, and that no two are the same. */
    static <T> void requireDistinct(Collection<T> definitions, Function<T, Key> keyOf) {
        Set<Key> seen = new HashSet<>();
        for (T definition : definitions) {
            Key key = keyOf.apply(definition);
            if (key instanceof TriggerKey trigger && trigger.isReserved()) {
                throw new IllegalArgumentException(
                        "Trigger names that start with '" + TriggerKey.RESERVED_PREFIX + "' are reserved: " + key);
            }
            if (!seen.add(key)) {
                throw new IllegalArgumentException(
                        (key instanceof JobKey ? "Job " : "Trigger ") + key + " is given twice");
            }
        }
    }

    private @Nullable Calendar calendar(Trigger trigger) {
        String name = trigger.options().calendar();
        return name == null ? null : calendars.get(name);
    }

    private long token() {
        return work.node().ids().token();
    }

    private ZoneId zone() {
        return work.node().settings().zone();
    }
}
