package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What one transaction finds while another holds rows. */
abstract class RowLockContract extends PortFixture {
    private static final LimitKey LIMIT = new LimitKey.Named("tenant");

    @Test
    void anAcquisitionLocksOnlyWhatItTakesAndOthersPassOverIt() {
        insert(row(due("a", 0)), row(due("b", 1)), row(due("c", 2)));

        List<StoredTrigger> others =
                against(tx -> tx.lockDue(TYPES, null, second(9), 1), tx -> tx.lockDue(TYPES, null, second(9), 9));

        assertThat(names(others)).containsExactly("b", "c");
    }

    @Test
    void aLimitsQueuePassesOverBusyRows() {
        TriggerStatus queued = TriggerStatus.WAITING.blockedBy(LIMIT);
        insert(
                row(due("a", 0)).with(queued),
                row(due("b", 1)).with(queued),
                row(due("c", 2)).with(queued));

        assertThat(names(against(tx -> tx.lockWaiting(Map.of(LIMIT, 1)), tx -> tx.lockWaiting(Map.of(LIMIT, 1)))))
                .containsExactly("b");
    }

    @Test
    void aTryTellsBusyRowsFromMissingOnes() {
        insert(job(JOB), job(jobKey("free")));
        insert(row(due("held", 0)), row(due("free", 0)));
        write(changes -> changes.limits().insert(new Limit(LIMIT, 1)));

        List<Locked<?, ?>> tried = against(
                tx -> {
                    tx.lockLimits(Set.of(LIMIT), LockMode.WAIT);
                    tx.lockJobs(Set.of(JOB), LockMode.SHARE);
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
        write(changes -> changes.members().insert(member(1)));
        Function<StoreTransaction, Boolean> share =
                tx -> tx.lockMember(1, LockMode.SHARE).isPresent()
                        && tx.tryShareGate().isPresent()
                        && tx.lockJobs(Set.of(JOB), LockMode.SHARE).rows().containsKey(JOB);

        assertThat(against(tx -> assertThat(share.apply(tx)).isTrue(), share)).isTrue();
    }

    @Test
    void anOwnedGateCannotBeShared() {
        assertThat(against(tx -> tx.lockGate(LockMode.WAIT), StoreTransaction::tryShareGate))
                .isEmpty();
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
        List<String> groups = store.transact(transaction -> {
            assertThat(transaction.jobGroups()).isEmpty();
            inBackground(() -> store.transact(
                            tx -> lockAndApply(tx, changes -> changes.jobs().insert(job(JOB)))))
                    .join();
            return transaction.jobGroups();
        });

        assertThat(groups).containsExactly(JOB.group());
    }

    private <T> T against(Consumer<StoreTransaction> holder, Function<StoreTransaction, T> other) {
        return whileHolding(holder, () -> store.transact(other));
    }
}
