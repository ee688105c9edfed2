package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.DuplicateKeyException;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.pause.PausedGroups;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** The data of one scheduler, guarded by this object's monitor. Only check-ins go without it. */
final class Tables {
    final JobTable jobs = new JobTable();
    final TriggerTable triggers = new TriggerTable();
    final History history = new History();
    final NavigableMap<LimitKey, Limit> limits = new TreeMap<>();
    final Map<FiringId, Firing> firings = new HashMap<>();
    final Map<String, Calendar> calendars = new TreeMap<>(Names.ORDER);
    final Map<Long, Member> members = new ConcurrentSkipListMap<>();

    final Map<Long, Long> startedThrough = new ConcurrentHashMap<>();

    /** Held by a check-in, and by a recovery from its look at a member until it commits. */
    final ReentrantLock checkIns = new ReentrantLock();

    PausedGroups pausedGroups = PausedGroups.NONE;

    /** Throws if making these changes, in turn, would insert a key that is taken. */
    void requireFreeKeys(List<ChangeSet> sets) {
        requireFree("Job", sets, ChangeSet::jobs, key -> jobs.get(key) != null);
        requireFree("Trigger", sets, ChangeSet::triggers, key -> triggers.get(key) != null);
        requireFree("The", sets, ChangeSet::limits, limits::containsKey);
        requireFree("Calendar", sets, ChangeSet::calendars, calendars::containsKey);
        requireFree("Member", sets, ChangeSet::members, members::containsKey);
        requireFree("Firing", sets, ChangeSet::firings, firings::containsKey);
    }

    void write(ChangeSet changes) {
        write(changes.members(), members, (old, member) -> old);
        changes.members().deleted().forEach(startedThrough::remove);
        write(changes.limits(), limits, (old, limit) -> limit);
        write(changes.firings(), firings, (old, firing) -> old.with(firing.status()));
        changes.calendars().deleted().forEach(calendars::remove);
        changes.calendars().inserted().forEach((name, row) -> calendars.put(name, row.calendar()));
        jobs.write(changes.jobs());
        triggers.write(changes.triggers());
        changes.runs().forEach(history::add);
        if (changes.activity() != null) {
            history.report(changes.activity());
        }
        pausedGroups = Objects.requireNonNullElse(changes.pausedGroups(), pausedGroups);
    }

    private static <K, V> void write(RowChanges<K, V> changes, Map<K, V> table, BiFunction<V, V, V> update) {
        changes.deleted().forEach(table::remove);
        table.putAll(changes.inserted());
        changes.updated().forEach((key, row) -> table.computeIfPresent(key, (same, old) -> update.apply(old, row)));
    }

    private static <K> void requireFree(
            String kind, List<ChangeSet> sets, Function<ChangeSet, RowChanges<K, ?>> table, Predicate<K> stored) {
        Map<K, Boolean> takenSoFar = new HashMap<>();
        for (int i = 0; i < sets.size(); i++) {
            RowChanges<K, ?> changes = table.apply(sets.get(i));
            for (K key : changes.inserted().keySet()) {
                if (!changes.deleted().contains(key) && takenSoFar.getOrDefault(key, stored.test(key))) {
                    throw new DuplicateKeyException(kind + " " + key + " is stored already", null);
                }
            }
            if (i < sets.size() - 1) {
                changes.deleted().forEach(key -> takenSoFar.put(key, false));
                changes.inserted().keySet().forEach(key -> takenSoFar.put(key, true));
            }
        }
    }
}
