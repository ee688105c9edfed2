package dev.rubidium.application.command;

import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds triggers with the one-off triggers that carry their retries, and locks their jobs so that none is added. */
record TriggerFamily(Set<TriggerKey> keys, Map<JobKey, StoredJob> jobs) {

    /**
     * Locks the jobs, but not yet the triggers.
     *
     * @param removing whether a job that goes with its last trigger must be locked for deletion
     */
    static TriggerFamily lockJobsOf(UnitOfWork work, Set<TriggerKey> origins, boolean removing) {
        StoreTransaction tx = work.tx();
        Set<JobKey> jobKeys = tx.triggers(withCarriers(tx, origins)).values().stream()
                .map(StoredTrigger::jobKey)
                .collect(Collectors.toSet());
        boolean exclusive = removing && tx.jobs(jobKeys).values().stream().anyMatch(StoredJob::goesWithLastTrigger);
        if (exclusive) {
            tx.lockLimits(Removals.limitsOf(jobKeys), LockMode.WAIT);
        }
        Map<JobKey, StoredJob> jobs = new HashMap<>(
                tx.lockJobs(jobKeys, exclusive ? LockMode.WAIT : LockMode.SHARE).rows());
        if (removing && !exclusive && jobs.values().stream().anyMatch(StoredJob::goesWithLastTrigger)) {
            throw new StaleReadException(jobKeys);
        }
        return new TriggerFamily(jobKeys.isEmpty() ? Set.of() : withCarriers(tx, origins), jobs);
    }

    /** Locks the triggers. */
    Collection<StoredTrigger> lock(UnitOfWork work) {
        Collection<StoredTrigger> triggers =
                new TreeMap<>(work.tx().lockTriggers(keys, LockMode.WAIT).rows()).values();
        Set<JobKey> unlocked = triggers.stream()
                .map(StoredTrigger::jobKey)
                .filter(job -> !jobs.containsKey(job))
                .collect(Collectors.toSet());
        if (!work.tx().jobs(unlocked).isEmpty()) {
            throw new StaleReadException(unlocked);
        }
        return triggers;
    }

    /** The keys, and those of the triggers that carry their occurrences. */
    private static Set<TriggerKey> withCarriers(StoreReader reader, Set<TriggerKey> origins) {
        Set<TriggerKey> keys = new HashSet<>(origins);
        keys.addAll(reader.triggerKeys(new TriggerSelection.CarriersOf(origins)));
        return keys;
    }
}
