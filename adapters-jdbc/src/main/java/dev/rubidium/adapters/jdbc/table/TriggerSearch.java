package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds triggers by anything but their keys and times, each time through the index that reads the fewest rows. */
final class TriggerSearch {
    private static final List<TriggerState> UNQUEUED_STATES =
            List.of(TriggerState.PAUSED, TriggerState.PAUSED_BLOCKED, TriggerState.COMPLETE, TriggerState.ERROR);

    private final Tables tables;
    private final Mappers mappers;

    TriggerSearch(Tables tables, Mappers mappers) {
        this.tables = tables;
        this.mappers = mappers;
    }

    List<TriggerKey> keys(TriggerSelection selection, @Nullable TriggerKey after, int count) {
        KeyRanges ranges = new KeyRanges(
                tables.dialect(), "trigger", GroupMatcher.anyGroup(), "", after, List::of, groups(selection));
        return ranges.first(count, routes(selection, count), mappers.get(QueryMapper.class)::triggerKeys, key -> key);
    }

    List<StoredTrigger> find(
            TriggerSelection selection, TriggerQuery query, int count, Supplier<List<String>> allGroups) {
        KeyRanges ranges = new KeyRanges(
                tables.dialect(),
                "trigger",
                query.groups(),
                query.namePrefix(),
                query.afterKey(),
                allGroups,
                groups(selection));
        JobKey job = query.job();
        TriggerSelection narrowest = job == null ? selection : new TriggerSelection.OfJobs(Set.of(job));
        List<Route> routes = routes(narrowest, query.state(), count).stream()
                .map(route -> job == null ? route : route.where(condition(selection)))
                .toList();
        return ranges.first(count, routes, rows -> KeyedRows.TRIGGERS.list(mappers, rows), StoredTrigger::key);
    }

    private static @Nullable Set<String> groups(TriggerSelection selection) {
        return selection instanceof TriggerSelection.InGroups in ? in.groups() : null;
    }

    private List<Route> routes(TriggerSelection selection, @Nullable TriggerState state, int count) {
        if (state == null) {
            return routes(selection, count);
        }
        List<Route> routes = new ArrayList<>();
        for (TriggerState stored :
                state.isPaused() ? List.of(TriggerState.PAUSED, TriggerState.PAUSED_BLOCKED) : List.of(state)) {
            if (stored != TriggerState.ACQUIRED) {
                routes.addAll(inState(selection, stored, count));
            }
        }
        if (state == TriggerState.ERROR) {
            // An unknown state is read as ERROR.
            Route unknown = queue().where(condition(selection)).sortedAs(Index.TRIGGERS);
            routes.addAll(unknown.inUnknownStates(TriggerRows.STATES.last()));
        }
        return routes;
    }

    /** A rare state is found through the queue's index. Of a common one, the selection's own routes soon meet enough. */
    private List<Route> inState(TriggerSelection selection, TriggerState state, int count) {
        if (selection instanceof TriggerSelection.All && !TriggerRows.isQueued(state)) {
            return Stream.concat(withOwnPause(state), Stream.of(unqueued(state, false)))
                    .toList();
        }
        Sql inState = TriggerRows.inState(state);
        Route rare = queue().where(inState);
        return rare.countUpTo(Owners.FEW_ROWS, mappers) < Owners.FEW_ROWS
                ? List.of(rare.where(condition(selection)).sortedAs(Index.TRIGGERS))
                : routes(selection, count).stream()
                        .map(route -> route.where(inState))
                        .toList();
    }

    private List<Route> routes(TriggerSelection selection, int count) {
        if (selection instanceof TriggerSelection.OfJobs of) {
            return of.jobs().size() == 1
                    ? List.of(Route.along(tables, Index.TRIGGERS_BY_JOB).where(condition(selection)))
                    : routes(Owners.jobs(of.jobs()), count);
        }
        if (selection instanceof TriggerSelection.InJobGroups in) {
            return routes(Owners.groups("job_group", in.groups()), count);
        }
        if (selection instanceof TriggerSelection.WithOwnPause) {
            return UNQUEUED_STATES.stream().flatMap(this::withOwnPause).toList();
        }
        return List.of(Route.along(tables, Index.TRIGGERS).where(condition(selection)));
    }

    private List<Route> routes(Owners owners, int count) {
        return owners.routes(tables, mappers, Index.TRIGGERS_BY_JOB, Index.TRIGGERS, count, Sql.of("TRUE"));
    }

    /** Of the states without a queue, only PAUSED_BLOCKED can have a blocker. */
    private Stream<Route> withOwnPause(TriggerState state) {
        Route blocked = queue().where(TriggerRows.inState(state))
                .where(DistinctValues.after("blocker", new byte[0]))
                .sortedAs(Index.TRIGGERS);
        return state == TriggerState.PAUSED_BLOCKED
                ? Stream.of(unqueued(state, true), blocked)
                : Stream.of(unqueued(state, true));
    }

    private Route unqueued(TriggerState state, boolean ownPause) {
        return queue().where(TriggerRows.inState(state))
                .where("blocker = X'' AND queued_at = 0 AND queue_rank = ?", ownPause);
    }

    private Route queue() {
        return Route.along(tables, Index.TRIGGER_QUEUE);
    }

    /** What a row must meet, apart from being in the selection's trigger groups, which the ranges of keys see to. */
    private static Sql condition(TriggerSelection selection) {
        if (selection instanceof TriggerSelection.OfJobs of) {
            return Owners.jobs(of.jobs()).condition();
        }
        if (selection instanceof TriggerSelection.InJobGroups in) {
            return Owners.groups("job_group", in.groups()).condition();
        }
        if (selection instanceof TriggerSelection.UsingCalendar using) {
            return Sql.of("calendar_name = ?", using.name());
        }
        if (selection instanceof TriggerSelection.MovedAfter moved) {
            return Sql.of("moved_at > ?", moved.time());
        }
        return Sql.of(selection instanceof TriggerSelection.WithOwnPause ? "paused_by IS NOT NULL" : "TRUE");
    }
}
