package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What one transaction finds while another holds rows. */
abstract class RowLockContract extends PortFixture {
    private static final LimitKey LIMIT = new LimitKey.Named("tenant");
    private static final Blocker FULL = new Blocker.ByLimit(LIMIT);

    @Test
    void anAcquisitionLocksOnlyWhatItTakesAndOthersPassOverIt() {
        insert(row(due("a", 0)), row(due("b", 1)), row(due("c", 2)));

        List<StoredTrigger> others = against(
                tx -> tx.lockDueTriggers(TYPES, null, second(9), 1),
                tx -> tx.lockDueTriggers(TYPES, null, second(9), 9));

        assertThat(names(others)).containsExactly("b", "c");
    }

    @Test
    void aLimitsQueuePassesOverBusyRows() {
        TriggerStatus queued = TriggerStatus.WAITING.blockedBy(FULL);
        insert(
                row(due("a", 0)).with(queued),
                row(due("b", 1)).with(queued),
                row(due("c", 2)).with(queued));

        assertThat(names(against(tx -> tx.lockBlocked(Map.of(FULL, 1)), tx -> tx.lockBlocked(Map.of(FULL, 1)))))
                .containsExactly("b");
    }

    @Test
    void aTryTellsBusyRowsFromMissingOnes() {
        insert(job(JOB), job(jobKey("free")));
        insert(row(due("held", 0)), row(due("free", 0)));
        write(changes -> changes.limits().insert(new Limit(LIMIT, 1)));

        List<Locked<?, ?>> tried = against(
                tx -> {
                    tx.shareJobs(Set.of(JOB), LockMode.SHARE);
                    tx.lockLimits(Set.of(LIMIT), LockMode.WAIT);
                    tx.lockTriggers(Set.of(triggerKey("held")), LockMode.WAIT);
                },
                tx -> List.of(
                        tx.lockLimits(Set.of(LIMIT, new LimitKey.Named("none")), LockMode.TRY),
                        tx.lockJobs(Set.of(JOB, jobKey("free"), jobKey("none")), LockMode.TRY),
                        tx.lockTriggers(
                                Set.of(triggerKey("held"), triggerKey("free"), triggerKey("none")), LockMode.TRY)));

        assertThat(tried)
                .containsExactly(
                        new Locked<>(Map.of(), Set.of(LIMIT)),
                        new Locked<>(Map.of(jobKey("free"), job(jobKey("free"))), Set.of(JOB)),
                        new Locked<>(Map.of(triggerKey("free"), row(due("free", 0))), Set.of(triggerKey("held"))));
    }

    @Test
    void sharedLocksDoNotWaitForEachOther() {
        insert(job(JOB));
        write(changes -> {
            changes.members().insert(member(1));
            changes.calendars().insert(new ChangeSet.NamedCalendar("c", Calendar.weekends()));
        });
        Function<StoreTransaction, Boolean> share =
                tx -> tx.lockMember(1, LockMode.SHARE).isPresent()
                        && tx.lockCalendars(Set.of("c"), LockMode.SHARE).containsKey("c")
                        && tx.shareJobs(Set.of(JOB), LockMode.SHARE).rows().containsKey(JOB);

        assertThat(against(tx -> assertThat(share.apply(tx)).isTrue(), share)).isTrue();
    }

    @Test
    void aJobsStateChangesWhileOthersAddWorkToIt() {
        insert(job(JOB));
        StoredJob paused = job(JOB).withPause("why").withData(richData());
        Function<StoreTransaction, Boolean> pause = tx -> {
            boolean held = tx.lockJobStates(Set.of(JOB), LockMode.TRY).rows().containsKey(JOB);
            ChangeSet changes = new ChangeSet();
            changes.jobs().update(paused);
            tx.apply(changes);
            return held;
        };
        Function<StoreTransaction, Boolean> share =
                tx -> tx.shareJobs(Set.of(JOB), LockMode.TRY_SHARE).rows().containsKey(JOB);

        assertThat(against(tx -> assertThat(share.apply(tx)).isTrue(), pause)).isTrue();
        assertThat(against(tx -> assertThat(pause.apply(tx)).isTrue(), share)).isTrue();
        assertThat(stored(JOB)).isEqualTo(paused);
    }

    @Test
    void aJobThatIsLockedToBeReplacedCanBeNeitherSharedNorChanged() {
        insert(job(JOB));
        Set<JobKey> job = Set.of(JOB);
        Locked<?, ?> busy = new Locked<>(Map.of(), job);

        List<Locked<?, ?>> tried = against(
                tx -> tx.lockJobs(job, LockMode.WAIT),
                tx -> List.of(tx.shareJobs(job, LockMode.TRY_SHARE), tx.lockJobStates(job, LockMode.TRY)));
        Locked<?, ?> replacing =
                against(tx -> tx.lockJobStates(job, LockMode.WAIT), tx -> tx.lockJobs(job, LockMode.TRY));

        assertThat(tried).containsExactly(busy, busy);
        assertThat(replacing).isEqualTo(busy);
    }

    @Test
    void lockedPausesHoldUpNoReadOfThem() {
        assertThat(against(StoreTransaction::lockPausedGroups, StoreTransaction::pausedGroups))
                .isEqualTo(PausedGroups.NONE);
    }

    @Test
    void theQueuesOfRunsPassOverBusyRows() {
        insert(
                owed("a", 0),
                owed("b", 1),
                owed("c", 0).with(behind(FULL)),
                owed("d", 1).with(behind(FULL)));
        Function<StoreTransaction, List<String>> takeOneOfEach = tx -> Stream.concat(
                        names(tx.lockDueRuns(TYPES, false, null, second(9), 1)).stream(),
                        names(tx.lockBlocked(Map.of(FULL, 1))).stream())
                .toList();

        assertThat(against(tx -> assertThat(takeOneOfEach.apply(tx)).containsExactly("a", "c"), takeOneOfEach))
                .containsExactly("b", "d");
    }

    @Test
    void aTryTellsBusyRunsFromMissingOnesWhateverTheirState() {
        StoredRun free = owed("free", 0).with(firstClaim(1, 1));
        insert(free, owed("claimed", 0).with(firstClaim(1, 2)), owed("waiting", 0));

        Locked<String, StoredRun> tried = against(
                tx -> tx.lockRuns(Set.of("claimed", "waiting"), LockMode.WAIT),
                tx -> tx.lockRuns(Set.of("claimed", "waiting", "free", "none"), LockMode.TRY));

        assertThat(tried).isEqualTo(new Locked<>(Map.of("free", free), Set.of("claimed", "waiting")));
    }

    @Test
    void aRunIsNeverMissedWhileItLeavesItsFirstClaim() {
        List<StoredRun> runs = IntStream.range(10, 40)
                .mapToObj(i -> owed("r" + i, 0).with(firstClaim(1, i)))
                .toList();
        Set<String> ids = Set.copyOf(names(runs));
        insert(runs.toArray(StoredRun[]::new));

        CompletableFuture<Boolean> moving = inBackground(() -> {
            runs.forEach(run -> write(changes -> changes.runs().update(run, run.with(RunState.READY))));
            return true;
        });

        do {
            assertThat(read(reader -> reader.runs(ids)).keySet()).isEqualTo(ids);
            assertThat(store.<List<String>>read(reader -> reader.runIds(new RunSelection.All(), null, 99)))
                    .isEqualTo(names(runs));
            assertThat(store.transact(tx -> tx.lockRuns(ids, LockMode.WAIT))
                            .rows()
                            .keySet())
                    .isEqualTo(ids);
        } while (!moving.isDone());
        assertThat(moving.join()).isTrue();
    }

    @Test
    void aMemberInATransactionCannotBeRecovered() {
        write(changes -> changes.members().insert(member(1)));

        Optional<Member> taken = against(tx -> tx.lockMember(1, LockMode.SHARE), tx -> tx.tryLockMember(1));

        assertThat(taken).isEmpty();
    }

    @Test
    void aReadNeitherWaitsForNorSeesAnOpenTransaction() {
        insert(job(JOB));

        StoredJob seen =
                whileHolding(tx -> lockAndApply(tx, changes -> changes.jobs().delete(JOB)), () -> stored(JOB));

        assertThat(seen).isEqualTo(job(JOB));
        assertThat(stored(JOB)).isNull();
    }

    @Test
    void eachReadInATransactionSeesTheLatestCommit() {
        Map<JobKey, StoredJob> jobs = store.transact(transaction -> {
            assertThat(transaction.jobs(Set.of(JOB))).isEmpty();
            inBackground(() -> store.transact(
                            tx -> lockAndApply(tx, changes -> changes.jobs().insert(job(JOB)))))
                    .join();
            return transaction.jobs(Set.of(JOB));
        });

        assertThat(jobs).containsOnlyKeys(JOB);
    }

    private <T> T against(Consumer<StoreTransaction> holder, Function<StoreTransaction, T> other) {
        return whileHolding(holder, () -> store.transact(other));
    }
}
