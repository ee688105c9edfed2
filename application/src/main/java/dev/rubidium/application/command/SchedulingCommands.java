package dev.rubidium.application.command;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.Scheduling;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.store.DuplicateKeyException;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls that change jobs and triggers, in the scheduler's transactions or a caller's. */
public final class SchedulingCommands implements Scheduling {
    private final NodeContext node;
    private final Transactions transactions;
    private final JobTypes types;
    private final Deletions deletions;

    /** Commands that run in these transactions. */
    public SchedulingCommands(NodeContext node, Transactions transactions, JobTypes types) {
        this.node = node;
        this.transactions = transactions;
        this.types = types;
        this.deletions = new Deletions(node, transactions);
    }

    @Override
    public void declare(Map<JobDetail, ? extends Collection<Trigger>> jobs) {
        Stream.concat(
                        jobs.keySet().stream().<Key>map(JobDetail::key),
                        jobs.values().stream().flatMap(Collection::stream).map(Trigger::key))
                .filter(key -> key.name().startsWith(Trigger.UNNAMED_PREFIX))
                .findFirst()
                .ifPresent(key -> {
                    throw new IllegalArgumentException("A declared " + (key instanceof JobKey ? "job" : "trigger")
                            + " needs a name, by which the next start finds it: call withIdentity");
                });
        write(jobs, JobWriter.Mode.DECLARE);
    }

    @Override
    public Instant scheduleJob(JobDetail job, Trigger trigger) {
        return firstTime(
                write(Map.of(job, List.of(trigger)), JobWriter.Mode.REFUSE).get(0));
    }

    @Override
    public Instant scheduleJob(Trigger trigger) {
        return firstTime(add(List.of(trigger), false).get(0));
    }

    @Override
    public void scheduleJobs(Map<JobDetail, ? extends Collection<Trigger>> jobs, boolean replace) {
        write(jobs, replace ? JobWriter.Mode.REPLACE : JobWriter.Mode.REFUSE);
    }

    @Override
    public void scheduleJobs(Collection<Trigger> triggers, boolean replace) {
        add(List.copyOf(triggers), replace);
    }

    @Override
    public void addJob(JobDetail job, boolean replace) {
        scheduleJobs(Map.of(job, List.<Trigger>of()), replace);
    }

    @Override
    public Optional<Instant> rescheduleJob(TriggerKey key, Trigger replacement) {
        Admission.requireDistinct(List.of(replacement), Trigger::key);
        return transactions.call(work -> {
            StoredTrigger seen = work.tx().triggers(Set.of(key)).get(key);
            if (seen == null) {
                return Optional.empty();
            }
            Trigger trigger = replacement.forJob(seen.jobKey());
            Admission admission = new Admission(work, List.of(), List.of(trigger));
            JobRef job = work.tx()
                    .shareJobs(Set.of(seen.jobKey()), LockMode.SHARE)
                    .rows()
                    .get(seen.jobKey());
            Map<TriggerKey, StoredTrigger> locked = work.tx()
                    .lockTriggers(new HashSet<>(List.of(key, trigger.key())), LockMode.WAIT)
                    .rows();
            StoredTrigger old = locked.get(key);
            if (job == null || old == null || !old.jobKey().equals(job.key())) {
                throw new StaleReadException(key);
            }
            if (locked.size() > 1) {
                throw taken(trigger.key(), null);
            }
            StoredTrigger next = admission.admit(trigger, job, old);
            if (key.equals(next.key())) {
                work.tell(listener -> listener.jobUnscheduled(key));
            }
            TriggerWriter writer = new TriggerWriter(work);
            writer.put(old, next);
            writer.write();
            return Optional.of(firstTime(next));
        });
    }

    @Override
    public boolean unscheduleJobs(Collection<TriggerKey> keys) {
        return deletions.unschedule(Set.copyOf(keys));
    }

    @Override
    public boolean deleteJobs(Collection<JobKey> keys) {
        return deletions.deleteJobs(Set.copyOf(keys));
    }

    @Override
    public Occurrence triggerJob(JobKey key, JobDataMap data) {
        return transactions.call(work -> ManualRuns.trigger(work, key, data));
    }

    private List<StoredTrigger> write(Map<JobDetail, ? extends Collection<Trigger>> jobs, JobWriter.Mode mode) {
        List<Trigger> triggers = new ArrayList<>();
        jobs.forEach((job, own) -> own.forEach(trigger -> triggers.add(trigger.forJob(job.key()))));
        Admission.requireDistinct(jobs.keySet(), JobDetail::key);
        Admission.requireDistinct(triggers, Trigger::key);
        for (JobDetail job : jobs.keySet()) {
            if (types.learn(job.type())) {
                node.alarms().checkIn().ring();
                node.alarms().acquire().ring();
            }
        }
        Function<UnitOfWork, List<StoredTrigger>> body =
                work -> new JobWriter(work, mode).write(jobs.keySet(), triggers);
        return mode == JobWriter.Mode.REFUSE ? insert(body, jobs.keySet(), triggers) : transactions.call(body);
    }

    private List<StoredTrigger> add(List<Trigger> triggers, boolean replace) {
        Admission.requireDistinct(triggers, Trigger::key);
        Set<JobKey> jobKeys = triggers.stream().map(Trigger::requireJobKey).collect(Collectors.toSet());
        Function<UnitOfWork, List<StoredTrigger>> body = work -> {
            Admission admission = new Admission(work, List.of(), triggers);
            Map<JobKey, JobRef> jobs = Admission.shareJobs(work, jobKeys);
            Map<TriggerKey, StoredTrigger> stored = replace
                    ? work.tx().lockTriggers(keysOf(triggers), LockMode.WAIT).rows()
                    : Map.of();
            List<StoredTrigger> written = new ArrayList<>(triggers.size());
            TriggerWriter writer = new TriggerWriter(work);
            for (Trigger trigger : triggers) {
                JobRef job = Objects.requireNonNull(jobs.get(trigger.requireJobKey()));
                StoredTrigger old = stored.get(trigger.key());
                StoredTrigger next = admission.admit(trigger, job, old);
                writer.put(old, next);
                written.add(next);
            }
            writer.write();
            return written;
        };
        return replace ? transactions.call(body) : insert(body, List.of(), triggers);
    }

    /** Inserts without looking first, and looks only to name a key that was taken. */
    private <T> T insert(Function<UnitOfWork, T> body, Collection<JobDetail> jobs, List<Trigger> triggers) {
        try {
            return transactions.insert(body);
        } catch (DuplicateKeyException duplicate) {
            Set<JobKey> jobKeys = jobs.stream().map(JobDetail::key).collect(Collectors.toSet());
            throw transactions
                    .call(work -> Stream.<Key>concat(
                                    work.tx().jobs(jobKeys).keySet().stream().sorted(),
                                    work.tx().triggers(keysOf(triggers)).keySet().stream()
                                            .sorted())
                            .findFirst())
                    .map(key -> taken(key, duplicate))
                    .orElseGet(() -> new AlreadyExistsException(
                            "One of the keys was taken a moment ago, so nothing was stored", duplicate));
        }
    }

    private static AlreadyExistsException taken(Key key, @Nullable Throwable cause) {
        return new AlreadyExistsException(
                (key instanceof JobKey ? "Job " : "Trigger ") + key
                        + " exists already. Declare it, replace it, or give it another name",
                cause);
    }

    private static Set<TriggerKey> keysOf(List<Trigger> triggers) {
        return triggers.stream().map(Trigger::key).collect(Collectors.toSet());
    }

    private static Instant firstTime(StoredTrigger trigger) {
        return Objects.requireNonNull(trigger.nextFireTime(), "a new trigger has a first time");
    }
}
