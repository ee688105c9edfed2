package dev.rubidium.contract;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.RunChanges;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.contract.HeldLocks.Table;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows one transaction's locks, and checks its writes against them. */
final class CheckedTransaction implements InvocationHandler {
    private final StoreTransaction transaction;
    private final HeldLocks locks;

    private CheckedTransaction(StoreTransaction transaction, HeldLocks locks) {
        this.transaction = transaction;
        this.locks = locks;
    }

    static StoreTransaction around(StoreTransaction transaction, HeldLocks locks) {
        return Proxies.of(StoreTransaction.class, new CheckedTransaction(transaction, locks));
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
            case "lockMember" -> new Request(Table.MEMBER, Set.of(args[0]), (LockMode) args[1]);
            case "tryLockMember" -> new Request(Table.MEMBER, Set.of(args[0]), LockMode.TRY);
            case "lockPausedGroups" -> new Request(Table.PAUSES, Set.of(HeldLocks.THE_PAUSES), LockMode.WAIT);
            case "lockCalendars" -> Request.of(Table.CALENDAR, args);
            case "lockLimits" -> Request.of(Table.LIMIT, args);
            case "shareJobs", "lockJobs" -> Request.of(Table.JOB, args);
            case "lockJobStates" -> Request.of(Table.JOB_STATE, args);
            case "lockTriggers" -> Request.of(Table.TRIGGER, args);
            case "lockRuns" -> Request.of(Table.RUN, args);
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
            if (method.equals("lockJobs")) {
                locks.got(Table.JOB_STATE, held, request.mode());
            }
        } else if (method.startsWith("lockDue") || method.equals("lockBlocked")) {
            for (Object row : (List<?>) result) {
                if (row instanceof StoredTrigger trigger) {
                    locks.got(Table.TRIGGER, Set.of(trigger.key()), LockMode.TRY);
                } else {
                    locks.got(Table.RUN, Set.of(((StoredRun) row).id()), LockMode.TRY);
                }
            }
        }
    }

    private void check(ChangeSet changes) {
        checkRows(Table.MEMBER, changes.members());
        checkRows(Table.CALENDAR, changes.calendars());
        checkRows(Table.LIMIT, changes.limits());
        changes.jobs().deleted().forEach(job -> locks.requireExclusive(Table.JOB, job, "Deleted"));
        locks.inserted(Table.JOB, changes.jobs().inserted().keySet());
        checkRows(Table.JOB_STATE, changes.jobs());
        changes.redefinedJobs().forEach(job -> locks.requireExclusive(Table.JOB_STATE, job.key(), "Redefined"));
        for (StoredTrigger trigger : changes.triggers().inserted().values()) {
            String action = "Inserted trigger " + trigger.key();
            locks.requireShared(Table.JOB, trigger.jobKey(), action);
        }
        checkRows(Table.TRIGGER, changes.triggers());
        if (changes.pausedGroups() != null) {
            locks.requireExclusive(Table.PAUSES, HeldLocks.THE_PAUSES, "Changed the pauses of groups");
        }
        checkRuns(changes.runs());
    }

    private void checkRows(Table table, RowChanges<?, ?> changes) {
        changes.deleted().forEach(key -> locks.requireExclusive(table, key, "Deleted"));
        changes.updated().keySet().forEach(key -> locks.requireExclusive(table, key, "Updated"));
        locks.inserted(table, changes.inserted().keySet());
    }

    private void checkRuns(RunChanges changes) {
        for (StoredRun run : changes.inserted()) {
            if (run.isClaimed()) {
                checkClaim(run);
            } else {
                locks.requireShared(Table.JOB, run.jobKey(), "Inserted run " + run.id());
            }
            locks.inserted(Table.RUN, Set.of(run.id()));
        }
        for (RunChanges.Update update : changes.updated()) {
            locks.requireExclusive(Table.RUN, update.before().id(), "Updated");
            if (!update.before().isAtSameAttemptAs(update.after())) {
                Stream.of(update.before(), update.after())
                        .filter(StoredRun::isClaimed)
                        .forEach(this::checkClaim);
            }
        }
        for (StoredRun run : changes.deleted()) {
            if (!run.isClaimed() || !locks.owns(Table.TRIGGER, run.triggerKey())) {
                locks.requireExclusive(Table.RUN, run.id(), "Deleted");
            }
            if (run.isClaimed()) {
                checkClaim(run);
            }
        }
    }

    private void checkClaim(StoredRun run) {
        String action = "Began or ended the claim on run " + run.id();
        locks.requireShared(Table.MEMBER, run.claim().id().node(), action);
        run.heldLimits().forEach(limit -> locks.requireExclusive(Table.LIMIT, limit, action));
    }

    private record Request(Table table, Set<?> keys, LockMode mode) {
        static Request of(Table table, Object[] args) {
            return new Request(table, (Set<?>) args[0], (LockMode) args[1]);
        }

        boolean waits() {
            return mode == LockMode.WAIT || mode == LockMode.SHARE;
        }
    }
}
