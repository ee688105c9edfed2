package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.FiringSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the tables, whose monitor the caller holds. Every result is a copy. */
class MemoryReader implements StoreReader {
    private static final LimitKey FIRST_NAMED_LIMIT = new LimitKey.Named("\0");

    final Tables tables;
    private final TimeSource time;

    MemoryReader(Tables tables, TimeSource time) {
        this.tables = tables;
        this.time = time;
    }

    @Override
    public Instant now() {
        return time.now();
    }

    @Override
    public Map<JobKey, StoredJob> jobs(Set<JobKey> keys) {
        return lookUp(keys, tables.jobs::get);
    }

    @Override
    public Map<TriggerKey, StoredTrigger> triggers(Set<TriggerKey> keys) {
        return lookUp(keys, tables.triggers::get);
    }

    @Override
    public List<StoredJob> findJobs(JobQuery query, int count) {
        return tables.jobs.find(query, count);
    }

    @Override
    public List<StoredTrigger> findTriggers(TriggerQuery query, int count) {
        return tables.triggers.find(query, count);
    }

    @Override
    public List<TriggerKey> triggerKeys(TriggerSelection selection) {
        return tables.triggers.keys(selection);
    }

    @Override
    public Set<JobKey> jobsWithTriggers(Set<JobKey> jobs, Set<TriggerKey> otherThan) {
        return jobs.stream()
                .filter(job -> triggersOf(job).anyMatch(key -> !otherThan.contains(key)))
                .collect(Collectors.toSet());
    }

    @Override
    public List<String> jobGroups() {
        return tables.jobs.groups();
    }

    @Override
    public List<String> triggerGroups() {
        return tables.triggers.groups();
    }

    @Override
    public Set<String> jobTypes() {
        return tables.jobs.types();
    }

    @Override
    public NextDue nextDue(Set<String> jobTypes) {
        List<StoredTrigger> first = tables.triggers.due.first(jobTypes::contains, Long.MIN_VALUE, Long.MAX_VALUE, 1);
        return new NextDue(now(), first.isEmpty() ? null : first.get(0).dueAt());
    }

    @Override
    public List<StoredTrigger> upcoming(int count) {
        return tables.triggers.due.first(type -> true, Long.MIN_VALUE, Long.MAX_VALUE, count);
    }

    @Override
    public List<TriggerKey> misfired(Set<String> jobTypes, Instant now, Duration defaultThreshold, int count) {
        return tables.triggers.due.misfired(jobTypes, now, defaultThreshold, count).stream()
                .map(StoredTrigger::key)
                .toList();
    }

    @Override
    public Map<LimitKey, Limit> limits(Set<LimitKey> keys) {
        return lookUp(keys, tables.limits::get);
    }

    @Override
    public List<Limit> namedLimits() {
        return List.copyOf(tables.limits.tailMap(FIRST_NAMED_LIMIT).values());
    }

    @Override
    public Set<LimitKey> awaitedLimits() {
        return Set.copyOf(tables.triggers.behindLimits.keys());
    }

    @Override
    public List<Firing> firings(FiringSelection selection) {
        return tables.firings.values().stream()
                .filter(firing -> isIn(selection, firing))
                .sorted(Comparator.comparing(Firing::id))
                .toList();
    }

    @Override
    public Map<String, Calendar> calendars(Set<String> names) {
        return lookUp(names, tables.calendars::get);
    }

    @Override
    public List<String> calendarNames() {
        return List.copyOf(tables.calendars.keySet());
    }

    @Override
    public PausedGroups pausedGroups() {
        return tables.pausedGroups;
    }

    @Override
    public long startedThrough(long member) {
        return tables.startedThrough.getOrDefault(member, 0L);
    }

    @Override
    public List<Member> members() {
        return List.copyOf(tables.members.values());
    }

    @Override
    public List<Run> runs(
            Outcome outcome, @Nullable JobKey job, @Nullable Instant from, @Nullable RunId before, int count) {
        RunLog runs = job == null ? tables.history.of(outcome) : tables.history.of(outcome, job);
        return runs.newest(from, before, count);
    }

    @Override
    public Optional<RunId> runBehind(Outcome outcome, int newer) {
        RunLog runs = tables.history.of(outcome);
        return newer < runs.size()
                ? Optional.of(runs.get(runs.size() - 1 - newer).id())
                : Optional.empty();
    }

    @Override
    public List<Activity> activity(Instant from) {
        return tables.history.activity(from);
    }

    Stream<TriggerKey> triggersOf(JobKey job) {
        return tables.triggers.keysOf(job, null);
    }

    private static boolean isIn(FiringSelection selection, Firing firing) {
        if (selection instanceof FiringSelection.OfMember of) {
            return firing.id().node() == of.member();
        }
        if (selection instanceof FiringSelection.ToCancel of) {
            return firing.id().node() == of.member() && firing.status() == Firing.Status.CANCEL_REQUESTED;
        }
        if (selection instanceof FiringSelection.Of of) {
            String limit = firing.input().limit();
            return of.jobs().contains(firing.job())
                    || (limit != null && of.limits().contains(limit));
        }
        return true;
    }

    static <K, V> Map<K, V> lookUp(Set<K> keys, Function<K, @Nullable V> table) {
        Map<K, V> found = new LinkedHashMap<>(keys.size() * 4 / 3 + 1);
        for (K key : keys) {
            V row = table.apply(key);
            if (row != null) {
                found.put(key, row);
            }
        }
        return found;
    }
}
