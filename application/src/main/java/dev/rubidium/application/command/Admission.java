package dev.rubidium.application.command;

import dev.rubidium.NotFoundException;
import dev.rubidium.Snapshot;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.decision.Declaration;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns definitions into rows. It shares the calendars that they name, so that those cannot change meanwhile. */
final class Admission {
    private final UnitOfWork work;
    private final Map<String, Calendar> calendars;
    private @Nullable Instant now;

    /** Checks that the calendars and limits which these definitions name exist. */
    Admission(UnitOfWork work, Collection<JobDetail> jobs, Collection<Trigger> triggers) {
        this.work = work;
        Map<String, Key> calendarUsers = new HashMap<>();
        Map<LimitKey, Key> limitUsers = new HashMap<>();
        for (JobDetail job : jobs) {
            if (job.limit() != null) {
                limitUsers.put(new LimitKey.Named(job.limit()), job.key());
            }
        }
        for (Trigger trigger : triggers) {
            TriggerOptions options = trigger.options();
            if (options.calendar() != null) {
                calendarUsers.put(options.calendar(), trigger.key());
            }
            if (options.limit() != null) {
                limitUsers.put(new LimitKey.Named(options.limit()), trigger.key());
            }
        }
        this.calendars = work.tx().lockCalendars(calendarUsers.keySet(), LockMode.SHARE);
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

    /** The store's time. It is first asked for once the locks are held, so a wait for them cannot make it stale. */
    Instant now() {
        if (now == null) {
            now = work.now();
        }
        return now;
    }

    /** A new trigger. If the replaced trigger fired in this very millisecond, a cron or daily one skips that time. */
    StoredTrigger admit(Trigger trigger, JobRef job, @Nullable StoredTrigger replaced) {
        boolean byTimeOfDay =
                trigger.schedule() instanceof CronSchedule || trigger.schedule() instanceof DailyTimeIntervalSchedule;
        boolean justFired = replaced != null && now().equals(replaced.progress().previousTime());
        Instant from = byTimeOfDay && justFired ? now().plusMillis(1) : now();
        return StoredTrigger.of(trigger, job.type(), incarnation(), false, zone(), calendar(trigger), from);
    }

    /** A declared trigger, with what it keeps of the stored one. */
    StoredTrigger declare(Trigger trigger, JobRef job, @Nullable StoredTrigger stored) {
        return new Declaration(job.type(), incarnation(), zone(), calendar(trigger), now()).apply(trigger, stored);
    }

    /** A trigger from elsewhere. It is remembered once complete, so that restoring it again does not run it again. */
    StoredTrigger restore(Snapshot.TriggerAt at, JobRef job) {
        Calendar calendar = calendar(at.trigger());
        StoredTrigger fresh =
                StoredTrigger.orComplete(at.trigger(), job.type(), incarnation(), true, zone(), calendar, now());
        Instant next = Times.roundUp("next fire time", at.nextFireTime());
        Instant previous =
                at.previousFireTime() == null ? null : Times.roundUp("previous fire time", at.previousFireTime());
        return fresh.with(TriggerStatus.WAITING, fresh.progress().withFirings(previous, at.timesFired()))
                .moved(fresh.timeline(calendar), times -> Optional.of(times.resumingAt(next, at.timesFired())), now());
    }

    /** Keeps jobs in place while triggers or runs are added to them. Others may add theirs at the same time. */
    static Map<JobKey, JobRef> shareJobs(UnitOfWork work, Set<JobKey> keys) {
        Map<JobKey, JobRef> jobs = work.tx().shareJobs(keys, LockMode.SHARE).rows();
        keys.stream().filter(key -> !jobs.containsKey(key)).findFirst().ifPresent(key -> {
            throw new NotFoundException("Job " + key + " is not stored. Add it first");
        });
        return jobs;
    }

    static JobRef shareJob(UnitOfWork work, JobKey key) {
        return shareJobs(work, Set.of(key)).values().iterator().next();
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

    private long incarnation() {
        return work.node().ids().incarnation();
    }

    private ZoneId zone() {
        return work.node().settings().zone();
    }
}
