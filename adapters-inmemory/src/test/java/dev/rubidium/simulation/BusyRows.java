package dev.rubidium.simulation;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Plays other transactions' locks for one transaction, since the memory store runs one at a time. */
final class BusyRows {
    private static final double CHANCE = 0.05;

    private final World world;
    private final Set<List<Object>> held = new HashSet<>();

    BusyRows(World world) {
        this.world = world;
    }

    /** The result of a call, without the rows that it passes over. */
    Object thin(String method, Object[] arguments, Object result) {
        if (result instanceof Locked<?, ?> locked) {
            return thin(method, (LockMode) arguments[1], locked);
        }
        if (method.startsWith("lockDue") || method.equals("lockBlocked")) {
            return ((List<?>) result)
                    .stream()
                            .filter(row -> row instanceof StoredRun run
                                    ? takes("lockRuns", run.id(), true)
                                    : takes("lockTriggers", ((StoredTrigger) row).key(), true))
                            .toList();
        }
        return method.equals("tryLockMember") && world.fault(CHANCE) ? Optional.empty() : result;
    }

    /** Nobody else can hold what this transaction has inserted. */
    void applied(ChangeSet changes) {
        changes.jobs().inserted().keySet().forEach(key -> takes("lockJobs", key, false));
        changes.limits().inserted().keySet().forEach(key -> takes("lockLimits", key, false));
        changes.triggers().inserted().keySet().forEach(key -> takes("lockTriggers", key, false));
        changes.runs().inserted().forEach(run -> takes("lockRuns", run.id(), false));
    }

    private <K, V> Locked<K, V> thin(String method, LockMode mode, Locked<K, V> locked) {
        Map<K, V> rows = new TreeMap<>(locked.rows());
        Set<K> busy = new LinkedHashSet<>(rows.keySet());
        busy.removeIf(key -> takes(method, key, mode == LockMode.TRY || mode == LockMode.TRY_SHARE));
        busy.forEach(rows::remove);
        return new Locked<>(rows, busy);
    }

    private boolean takes(String lock, Object key, boolean tried) {
        boolean hasWholeJob = key instanceof JobKey && held.contains(List.of("lockJobs", key));
        if (tried && !hasWholeJob && !held.contains(List.of(lock, key)) && world.fault(CHANCE)) {
            return false;
        }
        held.add(List.of(lock, key));
        return true;
    }
}
