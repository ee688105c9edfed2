package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.FiringSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The port's reads, none of which locks. */
class TableReader implements StoreReader {
    final Tables tables;
    private final Mappers mappers;

    TableReader(Tables tables, Mappers mappers) {
        this.tables = tables;
        this.mappers = mappers;
    }

    <K extends Comparable<K>, V> Map<K, V> read(KeyedRows<K, V> rows, Set<K> keys) {
        return rows.select(tables, mappers, keys, null);
    }

    @Override
    public Instant now() {
        return tables.time(mappers.get(MemberMapper.class).now());
    }

    @Override
    public Map<JobKey, StoredJob> jobs(Set<JobKey> keys) {
        return read(KeyedRows.JOBS, keys);
    }

    @Override
    public Map<TriggerKey, StoredTrigger> triggers(Set<TriggerKey> keys) {
        return read(KeyedRows.TRIGGERS, keys);
    }

    @Override
    public List<StoredJob> findJobs(JobQuery query, int count) {
        return new KeyRanges(
                        tables.dialect(), "job", query.groups(), query.namePrefix(), query.afterKey(), this::jobGroups)
                .first(count, mappers.get(JobMapper.class)::page);
    }

    @Override
    public List<StoredTrigger> findTriggers(TriggerQuery query, int count) {
        return new TriggerSearch(tables, mappers).find(query, count, this::triggerGroups);
    }

    @Override
    public List<TriggerKey> triggerKeys(TriggerSelection selection) {
        return new TriggerSearch(tables, mappers).keys(selection);
    }

    @Override
    public Set<JobKey> jobsWithTriggers(Set<JobKey> jobs, Set<TriggerKey> otherThan) {
        return new TriggerSearch(tables, mappers).jobsWithTriggers(jobs, otherThan);
    }

    @Override
    public List<String> jobGroups() {
        return names(DistinctValues.JOB_GROUPS);
    }

    @Override
    public List<String> triggerGroups() {
        return names(DistinctValues.TRIGGER_GROUPS);
    }

    @Override
    public Set<String> jobTypes() {
        return Set.copyOf(names(DistinctValues.JOB_TYPES));
    }

    private List<String> names(DistinctValues column) {
        return DistinctValues.texts(column.read(tables.dialect(), mappers));
    }

    @Override
    public NextDue nextDue(Set<String> jobTypes) {
        if (jobTypes.isEmpty()) {
            return new NextDue(now(), null);
        }
        NextDue next = mappers.get(TriggerMapper.class).nextDue(jobTypes);
        return new NextDue(tables.time(next.now()), next.dueAt());
    }

    @Override
    public List<StoredTrigger> upcoming(int count) {
        return mappers.get(TriggerMapper.class).upcoming(count);
    }

    @Override
    public List<TriggerKey> misfired(Set<String> jobTypes, Instant now, Duration defaultThreshold, int count) {
        return jobTypes.isEmpty()
                ? List.of()
                : mappers.get(TriggerMapper.class).misfired(jobTypes, now, defaultThreshold, count);
    }

    @Override
    public Map<LimitKey, Limit> limits(Set<LimitKey> keys) {
        return read(KeyedRows.LIMITS, keys);
    }

    @Override
    public List<Limit> namedLimits() {
        return mappers.get(LimitMapper.class).named();
    }

    @Override
    public Set<LimitKey> awaitedLimits() {
        Set<LimitKey> limits = new HashSet<>();
        for (byte[] key : DistinctValues.AWAITED_LIMITS.read(tables.dialect(), mappers)) {
            try {
                limits.add(KeyColumns.limit(key));
            } catch (IllegalArgumentException unreadable) {
                // Its triggers are read as being in ERROR, and so wait for nothing.
            }
        }
        return limits;
    }

    @Override
    public List<Firing> firings(FiringSelection selection) {
        FiringMapper mapper = mappers.get(FiringMapper.class);
        if (selection instanceof FiringSelection.OfMember of) {
            return mapper.matching(Sql.of("node = ?", of.member()));
        }
        if (selection instanceof FiringSelection.ToCancel of) {
            int requested = FiringMapper.STATUSES.of(Firing.Status.CANCEL_REQUESTED);
            return mapper.matching(Sql.of("node = ? AND status = ?", of.member(), requested));
        }
        return selection instanceof FiringSelection.Of of ? firingsOf(mapper, of) : mapper.matching(Sql.of("TRUE"));
    }

    private static List<Firing> firingsOf(FiringMapper mapper, FiringSelection.Of of) {
        int keys = of.jobs().size() + of.limits().size();
        if (keys == 0) {
            return List.of();
        }
        Sql candidates = keys > Batches.MAX_ROWS
                ? Sql.of("TRUE")
                : Sql.of(
                        "(job_name IN ? OR limit_name IN ?)",
                        of.jobs().stream().map(JobKey::name).toList(),
                        of.limits());
        return mapper.matching(candidates).stream()
                .filter(firing -> of.jobs().contains(firing.job())
                        || (firing.input().limit() != null
                                && of.limits().contains(firing.input().limit())))
                .toList();
    }

    @Override
    public Map<String, Calendar> calendars(Set<String> names) {
        Map<String, Calendar> calendars = new HashMap<>();
        for (var row :
                tables.batches().select(CalendarMapper.TABLE, names, mappers.get(CalendarMapper.class)::byName)) {
            if (row.calendar() != null) {
                calendars.put(row.name(), row.calendar());
            }
        }
        return calendars;
    }

    @Override
    public List<String> calendarNames() {
        return DistinctValues.texts(mappers.get(CalendarMapper.class).names());
    }

    @Override
    public PausedGroups pausedGroups() {
        return gate(mappers, new Sql()).pausedGroups();
    }

    StoreTransaction.Gate gate(Mappers source, Sql lock) {
        return tables.gate(source, lock)
                .orElseThrow(() -> new StoreException(
                        "The scheduler's row in rb_locks is gone. Restart the scheduler to create it again", null));
    }

    @Override
    public long startedThrough(long member) {
        return mappers.get(MemberMapper.class).startedThrough(member).orElse(0L);
    }

    @Override
    public List<Member> members() {
        return mappers.get(MemberMapper.class).all().stream()
                .map(MemberMapper.Sighting::member)
                .toList();
    }

    @Override
    public List<Run> runs(
            Outcome outcome, @Nullable JobKey job, @Nullable Instant from, @Nullable RunId before, int count) {
        Sql range = from == null ? Sql.of("TRUE") : Sql.of("ended_at >= ?", from);
        if (before != null) {
            Instant end = before.endedAt();
            FiringId firing = before.firing();
            range.value(Sql.of(
                    " AND ended_at <= ? AND (ended_at < ? OR (node, firing) < (?, ?))",
                    end,
                    end,
                    firing.node(),
                    firing.sequence()));
        }
        HistoryMapper mapper = mappers.get(HistoryMapper.class);
        int code = HistoryMapper.OUTCOMES.of(outcome);
        return job == null
                ? mapper.newest(code, range, count)
                : mapper.newestOfJob(code, job.group(), job.name(), range, count);
    }

    @Override
    public Optional<RunId> runBehind(Outcome outcome, int newer) {
        return mappers.get(HistoryMapper.class).behind(HistoryMapper.OUTCOMES.of(outcome), newer);
    }

    @Override
    public List<Activity> activity(Instant from) {
        return mappers.get(ActivityMapper.class).since(from);
    }
}
