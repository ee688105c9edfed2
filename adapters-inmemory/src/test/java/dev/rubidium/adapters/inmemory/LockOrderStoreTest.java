package dev.rubidium.adapters.inmemory;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.contract.LockOrderStore;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Shows that the check, which the whole contract suite leans on, can fail. */
class LockOrderStoreTest {
    private static final JobKey A = jobKey("a");
    private static final JobKey B = jobKey("b");
    private static final StoredTrigger TRIGGER =
            StoredTrigger.of(newTrigger().forJob(A).build(), "type", 1, false, ZoneOffset.UTC, null, Instant.EPOCH);

    private final LockOrderStore store = new LockOrderStore(new InMemoryStore().create(SchedulerSettings.defaults()));

    @Test
    void waitingForAnEarlierTableOrKeyIsABreach() {
        expectBreach("Waited for PAUSES", tx -> {
            tx.lockJobs(Set.of(A), LockMode.TRY);
            tx.lockPausedGroups();
        });
        expectBreach("Waited for JOB DEFAULT.a", tx -> {
            tx.lockJobs(Set.of(B), LockMode.WAIT);
            tx.lockJobs(Set.of(A), LockMode.WAIT);
        });
    }

    @Test
    void anUpgradeIsABreach() {
        expectBreach("Upgraded", tx -> {
            tx.shareJobs(Set.of(A), LockMode.SHARE);
            tx.lockJobs(Set.of(A), LockMode.WAIT);
        });
    }

    @Test
    void aWriteWithoutItsLockIsABreach() {
        expectBreach(
                "lock on TRIGGER", tx -> apply(tx, changes -> changes.triggers().update(TRIGGER)));
        expectBreach(
                "lock on MEMBER 1", tx -> apply(tx, changes -> changes.runs().insert(claimedRun())));
        expectBreach("exclusive lock on JOB", tx -> {
            tx.shareJobs(Set.of(A), LockMode.SHARE);
            apply(tx, changes -> changes.jobs().delete(A));
        });
        expectBreach(
                "lock on JOB", tx -> apply(tx, changes -> changes.triggers().insert(TRIGGER)));
    }

    @Test
    void tryingOutOfOrderLockingAgainAndDeletingAMissingRowAreAllowed() {
        run(tx -> {
            tx.lockJobs(Set.of(B), LockMode.WAIT);
            tx.lockJobs(Set.of(A), LockMode.TRY);
            tx.lockJobs(Set.of(A), LockMode.WAIT);
            apply(tx, changes -> changes.jobs().delete(A));
        });

        assertThat(store.breaches()).isEmpty();
    }

    private static StoredRun claimedRun() {
        RunInput input = RunInput.of(new Origin.Manual(), JobDataMap.empty());
        return StoredRun.owed(new JobRef(A, "type", 1), TRIGGER.occurrence(), input, null, Instant.EPOCH)
                .with(new RunState.Claimed(
                        new FiringId(1, 1), Instant.EPOCH, true, false, false, true, null, RunState.Stop.NONE, false));
    }

    private void expectBreach(String message, Consumer<StoreTransaction> work) {
        assertThatThrownBy(() -> run(work)).hasMessageContaining(message).isIn(store.breaches());
    }

    private void run(Consumer<StoreTransaction> work) {
        store.transact(transaction -> {
            work.accept(transaction);
            return true;
        });
    }

    private static void apply(StoreTransaction transaction, Consumer<ChangeSet> edit) {
        ChangeSet changes = new ChangeSet();
        edit.accept(changes);
        transaction.apply(changes);
    }
}
