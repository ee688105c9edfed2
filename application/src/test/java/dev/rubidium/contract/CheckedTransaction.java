package dev.rubidium.contract;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.contract.HeldLocks.Table;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows one transaction's locks, and checks its writes against them. */
final class CheckedTransaction implements InvocationHandler {
    private static final Set<String> GATE = Set.of(HeldLocks.THE_GATE);

    private final StoreTransaction transaction;
    private final HeldLocks locks;
    private final Map<FiringId, List<LimitKey>> limitsOfFirings;

    private CheckedTransaction(
            StoreTransaction transaction, HeldLocks locks, Map<FiringId, List<LimitKey>> limitsOfFirings) {
        this.transaction = transaction;
        this.locks = locks;
        this.limitsOfFirings = limitsOfFirings;
    }

    static StoreTransaction around(
            StoreTransaction transaction, HeldLocks locks, Map<FiringId, List<LimitKey>> limitsOfFirings) {
        return Proxies.of(StoreTransaction.class, new CheckedTransaction(transaction, locks, limitsOfFirings));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
        Request request = requestOf(method.getName(), args);
        if (request != null) {
            locks.ask(request.table(), request.keys(), request.mode(), request.waits());
        } else if (method.getName().equals("apply")) {
            check((ChangeSet) args[0]);
        }
        Object result = Proxies.forward(transaction, method, args);
        note(method.getName(), request, result);
        return result;
    }

    private static Request requestOf(String method, Object[] args) {
        return switch (method) {
            case "lockMember" -> Request.of(Table.MEMBER, Set.of(args[0]), args[1]);
            case "tryLockMember" -> Request.of(Table.MEMBER, Set.of(args[0]), LockMode.TRY);
            case "lockGate" -> Request.of(Table.GATE, GATE, args[0]);
            case "tryShareGate" -> new Request(Table.GATE, GATE, LockMode.SHARE, false);
            case "lockLimits" -> Request.of(Table.LIMIT, (Set<?>) args[0], args[1]);
            case "lockJobs" -> Request.of(Table.JOB, (Set<?>) args[0], args[1]);
            case "lockTriggers" -> Request.of(Table.TRIGGER, (Set<?>) args[0], args[1]);
            case "lockFirings" -> Request.of(Table.FIRING, (Set<?>) args[0], LockMode.WAIT);
            default -> null;
        };
    }

    private void note(String method, Request request, Object result) {
        if (request != null) {
            Set<Object> held = new HashSet<>(request.keys());
            if (result instanceof Locked<?, ?> locked) {
                held.removeAll(locked.busy());
            } else if (!request.waits() && result.equals(Optional.empty())) {
                held.clear();
            }
            locks.got(request.table(), held, request.mode());
        } else if (method.equals("lockDue") || method.equals("lockWaiting")) {
            List<?> rows = (List<?>) result;
            locks.got(
                    Table.TRIGGER,
                    rows.stream().map(row -> ((StoredTrigger) row).key()).toList(),
                    LockMode.TRY);
        } else if (method.equals("firings")) {
            ((List<?>) result).forEach(firing -> remember((Firing) firing));
        }
    }

    private void check(ChangeSet changes) {
        checkRows(Table.MEMBER, changes.members());
        checkRows(Table.LIMIT, changes.limits());
        checkRows(Table.JOB, changes.jobs());
        checkRows(Table.TRIGGER, changes.triggers());
        if (!changes.calendars().isEmpty() || changes.pausedGroups() != null) {
            locks.requireExclusive(Table.GATE, HeldLocks.THE_GATE, "Changed calendars or pauses");
        }
        for (JobKey job : changes.jobs().inserted().keySet()) {
            locks.requireShared(Table.GATE, HeldLocks.THE_GATE, "Inserted job " + job);
        }
        for (StoredTrigger trigger : changes.triggers().inserted().values()) {
            locks.requireShared(Table.GATE, HeldLocks.THE_GATE, "Inserted trigger " + trigger.key());
            locks.requireShared(Table.JOB, trigger.jobKey(), "Inserted trigger " + trigger.key());
        }
        checkFirings(changes.firings());
    }

    private void checkRows(Table table, RowChanges<?, ?> changes) {
        changes.deleted().forEach(key -> locks.requireExclusive(table, key, "Deleted"));
        changes.updated().keySet().forEach(key -> locks.requireExclusive(table, key, "Updated"));
        locks.inserted(table, changes.inserted().keySet());
    }

    private void checkFirings(RowChanges<FiringId, Firing> changes) {
        changes.inserted().values().forEach(this::remember);
        Stream.concat(changes.inserted().keySet().stream(), changes.deleted().stream())
                .forEach(id -> {
                    locks.requireShared(Table.MEMBER, id.node(), "Added or removed firing " + id);
                    limitsOfFirings
                            .getOrDefault(id, List.of())
                            .forEach(limit ->
                                    locks.requireExclusive(Table.LIMIT, limit, "Added or removed firing " + id));
                });
        changes.deleted().forEach(limitsOfFirings::remove);
        locks.got(Table.FIRING, changes.deleted(), LockMode.WAIT);
        locks.got(Table.FIRING, changes.updated().keySet(), LockMode.WAIT);
    }

    private void remember(Firing firing) {
        if (!firing.limits().isEmpty()) {
            limitsOfFirings.put(firing.id(), firing.limits());
        }
    }

    private record Request(Table table, Set<?> keys, LockMode mode, boolean waits) {
        static Request of(Table table, Set<?> keys, Object mode) {
            return new Request(table, keys, (LockMode) mode, mode != LockMode.TRY);
        }
    }
}
