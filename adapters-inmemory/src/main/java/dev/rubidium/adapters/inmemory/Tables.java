package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.pause.PausedGroups;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/** The data of one scheduler, guarded by this object's monitor. Only check-ins go without it. */
final class Tables {
    final JobTable jobs = new JobTable();
    final TriggerTable triggers = new TriggerTable();
    final RunTable runs = new RunTable();
    final History history = new History();
    final NavigableMap<LimitKey, Limit> limits = new TreeMap<>();
    final Map<String, ChangeSet.NamedCalendar> calendars = new TreeMap<>(Names.ORDER);
    final Map<Long, Member> members = new java.util.concurrent.ConcurrentSkipListMap<>();
    final Set<Long> expelled = ConcurrentHashMap.newKeySet();
    final Map<Long, Long> startedThrough = new ConcurrentHashMap<>();

    /** Held by a check-in, and by a recovery from its look at a member until it commits. */
    final ReentrantLock checkIns = new ReentrantLock();

    PausedGroups pausedGroups = PausedGroups.NONE;

    boolean admits(long member) {
        return members.containsKey(member) && !expelled.contains(member);
    }
}
