package dev.rubidium.contract;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static java.time.Duration.ofSeconds;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Rows, and short ways to write and read them at the port. */
abstract class PortFixture extends StoreFixture {
    static final String TYPE = "mail";
    static final Set<String> TYPES = Set.of(TYPE);
    static final JobKey JOB = jobKey("job");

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

    final StoredTrigger stored(TriggerKey key) {
        return read(reader -> reader.triggers(Set.of(key))).get(key);
    }

    final StoredJob stored(JobKey key) {
        return read(reader -> reader.jobs(Set.of(key))).get(key);
    }

    static ChangeSet lockAndApply(StoreTransaction transaction, Consumer<ChangeSet> edit) {
        ChangeSet changes = new ChangeSet();
        edit.accept(changes);
        Set<Long> members = new TreeSet<>(changes.members().deleted());
        keysOf(changes.firings()).forEach(id -> members.add(id.node()));
        Set<LimitKey> limits = keysOf(changes.limits());
        changes.firings().inserted().values().forEach(firing -> limits.addAll(firing.limits()));
        Set<JobKey> jobs = keysOf(changes.jobs());
        changes.triggers().inserted().values().forEach(trigger -> jobs.add(trigger.jobKey()));

        members.forEach(member -> transaction.lockMember(member, LockMode.WAIT));
        transaction.lockGate(LockMode.WAIT);
        transaction.lockLimits(limits, LockMode.WAIT);
        transaction.lockJobs(jobs, LockMode.WAIT);
        transaction.lockTriggers(keysOf(changes.triggers()), LockMode.WAIT);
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

    static TriggerBuilder due(String name, long second) {
        return newTrigger().withIdentity(name).forJob(JOB).startAt(second(second));
    }

    static StoredTrigger row(TriggerBuilder trigger) {
        return StoredTrigger.of(trigger.build(), TYPE, 2, false, ZoneOffset.UTC, null, START);
    }

    static StoredTrigger row(TriggerKey key, JobKey job) {
        return row(newTrigger().withIdentity(key).forJob(job));
    }

    static Member member(long id) {
        return new Member(id, "node " + id, ofSeconds(15), START, START, TYPES, false);
    }

    static List<String> names(List<StoredTrigger> triggers) {
        return triggers.stream().map(trigger -> trigger.key().name()).toList();
    }

    private static <K> Set<K> keysOf(RowChanges<K, ?> changes) {
        Set<K> keys = new HashSet<>(changes.deleted());
        keys.addAll(changes.inserted().keySet());
        keys.addAll(changes.updated().keySet());
        return keys;
    }
}
