package dev.rubidium.application.command;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.SchedulerException;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.decision.TriggerMoves;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Changes the calendars that triggers refer to by name. */
public final class Calendars {
    private Calendars() {}

    /** Stores a calendar, and moves the triggers that use it. */
    public static void add(UnitOfWork work, String name, Calendar calendar, boolean replace) {
        StoreTransaction tx = work.tx();
        ChangeSet.NamedCalendar named = new ChangeSet.NamedCalendar(Names.require("calendar name", name), calendar);
        // An unchanged calendar, as at every start, need not wait for those who share it.
        if (replace && calendar.equals(tx.calendars(Set.of(name)).get(name))) {
            return;
        }
        tx.lockCalendars(Set.of(name), LockMode.WAIT);
        if (!tx.calendarNames().contains(name)) {
            work.changes().calendars().insert(named);
        } else if (replace) {
            work.changes().calendars().update(named);
            work.forEachPage(new TriggerSelection.UsingCalendar(name), Pages.SIZE, keys -> move(work, keys, named));
        } else {
            throw new AlreadyExistsException(
                    "Calendar '" + name + "' exists already. Replace it, or give it another name", null);
        }
    }

    /** Deletes a calendar that no trigger uses. */
    public static boolean delete(UnitOfWork work, String name) {
        StoreTransaction tx = work.tx();
        tx.lockCalendars(Set.of(name), LockMode.WAIT);
        if (!tx.calendarNames().contains(name)) {
            return false;
        }
        for (TriggerKey user : tx.triggerKeys(new TriggerSelection.UsingCalendar(name), null, 1)) {
            throw new SchedulerException(
                    "Calendar '" + name + "' is used by trigger " + user + ". Unschedule or change that first");
        }
        work.changes().calendars().delete(name);
        return true;
    }

    /** A trigger that has no time left is not removed here: it is left due, and an acquisition finishes it. */
    private static void move(UnitOfWork work, List<TriggerKey> keys, ChangeSet.NamedCalendar calendar) {
        Collection<StoredTrigger> triggers = work.lockTriggers(keys);
        Instant now = work.now();
        for (StoredTrigger trigger : triggers) {
            if (!trigger.isComplete()
                    && trigger.defect() == null
                    && calendar.name().equals(trigger.definition().options().calendar())) {
                StoredTrigger moved = TriggerMoves.underCalendar(trigger, calendar.calendar(), now);
                if (!Objects.equals(moved.nextFireTime(), trigger.nextFireTime())) {
                    work.update(trigger, moved);
                }
            }
        }
    }
}
