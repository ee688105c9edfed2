package dev.rubidium.application.command;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.SchedulerException;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.value.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;

/** Changes the calendars and limits that triggers refer to by name. */
public final class SharedRules {
    private SharedRules() {}

    /** Stores a calendar, and moves the triggers that use it. */
    public static void addCalendar(UnitOfWork work, String name, Calendar calendar, boolean replace) {
        StoreTransaction tx = work.tx();
        ChangeSet.NamedCalendar named = new ChangeSet.NamedCalendar(Names.require("calendar name", name), calendar);
        // An unchanged calendar, as at every start, need not wait for the gate.
        if (replace && calendar.equals(tx.calendars(Set.of(name)).get(name))) {
            return;
        }
        Instant now = tx.lockGate(LockMode.WAIT).now();
        if (!tx.calendarNames().contains(name)) {
            work.changes().calendars().insert(named);
        } else if (replace) {
            work.changes().calendars().replace(named);
            work.forEachLocked(
                    tx.triggerKeys(new TriggerSelection.UsingCalendar(name)),
                    triggers -> Moves.recalculate(work, triggers, calendar, now));
        } else {
            throw new AlreadyExistsException(
                    "Calendar '" + name + "' exists already. Replace it, or give it another name", null);
        }
    }

    /** Deletes a calendar that no trigger uses. */
    public static boolean deleteCalendar(UnitOfWork work, String name) {
        StoreTransaction tx = work.tx();
        tx.lockGate(LockMode.WAIT);
        if (!tx.calendarNames().contains(name)) {
            return false;
        }
        tx.triggerKeys(new TriggerSelection.UsingCalendar(name)).stream()
                .min(Comparator.naturalOrder())
                .ifPresent(user -> {
                    throw new SchedulerException(
                            "Calendar '" + name + "' is used by trigger " + user + ". Unschedule or change that first");
                });
        work.changes().calendars().delete(name);
        return true;
    }

    /** Sets a limit, and releases the triggers for which that makes room. */
    public static void setLimit(UnitOfWork work, String name, int maxRuns) {
        Limit limit = new Limit(new LimitKey.Named(name), maxRuns);
        work.tx().lockGate(LockMode.SHARE);
        Limit old =
                work.tx().lockLimits(Set.of(limit.key()), LockMode.WAIT).rows().get(limit.key());
        if (old == null) {
            work.changes().limits().insert(limit);
        } else if (!old.equals(limit)) {
            work.changes().limits().update(limit);
            LimitQueues.release(work, Set.of(limit.key()), Map.of(limit.key(), limit));
        }
    }

    /** Removes a limit, and releases the triggers that wait for it. */
    public static boolean removeLimit(UnitOfWork work, String name) {
        LimitKey key = new LimitKey.Named(name);
        if (work.tx().lockLimits(Set.of(key), LockMode.WAIT).rows().isEmpty()) {
            return false;
        }
        work.changes().limits().delete(key);
        LimitQueues.release(work, Set.of(key), Map.of());
        return true;
    }
}
