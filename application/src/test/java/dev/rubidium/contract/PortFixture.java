package dev.rubidium.contract;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Rows, and short ways to write and read them at the port. */
abstract class PortFixture extends StoreFixture {
    static final String TYPE = "mail";
    static final Set<String> TYPES = Set.of(TYPE);
    static final JobKey JOB = jobKey("job");

    static final List<Origin> ORIGINS = List.of(
            new Origin.Scheduled(false),
            new Origin.Scheduled(true),
            new Origin.Backfill(),
            new Origin.Manual(),
            new Origin.FollowUp(jobKey("before", "jobs"), "1-2", null),
            new Origin.FollowUp(JOB, "3-4", "It failed: \u65e5"));

    JobStore store;

    @BeforeEach
    final void openStore() {
        store = open(named);
    }

    final <T> T read(Function<StoreReader, T> work) {
        return store.read(work);
    }

    /** Commits changes, under the locks that they need. */
    final void write(Consumer<ChangeSet> edit) {
        store.transact(transaction -> lockAndApply(transaction, edit));
    }

    final void insert(StoredJob... jobs) {
        write(changes -> Stream.of(jobs).forEach(changes.jobs()::insert));
    }

    final void insert(StoredTrigger... triggers) {
        write(changes -> Stream.of(triggers).forEach(changes.triggers()::insert));
    }

    final void insert(StoredRun... runs) {
        write(changes -> Stream.of(runs).forEach(changes.runs()::insert));
    }

    final StoredRun stored(String id) {
        return read(reader -> reader.runs(Set.of(id))).get(id);
    }

    /** All the keys of a paged read, which is given the last key so far and the size of a page. */
    static <K> List<K> allPages(int size, BiFunction<K, Integer, List<K>> query) {
        List<K> keys = new ArrayList<>();
        for (List<K> page = query.apply(null, size); ; page = query.apply(page.get(size - 1), size)) {
            assertThat(page).hasSizeLessThanOrEqualTo(size);
            keys.addAll(page);
            if (page.size() < size) {
                return keys;
            }
        }
    }

    final StoredTrigger stored(TriggerKey key) {
        return read(reader -> reader.triggers(Set.of(key))).get(key);
    }

    final StoredJob stored(JobKey key) {
        return read(reader -> reader.jobs(Set.of(key))).get(key);
    }

    final StoredJob whole(JobKey key) {
        return read(reader -> reader.wholeJobs(Set.of(key))).get(key);
    }

    static ChangeSet lockAndApply(StoreTransaction transaction, Consumer<ChangeSet> edit) {
        ChangeSet changes = new ChangeSet();
        edit.accept(changes);
        Set<Long> members = new TreeSet<>(changes.members().deleted());
        members.addAll(changes.members().updated().keySet());
        Set<String> calendars = keysOf(changes.calendars());
        Set<LimitKey> limits = keysOf(changes.limits());
        Set<JobKey> jobs = keysOf(changes.jobs());
        changes.redefinedJobs().forEach(job -> jobs.add(job.key()));
        for (StoredTrigger trigger : changes.triggers().inserted().values()) {
            jobs.add(trigger.jobKey());
            Optional.ofNullable(trigger.definition().options().calendar()).ifPresent(calendars::add);
        }
        List<StoredRun> runs = new ArrayList<>(changes.runs().inserted());
        runs.addAll(changes.runs().deleted());
        changes.runs().updated().forEach(update -> runs.addAll(List.of(update.before(), update.after())));
        for (StoredRun run : runs) {
            jobs.add(run.jobKey());
            limits.addAll(run.heldLimits());
            if (run.isClaimed()) {
                members.add(run.claim().id().node());
            }
        }

        members.forEach(member -> transaction.lockMember(member, LockMode.WAIT));
        if (changes.pausedGroups() != null) {
            transaction.lockPausedGroups();
        }
        transaction.lockCalendars(calendars, LockMode.WAIT);
        transaction.lockJobs(jobs, LockMode.WAIT);
        transaction.lockLimits(limits, LockMode.WAIT);
        transaction.lockTriggers(keysOf(changes.triggers()), LockMode.WAIT);
        transaction.lockRuns(runs.stream().map(StoredRun::id).collect(Collectors.toSet()), LockMode.WAIT);
        transaction.apply(changes);
        return changes;
    }

    /** Runs a check on another thread while this one has a transaction open. */
    final <T> T whileHolding(Consumer<StoreTransaction> locks, Supplier<T> elsewhere) {
        return store.transact(transaction -> {
            locks.accept(transaction);
            return inBackground(elsewhere).orTimeout(20, TimeUnit.SECONDS).join();
        });
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    static StoredJob job(JobKey key) {
        return StoredJob.of(newJob(TYPE).withIdentity(key).build(), 1);
    }

    static JobDetail withMetadata(JobDetail job, JobDataMap metadata) {
        return new JobDetail(
                job.key(),
                job.type(),
                job.description(),
                job.data(),
                job.durable(),
                job.requestsRecovery(),
                job.concurrent(),
                job.persistsData(),
                job.limit(),
                job.timeout(),
                job.onFailure(),
                job.onSuccess(),
                metadata);
    }

    static Trigger withMetadata(Trigger trigger, JobDataMap metadata) {
        TriggerOptions given = trigger.options();
        TriggerOptions options = new TriggerOptions(
                given.description(),
                given.calendar(),
                given.misfireThreshold(),
                given.overlap(),
                given.jitter(),
                given.limit(),
                metadata);
        return new Trigger(
                trigger.key(),
                trigger.jobKey(),
                trigger.schedule(),
                trigger.start(),
                trigger.end(),
                trigger.priority(),
                trigger.data(),
                options);
    }

    static TriggerBuilder due(String name, long second) {
        return newTrigger().withIdentity(name).forJob(JOB).startAt(second(second));
    }

    static StoredTrigger row(TriggerBuilder trigger) {
        return StoredTrigger.of(trigger.build(), TYPE, 2, false, ZoneOffset.UTC, null, START);
    }

    static StoredTrigger row(TriggerKey key, JobKey job) {
        return row(newTrigger().withIdentity(key).forJob(job));
    }

    /** A waiting run of the usual job, under the key "t". */
    static StoredRun owed(String id, long second) {
        return owed(id, JOB, triggerKey("t"), second, input(new Origin.Scheduled(false), Trigger.DEFAULT_PRIORITY));
    }

    static StoredRun backfill(String id, long second) {
        return owed(id, JOB, triggerKey("t"), second, input(new Origin.Backfill(), Trigger.DEFAULT_PRIORITY));
    }

    static StoredRun owed(String id, JobKey job, TriggerKey trigger, long second, RunInput input) {
        Occurrence occurrence = new Occurrence(id, trigger, second(second), 1, Occurrence.Cause.SCHEDULE);
        return StoredRun.owed(job(job).ref(), occurrence, input, null, second(second));
    }

    static RunInput input(Origin origin, int priority) {
        JobDataMap none = JobDataMap.empty();
        return new RunInput(origin, none, none, none, priority, null, null, null);
    }

    /** The claim of a run that was made together with it. */
    static RunState.Claimed firstClaim(long node, long sequence) {
        return claim(node, sequence, true, null);
    }

    static RunState.Claimed laterClaim(long node, long sequence) {
        return claim(node, sequence, false, null);
    }

    static RunState.Claimed claim(long node, long sequence, boolean first, String limit) {
        return new RunState.Claimed(
                new FiringId(node, sequence), START, first, false, false, true, limit, RunState.Stop.NONE, false);
    }

    static RunState.Waiting behind(Blocker blocker) {
        return new RunState.Waiting(blocker, null, null);
    }

    static Member member(long id) {
        return new Member(id, "node " + id, ofSeconds(15), START, START, TYPES, false);
    }

    /** The names of triggers, and the ids of runs. */
    static List<String> names(List<? extends Queued> rows) {
        return rows.stream()
                .map(row -> row instanceof StoredRun run
                        ? run.id()
                        : ((StoredTrigger) row).key().name())
                .toList();
    }

    final List<String> upcoming(int count) {
        return names(read(reader -> reader.upcoming(Set.of(), Set.of(), Set.of(), count)));
    }

    private static <K> Set<K> keysOf(RowChanges<K, ?> changes) {
        Set<K> keys = new HashSet<>(changes.deleted());
        keys.addAll(changes.inserted().keySet());
        keys.addAll(changes.updated().keySet());
        return keys;
    }
}
