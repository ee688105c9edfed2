package dev.rubidium.application.command;

import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.RunState;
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
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private final Map<JobKey, JobRef> written = new HashMap<>();
    private final Set<JobKey> reshaped = new HashSet<>();
    private final Map<TriggerKey, JobKey> dropped = new HashMap<>();

    JobWriter(UnitOfWork work, Mode mode) {
        this.work = work;
        this.mode = mode;
    }

    /** Stores jobs, and triggers that each name one of them. Returns the triggers that it has placed. */
    List<StoredTrigger> write(Collection<JobDetail> details, List<Trigger> triggers) {
        Admission admission = new Admission(work, details, triggers);
        Map<JobKey, Set<TriggerKey>> triggersByJob = new HashMap<>();
        triggers.forEach(trigger -> triggersByJob
                .computeIfAbsent(trigger.requireJobKey(), job -> new HashSet<>())
                .add(trigger.key()));
        Set<JobKey> unchanged = mode == Mode.DECLARE ? unchanged(details, triggers, triggersByJob) : Set.of();
        writeJobs(details.stream().filter(job -> !unchanged.contains(job.key())).toList(), triggersByJob);
        return writeTriggers(
                triggers.stream()
                        .filter(trigger -> !unchanged.contains(trigger.requireJobKey()))
                        .toList(),
                admission);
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
        announce(work, job);
    }

    private static void announce(UnitOfWork work, StoredJob job) {
        work.tell(job.weight(), listener -> listener.jobAdded(job.definition()));
    }

    /** Most declarations change nothing. Those take no lock, so a node that starts holds up nobody and waits for nobody. */
    private Set<JobKey> unchanged(
            Collection<JobDetail> details, List<Trigger> triggers, Map<JobKey, Set<TriggerKey>> triggersByJob) {
        Map<JobKey, StoredJob> jobs =
                work.tx().wholeJobs(details.stream().map(JobDetail::key).collect(Collectors.toSet()));
        Set<JobKey> same = new HashSet<>();
        for (JobDetail detail : details) {
            StoredJob job = jobs.get(detail.key());
            if (job != null
                    && job.definition().equals(detail)
                    && triggersByJob.getOrDefault(detail.key(), Set.of()).equals(job.declaredTriggers())) {
                same.add(detail.key());
            }
        }
        Map<TriggerKey, StoredTrigger> stored = work.tx()
                .wholeTriggers(triggers.stream()
                        .filter(trigger -> same.contains(trigger.requireJobKey()))
                        .map(Trigger::key)
                        .collect(Collectors.toSet()));
        for (Trigger trigger : triggers) {
            StoredTrigger old = stored.get(trigger.key());
            if (old == null
                    || !old.declared()
                    || old.defect() != null
                    || !old.definition().equals(trigger)) {
                same.remove(trigger.requireJobKey());
            }
        }
        return same;
    }

    private void writeJobs(List<JobDetail> details, Map<JobKey, Set<TriggerKey>> triggersByJob) {
        JobLocks locks = mode == Mode.REFUSE ? JobLocks.NONE : JobLocks.take(work.tx(), details);
        Map<JobKey, StoredJob> locked = locks.jobs();
        Map<JobKey, StoredJob> before = mode == Mode.DECLARE ? Payloads.ofJobs(work.tx(), locked.values()) : locked;
        Set<JobKey> changed = new HashSet<>();
        for (JobDetail detail : details) {
            StoredJob old = before.get(detail.key());
            Set<TriggerKey> own = triggersByJob.getOrDefault(detail.key(), Set.of());
            StoredJob job = newJob(detail, old, own);
            written.put(job.key(), job.ref());
            if (old == null || locks.exclusive()) {
                put(work, old, job, locks.limits().contains(new LimitKey.OfJob(job.key())));
            } else if (!job.equals(old)) {
                work.changes().redefinedJobs().add(job);
                announce(work, job);
            }
            if (old == null) {
                continue;
            }
            if (!job.equals(old)) {
                changed.add(job.key());
            }
            if (JobLocks.isReshaped(old, detail)) {
                reshaped.add(job.key());
            }
            if (mode == Mode.DECLARE && old.declaredTriggers() != null) {
                old.declaredTriggers().stream()
                        .filter(key -> !own.contains(key))
                        .forEach(key -> dropped.put(key, job.key()));
            }
        }
        if (!changed.isEmpty()) {
            work.recall(run -> changed.contains(run.jobKey()));
        }
    }

    private StoredJob newJob(JobDetail detail, @Nullable StoredJob old, Set<TriggerKey> triggers) {
        StoredJob base =
                old != null ? old : StoredJob.of(detail, work.node().ids().incarnation());
        if (mode == Mode.DECLARE) {
            return base.declaredAs(detail, triggers);
        }
        StoredJob job = old == null ? base : old.replacedBy(detail);
        if (job.goesWithLastTrigger()
                && triggers.isEmpty()
                && (old == null || work.tx().jobsInUse(Set.of(job.key())).isEmpty())) {
            throw new IllegalArgumentException(
                    "Job " + job.key() + " has no trigger, so it must be durable: call storeDurably()");
        }
        return job;
    }

    private List<StoredTrigger> writeTriggers(List<Trigger> triggers, Admission admission) {
        NavigableSet<TriggerKey> named = new TreeSet<>(dropped.keySet());
        if (mode != Mode.REFUSE) {
            triggers.forEach(trigger -> named.add(trigger.key()));
        }
        Map<TriggerKey, StoredTrigger> stored = lockAndReshape(named);
        if (mode == Mode.DECLARE) {
            stored.putAll(Payloads.ofTriggers(work.tx(), stored.values()));
        }
        TriggerWriter writer = new TriggerWriter(work);
        for (StoredTrigger old : List.copyOf(stored.values())) {
            if (old.jobKey().equals(dropped.get(old.key()))) {
                stored.remove(old.key());
                writer.drop(old);
            }
        }
        List<StoredTrigger> placed = new ArrayList<>();
        for (Trigger trigger : triggers) {
            JobRef job = refOf(trigger.requireJobKey());
            StoredTrigger old = stored.get(trigger.key());
            StoredTrigger next =
                    mode == Mode.DECLARE ? admission.declare(trigger, job, old) : admission.admit(trigger, job, old);
            if (!next.equals(old)) {
                writer.put(old, next);
            }
            placed.add(next);
        }
        writer.write();
        return placed;
    }

    /** Locks the named triggers and returns them. Those of reshaped jobs are requeued on the way, all in key order. */
    private Map<TriggerKey, StoredTrigger> lockAndReshape(NavigableSet<TriggerKey> named) {
        Map<TriggerKey, StoredTrigger> stored = new TreeMap<>();
        NavigableSet<TriggerKey> left = new TreeSet<>(named);
        Consumer<Collection<TriggerKey>> lock = keys -> work.lockTriggers(keys).forEach(old -> {
            StoredTrigger requeued = old;
            if (reshaped.contains(old.jobKey())) {
                requeued = old.with(
                                old.waitingFor() == null
                                        ? old.status()
                                        : old.status().released())
                        .withJobType(refOf(old.jobKey()).type());
                work.update(old, requeued);
            }
            if (named.contains(old.key())) {
                stored.put(old.key(), requeued);
            }
        });
        if (!reshaped.isEmpty()) {
            work.forEachPage(new TriggerSelection.OfJobs(reshaped), Pages.SIZE + reshaped.size(), page -> {
                Set<TriggerKey> upToLast = left.headSet(page.get(page.size() - 1), true);
                lock.accept(Stream.concat(page.stream(), upToLast.stream()).toList());
                upToLast.clear();
            });
        }
        lock.accept(left);
        if (!reshaped.isEmpty()) {
            work.forEachPage(
                    new RunSelection.OfJobs(reshaped),
                    ids -> Withdrawals.lock(work, ids).stream()
                            .filter(run -> !run.isClaimed())
                            .forEach(run -> work.update(
                                    run,
                                    run.withJobType(refOf(run.jobKey()).type()).with(RunState.READY))));
        }
        return stored;
    }

    private JobRef refOf(JobKey job) {
        return Objects.requireNonNull(written.get(job));
    }
}
