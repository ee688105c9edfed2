package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the tables, whose monitor the caller holds. Every result is a copy, and every row has its data. */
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
    public Map<JobKey, StoredJob> wholeJobs(Set<JobKey> keys) {
        return jobs(keys);
    }

    @Override
    public Map<TriggerKey, StoredTrigger> triggers(Set<TriggerKey> keys) {
        return lookUp(keys, tables.triggers::get);
    }

    @Override
    public Map<TriggerKey, StoredTrigger> wholeTriggers(Set<TriggerKey> keys) {
        return triggers(keys);
    }

    @Override
    public Map<String, StoredRun> runs(Set<String> ids) {
        return lookUp(ids, tables.runs::get);
    }

    @Override
    public Map<String, StoredRun> wholeRuns(Set<String> ids) {
        return runs(ids);
    }

    @Override
    public Map<RunId, Run> wholeEntries(Set<RunId> ids) {
        return lookUp(ids, tables.history::get);
    }

    @Override
    public Optional<Instant> successOf(String occurrenceId, Instant from) {
        return history(
                        Outcome.SUCCEEDED,
                        HistoryQuery.all().ofOccurrence(occurrenceId).since(from),
                        null,
                        1)
                .stream()
                .map(Run::endedAt)
                .findFirst();
    }

    @Override
    public List<StoredJob> findJobs(JobQuery query, int count) {
        return tables.jobs.find(query, count);
    }

    @Override
    public List<JobKey> pausedJobs(@Nullable JobKey after, int count) {
        return (after == null ? tables.jobs.paused : tables.jobs.paused.tailSet(after, false))
                .stream().limit(count).toList();
    }

    @Override
    public List<StoredTrigger> findTriggers(TriggerSelection selection, TriggerQuery query, int count) {
        return tables.triggers.find(selection, query, count);
    }

    @Override
    public List<TriggerKey> triggerKeys(TriggerSelection selection, @Nullable TriggerKey after, int count) {
        return findTriggers(
                        selection,
                        after == null ? TriggerQuery.all() : TriggerQuery.all().after(after),
                        count)
                .stream()
                .map(StoredTrigger::key)
                .toList();
    }

    @Override
    public List<String> runIds(RunSelection selection, @Nullable String after, int count) {
        return tables.runs.ids(selection, after, count);
    }

    @Override
    public Map<TriggerKey, StoredRun> firstRuns(Set<TriggerKey> keys) {
        return tables.runs.firstUnder(keys);
    }

    @Override
    public List<StoredRun> claimed(ClaimSelection selection) {
        return tables.runs.claimed().stream()
                .filter(run -> isIn(selection, run))
                .sorted(Comparator.comparing(run -> run.claim().id()))
                .toList();
    }

    @Override
    public Set<JobKey> jobsInUse(Set<JobKey> jobs) {
        Set<JobKey> inUse = tables.runs.withRuns(jobs);
        jobs.stream().filter(tables.triggers::hasTriggers).forEach(inUse::add);
        return inUse;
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
        return new NextDue(
                now(),
                timeOf(firstDueTrigger(jobTypes::contains)),
                timeOf(tables.runs.due(jobTypes::contains, false, null, Instant.MAX, 1)),
                timeOf(tables.runs.due(jobTypes::contains, true, null, Instant.MAX, 1)));
    }

    @Override
    public List<StoredTrigger> upcoming(
            Set<String> notInGroups, Set<String> notInJobGroups, Set<JobKey> notOfJobs, int count) {
        return tables.triggers.due.first(
                type -> true,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                trigger -> !notInGroups.contains(trigger.key().group())
                        && !notInJobGroups.contains(trigger.jobKey().group())
                        && !notOfJobs.contains(trigger.jobKey()),
                count);
    }

    @Override
    public List<Queued> heads(@Nullable Blocker blocker, int count) {
        List<Queued> heads = new ArrayList<>();
        if (blocker == null) {
            heads.addAll(upcoming(Set.of(), Set.of(), Set.of(), count));
            heads.addAll(tables.runs.due(type -> true, false, null, Instant.MAX, count));
        } else {
            tables.triggers.blocked.get(blocker).all().limit(count).forEach(row -> heads.add(row.trigger()));
            tables.runs
                    .behind(blocker)
                    .limit(count)
                    .filter(run -> !run.isBackfill())
                    .forEach(heads::add);
        }
        return heads;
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
    public Set<Blocker> blockers() {
        Set<Blocker> blockers = new HashSet<>(tables.triggers.blocked.keys());
        blockers.addAll(tables.runs.blockers());
        return blockers;
    }

    @Override
    public Map<String, Calendar> calendars(Set<String> names) {
        return lookUp(
                names,
                name -> Optional.ofNullable(tables.calendars.get(name))
                        .map(ChangeSet.NamedCalendar::calendar)
                        .orElse(null));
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
    public List<Run> history(Outcome outcome, HistoryQuery query, @Nullable RunId before, int count) {
        return tables.history.newest(outcome, query, before, count);
    }

    @Override
    public Optional<RunId> entryBehind(Outcome outcome, int newer) {
        RunLog runs = tables.history.of(outcome);
        return newer < runs.size()
                ? Optional.of(runs.get(runs.size() - 1 - newer).id())
                : Optional.empty();
    }

    @Override
    public List<Activity> activity(Instant from) {
        return tables.history.activity(from);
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

    private List<StoredTrigger> firstDueTrigger(Predicate<String> jobTypes) {
        return tables.triggers.due.first(jobTypes, Long.MIN_VALUE, Long.MAX_VALUE, trigger -> true, 1);
    }

    private static @Nullable Instant timeOf(List<? extends Queued> head) {
        return head.isEmpty() ? null : head.get(0).queuedAt();
    }

    private static boolean isIn(ClaimSelection selection, StoredRun run) {
        RunState.Claimed claim = run.claim();
        if (selection instanceof ClaimSelection.OfMember of) {
            return claim.id().node() == of.member();
        }
        if (selection instanceof ClaimSelection.ToStop of) {
            return claim.id().node() == of.member()
                    && (claim.stop() != RunState.Stop.NONE || run.callOff() != CallOff.NONE);
        }
        if (selection instanceof ClaimSelection.Of of) {
            return of.jobs().contains(run.jobKey())
                    || (claim.limit() != null && of.limits().contains(claim.limit()));
        }
        return true;
    }
}
