package dev.rubidium.application.command;

import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stores jobs with their triggers, in one transaction: as new ones, over existing ones, or as a declaration. */
final class JobWriter {
    /** What happens to a job or trigger that is stored already. */
    enum Mode {
        REFUSE,
        REPLACE,
        DECLARE
    }

    private final UnitOfWork work;
    private final Mode mode;
    private final Admission admission;

    JobWriter(UnitOfWork work, Mode mode) {
        this.work = work;
        this.mode = mode;
        this.admission = new Admission(work, LockMode.SHARE);
    }

    /** Stores jobs, and triggers that each name one of them. Returns the triggers as stored. */
    List<StoredTrigger> write(Collection<JobDetail> details, List<Trigger> triggers) {
        admission.require(details, triggers);
        Map<JobKey, Set<TriggerKey>> triggersByJob = new HashMap<>();
        triggers.forEach(trigger -> triggersByJob
                .computeIfAbsent(trigger.requireJobKey(), job -> new HashSet<>())
                .add(trigger.key()));

        // New rows need no locks: the store refuses a key that is taken.
        Set<JobKey> keys = mode == Mode.REFUSE
                ? Set.of()
                : details.stream().map(JobDetail::key).collect(Collectors.toSet());
        Map<LimitKey, Limit> limits =
                work.tx().lockLimits(Removals.limitsOf(keys), LockMode.WAIT).rows();
        Map<JobKey, StoredJob> before = work.tx().lockJobs(keys, LockMode.WAIT).rows();

        Map<JobKey, StoredJob> jobs = new HashMap<>();
        Set<JobKey> reshaped = new HashSet<>();
        Map<TriggerKey, JobKey> dropped = new HashMap<>();
        for (JobDetail detail : details) {
            StoredJob old = before.get(detail.key());
            Set<TriggerKey> own = triggersByJob.getOrDefault(detail.key(), Set.of());
            StoredJob job = newJob(detail, old, own);
            jobs.put(job.key(), job);
            put(work, old, job, limits.containsKey(new LimitKey.OfJob(job.key())));
            if (old != null && changesHowItRuns(old.definition(), detail)) {
                reshaped.add(job.key());
            }
            if (mode == Mode.DECLARE && old != null && old.declaredTriggers() != null) {
                old.declaredTriggers().stream()
                        .filter(key -> !own.contains(key))
                        .forEach(key -> dropped.put(key, job.key()));
            }
        }
        return writeTriggers(triggers, jobs, reshaped, dropped);
    }

    /** Writes a job with the limit that a non-concurrent one has. */
    static void put(UnitOfWork work, @Nullable StoredJob old, StoredJob job, boolean hasLimit) {
        if (job.equals(old)) {
            return;
        }
        if (old != null) {
            work.changes().jobs().delete(old.key());
        }
        work.changes().jobs().insert(job);
        LimitKey limit = new LimitKey.OfJob(job.key());
        if (!job.definition().concurrent() && !hasLimit) {
            work.changes().limits().insert(new Limit(limit, 1));
        } else if (job.definition().concurrent() && hasLimit) {
            work.changes().limits().delete(limit);
        }
        work.tell(listener -> listener.jobAdded(job.definition()));
    }

    private StoredJob newJob(JobDetail detail, @Nullable StoredJob old, Set<TriggerKey> triggers) {
        StoredJob base =
                old != null ? old : StoredJob.of(detail, work.node().ids().token());
        if (mode == Mode.DECLARE) {
            return base.declaredAs(detail, triggers);
        }
        StoredJob job = old == null ? base : old.replacedBy(detail);
        if (job.goesWithLastTrigger()
                && triggers.isEmpty()
                && (old == null
                        || work.tx()
                                .jobsWithTriggers(Set.of(job.key()), Set.of())
                                .isEmpty())) {
            throw new IllegalArgumentException(
                    "Job " + job.key() + " has no trigger, so it must be durable: call storeDurably()");
        }
        return job;
    }

    /** Such a change locks all the job's triggers, so that no acquisition or completion works from the old job. */
    private static boolean changesHowItRuns(JobDetail old, JobDetail detail) {
        return !old.type().equals(detail.type())
                || old.concurrent() != detail.concurrent()
                || old.durable() != detail.durable()
                || !Objects.equals(old.limit(), detail.limit());
    }

    private List<StoredTrigger> writeTriggers(
            List<Trigger> triggers,
            Map<JobKey, StoredJob> jobs,
            Set<JobKey> reshaped,
            Map<TriggerKey, JobKey> dropped) {
        // A dropped trigger's retries and recoveries stay: renaming a trigger must not lose work that is owed.
        Set<TriggerKey> keys = new HashSet<>(dropped.keySet());
        if (mode != Mode.REFUSE) {
            triggers.forEach(trigger -> keys.add(trigger.key()));
        }
        if (!reshaped.isEmpty()) {
            keys.addAll(work.tx().triggerKeys(new TriggerSelection.OfJobs(reshaped)));
        }
        Map<TriggerKey, StoredTrigger> stored =
                new TreeMap<>(work.tx().lockTriggers(keys, LockMode.WAIT).rows());
        Remnants remnants = new Remnants();
        for (StoredTrigger old : List.copyOf(stored.values())) {
            if (old.jobKey().equals(dropped.get(old.key()))) {
                stored.remove(old.key());
                Deletions.unschedule(work, old);
                remnants.note(
                        old, Objects.requireNonNull(jobs.get(old.jobKey())).definition(), null);
            } else if (reshaped.contains(old.jobKey())) {
                StoredTrigger retyped = old.withJobType(Objects.requireNonNull(jobs.get(old.jobKey()))
                        .definition()
                        .type()
                        .name());
                StoredTrigger requeued = old.status().waitingFor() == null
                        ? retyped
                        : retyped.with(old.status().released());
                work.update(old, requeued);
                stored.put(old.key(), requeued);
            }
        }
        List<StoredTrigger> written = new ArrayList<>();
        for (Trigger trigger : triggers) {
            StoredJob job = Objects.requireNonNull(jobs.get(trigger.requireJobKey()));
            StoredTrigger old = stored.get(trigger.key());
            StoredTrigger next = mode == Mode.DECLARE
                    ? admission.declare(trigger, job.definition(), old)
                    : admission.admit(trigger, job, old);
            if (!next.equals(old)) {
                admission.put(old, next);
                remnants.note(old, job.definition(), next);
            }
            written.add(next);
        }
        remnants.write(work);
        return written;
    }
}
