package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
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
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The port's reads, none of which locks. */
class TableReader implements StoreReader {
    final Tables tables;
    final Queues queues;
    private final Mappers mappers;

    TableReader(Tables tables, Mappers mappers) {
        this.tables = tables;
        this.queues = new Queues(tables);
        this.mappers = mappers;
    }

    <K extends Comparable<K>, V> Map<K, V> read(KeyedRows<K, V> rows, Set<K> keys) {
        return rows.select(tables, mappers, keys, null);
    }

    /** The keys for which there is no row. */
    static <K> Set<K> missing(Set<K> keys, Map<K, ?> rows) {
        return rows.size() == keys.size()
                ? Set.of()
                : keys.stream().filter(key -> !rows.containsKey(key)).collect(Collectors.toSet());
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
    public Map<JobKey, StoredJob> wholeJobs(Set<JobKey> keys) {
        return read(KeyedRows.jobs(DataColumns.WHOLE), keys);
    }

    @Override
    public List<StoredJob> findJobs(JobQuery query, int count) {
        return new KeyRanges(
                        tables.dialect(),
                        "job",
                        query.groups(),
                        query.namePrefix(),
                        query.afterKey(),
                        this::jobGroups,
                        null)
                .first(count, List.of(along(Index.JOBS)), rows -> KeyedRows.JOBS.list(mappers, rows), StoredJob::key);
    }

    @Override
    public List<JobKey> pausedJobs(@Nullable JobKey after, int count) {
        Route paused = along(Index.JOBS_BY_PAUSE).where("paused = 1");
        return new KeyRanges(tables.dialect(), "job", GroupMatcher.anyGroup(), "", after, List::of, null)
                .first(count, List.of(paused), queries()::jobKeys, key -> key);
    }

    @Override
    public Set<JobKey> jobsInUse(Set<JobKey> jobs) {
        return new RunSearch(tables, mappers).jobsInUse(jobs);
    }

    @Override
    public List<String> jobGroups() {
        return distinct(Index.JOBS, "job_group");
    }

    @Override
    public Set<String> jobTypes() {
        return Set.copyOf(distinct(Index.JOBS_BY_TYPE, "job_type"));
    }

    @Override
    public Map<TriggerKey, StoredTrigger> triggers(Set<TriggerKey> keys) {
        return read(KeyedRows.TRIGGERS, keys);
    }

    @Override
    public Map<TriggerKey, StoredTrigger> wholeTriggers(Set<TriggerKey> keys) {
        return read(KeyedRows.triggers(DataColumns.WHOLE), keys);
    }

    @Override
    public List<StoredTrigger> findTriggers(TriggerSelection selection, TriggerQuery query, int count) {
        return new TriggerSearch(tables, mappers).find(selection, query, count, this::triggerGroups);
    }

    @Override
    public List<TriggerKey> triggerKeys(TriggerSelection selection, @Nullable TriggerKey after, int count) {
        return new TriggerSearch(tables, mappers).keys(selection, after, count);
    }

    @Override
    public List<String> triggerGroups() {
        return distinct(Index.TRIGGERS, "trigger_group");
    }

    @Override
    public Map<String, StoredRun> runs(Set<String> ids) {
        return runs(KeyedRows.FIRST_CLAIMS, KeyedRows.RUNS, ids);
    }

    @Override
    public Map<String, StoredRun> wholeRuns(Set<String> ids) {
        return runs(KeyedRows.firstClaims(DataColumns.WHOLE), KeyedRows.runs(DataColumns.WHOLE), ids);
    }

    private Map<String, StoredRun> runs(
            KeyedRows<String, StoredRun> firstClaims, KeyedRows<String, StoredRun> others, Set<String> ids) {
        Map<String, StoredRun> runs = read(firstClaims, ids);
        runs.putAll(read(others, missing(ids, runs)));
        return runs;
    }

    @Override
    public List<String> runIds(RunSelection selection, @Nullable String after, int count) {
        return new RunSearch(tables, mappers).ids(selection, after, count);
    }

    @Override
    public Map<TriggerKey, StoredRun> firstRuns(Set<TriggerKey> keys) {
        return new RunSearch(tables, mappers).firstRuns(keys);
    }

    @Override
    public List<StoredRun> claimed(ClaimSelection selection) {
        return new RunSearch(tables, mappers).claimed(selection);
    }

    @Override
    public NextDue nextDue(Set<String> jobTypes) {
        if (jobTypes.isEmpty()) {
            return new NextDue(now(), null, null, null);
        }
        NextDue next = queries()
                .nextDue(
                        queues.dueTriggers(jobTypes).head("queued_at"),
                        queues.dueRuns(jobTypes, false).head("queued_at"),
                        queues.dueRuns(jobTypes, true).head("queued_at"));
        return new NextDue(tables.time(next.now()), next.trigger(), next.run(), next.backfill());
    }

    @Override
    public List<StoredTrigger> upcoming(
            Set<String> notInGroups, Set<String> notInJobGroups, Set<JobKey> notOfJobs, int count) {
        Route upcoming = queues.triggers(null)
                .where("NOT (?)", Owners.groups("trigger_group", notInGroups).condition())
                .where("NOT (?)", Owners.groups("job_group", notInJobGroups).condition())
                .where("NOT (?)", Owners.jobs(notOfJobs).condition());
        return KeyedRows.TRIGGERS.list(mappers, upcoming.first(count));
    }

    @Override
    public List<Queued> heads(@Nullable Blocker blocker, int count) {
        List<Queued> heads = new ArrayList<>(
                KeyedRows.TRIGGERS.list(mappers, queues.triggers(blocker).first(count)));
        heads.addAll(KeyedRows.RUNS.list(
                mappers, queues.runs(blocker).where("backfill = 0").first(count)));
        return heads;
    }

    @Override
    public List<TriggerKey> misfired(Set<String> jobTypes, Instant now, Duration defaultThreshold, int count) {
        Route late = queues.dueTriggers(jobTypes)
                .where("queued_at <= ? AND late_from + COALESCE(misfire_threshold, ?) < ?", now, defaultThreshold, now);
        return jobTypes.isEmpty() ? List.of() : queries().triggerKeys(late.first(count));
    }

    @Override
    public Set<Blocker> blockers() {
        return queues.blockers(mappers);
    }

    @Override
    public Map<LimitKey, Limit> limits(Set<LimitKey> keys) {
        return read(KeyedRows.LIMITS, keys);
    }

    @Override
    public List<Limit> namedLimits() {
        return KeyedRows.LIMITS.list(mappers, LimitRows.named(tables).all());
    }

    @Override
    public Map<String, Calendar> calendars(Set<String> names) {
        return CalendarRows.readable(read(KeyedRows.CALENDARS, names));
    }

    @Override
    public List<String> calendarNames() {
        return DistinctValues.texts(queries()
                .values(Sql.of(
                        "SELECT calendar_name FROM ?", along(Index.CALENDARS).all())));
    }

    @Override
    public PausedGroups pausedGroups() {
        return tables.pausedGroups(mappers, new Sql());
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
    public Map<RunId, Run> wholeEntries(Set<RunId> ids) {
        return read(KeyedRows.entries(DataColumns.WHOLE), ids);
    }

    @Override
    public List<Run> history(Outcome outcome, HistoryQuery query, @Nullable RunId before, int count) {
        return KeyedRows.entries(DataColumns.SMALL)
                .list(
                        mappers,
                        HistoryRows.matching(tables, outcome, query, before).first(count));
    }

    @Override
    public Optional<Instant> successOf(String occurrenceId, Instant from) {
        Route successes = HistoryRows.ofOutcome(tables, Index.HISTORY_BY_RUN, Outcome.SUCCEEDED)
                .where("run_id = ? AND ended_at >= ?", occurrenceId, from);
        return queries().entryIds(successes.first(1)).stream().findFirst().map(RunId::endedAt);
    }

    @Override
    public Optional<RunId> entryBehind(Outcome outcome, int newer) {
        Route newestFirst =
                HistoryRows.ofOutcome(tables, Index.HISTORY, outcome).backwards();
        return queries().entryIds(Sql.of("? OFFSET ?", newestFirst.first(1), newer)).stream()
                .findFirst();
    }

    @Override
    public List<Activity> activity(Instant from) {
        return mappers.get(ActivityMapper.class).since(from);
    }

    private List<String> distinct(Index index, String column) {
        return DistinctValues.texts(DistinctValues.read(tables, mappers, along(index), column));
    }

    private Route along(Index index) {
        return Route.along(tables, index);
    }

    private QueryMapper queries() {
        return mappers.get(QueryMapper.class);
    }
}
