package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds triggers by anything but their keys and times, each time through the index that reads the fewest rows. */
final class TriggerSearch {
    /** Up to so many triggers of a state are sorted by key. Of a commoner state, a walk by key soon meets enough. */
    private static final int FEW = 2000;

    /** The most keys that are listed in one condition. */
    private static final int MOST_EXCLUDED = 5000;

    private static final String BY_KEY = "scheduler, trigger_group, trigger_name";
    private static final String BY_JOB = "rb_triggers_by_job";
    private static final String QUEUE = "rb_triggers_queue";

    private final Tables tables;
    private final TriggerMapper mapper;

    TriggerSearch(Tables tables, Mappers mappers) {
        this.tables = tables;
        this.mapper = mappers.get(TriggerMapper.class);
    }

    List<StoredTrigger> find(TriggerQuery query, int count, Supplier<List<String>> allGroups) {
        KeyRanges ranges = new KeyRanges(
                tables.dialect(), "trigger", query.groups(), query.namePrefix(), query.afterKey(), allGroups);
        return routes(query).stream()
                .flatMap(route -> ranges
                        .first(
                                count,
                                (range, most) ->
                                        mapper.page(hint(route.index), route.filter, range, Sql.of(route.order), most))
                        .stream())
                .sorted(Comparator.comparing(StoredTrigger::key))
                .limit(count)
                .toList();
    }

    private List<Route> routes(TriggerQuery query) {
        TriggerState state = query.state();
        if (state == null) {
            return List.of(route(query.job(), Sql.of("TRUE"), null));
        }
        return switch (state) {
            case ACQUIRED -> List.of();
            case PAUSED, PAUSED_BLOCKED ->
                List.of(route(query.job(), TriggerState.PAUSED), route(query.job(), TriggerState.PAUSED_BLOCKED));
            // An unknown state is read as ERROR.
            case ERROR ->
                List.of(
                        route(query.job(), state),
                        route(query.job(), Sql.of("state < 1"), state),
                        route(query.job(), Sql.of("state > ?", TriggerRows.STATES.last()), state));
            default -> List.of(route(query.job(), state));
        };
    }

    private Route route(@Nullable JobKey job, TriggerState state) {
        Sql inState = Sql.of("state = ?", TriggerRows.STATES.of(state));
        if (job != null || TriggerRows.isQueued(state)) {
            return route(job, inState, state);
        }
        inState.syntax(" AND awaited_limit = X'' AND queued_at = 0 AND queue_rank = 0");
        return new Route(QUEUE, inState, TriggerMapper.QUEUE_COLUMNS);
    }

    private Route route(@Nullable JobKey job, Sql states, @Nullable TriggerState wanted) {
        Sql filter =
                job == null ? states : Sql.of("job_group = ? AND job_name = ? AND ?", job.group(), job.name(), states);
        if (wanted != null && mapper.countUpTo(states, FEW) < FEW) {
            return new Route(QUEUE, filter, BY_KEY);
        }
        return job == null
                ? new Route("PRIMARY", filter, BY_KEY)
                : new Route(BY_JOB, filter, "scheduler, job_group, job_name, trigger_group, trigger_name");
    }

    List<TriggerKey> keys(TriggerSelection selection) {
        if (selection instanceof TriggerSelection.OfJobs of) {
            List<TriggerKey> keys = new ArrayList<>();
            tables.batches().asTables(KeyColumns.JOB, of.jobs(), jobs -> keys.addAll(mapper.keysOfJobs(jobs)));
            return keys;
        }
        if (selection instanceof TriggerSelection.InGroups in) {
            return anyOf("PRIMARY", in.groups().stream().map(group -> Sql.of("trigger_group = ?", group)));
        }
        if (selection instanceof TriggerSelection.InJobGroups in) {
            return anyOf(BY_JOB, in.groups().stream().map(group -> Sql.of("job_group = ?", group)));
        }
        if (selection instanceof TriggerSelection.CarriersOf of) {
            return anyOf(
                    "PRIMARY",
                    of.origins().stream()
                            .map(origin -> KeyRanges.startingWith("trigger", origin.group(), origin.carrierPrefix())));
        }
        return mapper.keys(
                hint("PRIMARY"),
                selection instanceof TriggerSelection.UsingCalendar using
                        ? Sql.of("calendar_name = ?", using.name())
                        : Sql.of("TRUE"));
    }

    Set<JobKey> jobsWithTriggers(Set<JobKey> jobs, Set<TriggerKey> otherThan) {
        if (otherThan.size() > MOST_EXCLUDED) {
            return jobsWithTriggersInTurn(jobs, otherThan);
        }
        Sql filter = otherThan.isEmpty()
                ? Sql.of("TRUE")
                : Sql.of(
                        "(trigger_group, trigger_name) NOT IN ?",
                        otherThan.stream()
                                .map(key -> List.of(key.group(), key.name()))
                                .toList());
        Set<JobKey> found = new HashSet<>();
        tables.batches().asTables(KeyColumns.JOB, jobs, rows -> found.addAll(mapper.jobsWithTriggers(rows, filter)));
        return found;
    }

    /** A job has another trigger if it has more triggers than are excluded, or one of the first is not. */
    private Set<JobKey> jobsWithTriggersInTurn(Set<JobKey> jobs, Set<TriggerKey> otherThan) {
        return jobs.stream()
                .filter(job -> !otherThan.containsAll(mapper.keys(
                        hint(BY_JOB),
                        Sql.of(
                                "job_group = ? AND job_name = ? LIMIT ?",
                                job.group(),
                                job.name(),
                                otherThan.size() + 1))))
                .collect(Collectors.toSet());
    }

    private List<TriggerKey> anyOf(String index, Stream<Sql> conditions) {
        Set<TriggerKey> keys = new LinkedHashSet<>();
        int step = tables.dialect().mostAlternatives();
        for (Iterator<Sql> remaining = conditions.iterator(); remaining.hasNext(); ) {
            Sql any = Sql.of("(?", remaining.next());
            for (int i = 1; i < step && remaining.hasNext(); i++) {
                any.syntax(" OR ").value(remaining.next());
            }
            keys.addAll(mapper.keys(hint(index), any.syntax(")")));
        }
        return List.copyOf(keys);
    }

    private Sql hint(String index) {
        return Sql.of(tables.dialect().useIndex(index));
    }

    private record Route(String index, Sql filter, String order) {}
}
