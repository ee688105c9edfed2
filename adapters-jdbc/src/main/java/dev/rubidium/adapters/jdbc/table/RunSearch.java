package dev.rubidium.adapters.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds runs by anything but their ids and times. It looks at the first claims first, as {@link RunRows} asks. */
final class RunSearch {
    private static final Sql NO_BACKFILL = Sql.of("backfill = 0");

    private final Tables tables;
    private final Mappers mappers;
    private final QueryMapper mapper;

    RunSearch(Tables tables, Mappers mappers) {
        this.tables = tables;
        this.mappers = mappers;
        this.mapper = mappers.get(QueryMapper.class);
    }

    List<String> ids(RunSelection selection, @Nullable String after, int count) {
        Sql range = after == null ? Sql.of("TRUE") : DistinctValues.after("run_id", after.getBytes(UTF_8));
        Set<String> ids = new TreeSet<>();
        Consumer<Route> read = route -> ids.addAll(DistinctValues.texts(
                mapper.values(Sql.of("SELECT run_id FROM ?", route.where(range).first(count)))));
        amongFirstClaims(selection)
                .forEach(condition -> read.accept(along(Index.FIRST_CLAIMS).where(condition)));
        routes(selection, count).forEach(read);
        return ids.stream().limit(count).toList();
    }

    private static List<Sql> amongFirstClaims(RunSelection selection) {
        if (selection instanceof RunSelection.OfJobs of) {
            return Owners.jobs(of.jobs()).conditions();
        }
        if (selection instanceof RunSelection.OfTriggers of) {
            return Owners.triggers(of.triggers()).conditions().stream()
                    .map(keys -> of.withBackfills() ? keys : Sql.of("? AND ?", keys, NO_BACKFILL))
                    .toList();
        }
        return selection instanceof RunSelection.All ? List.of(Sql.of("TRUE")) : List.of();
    }

    private List<Route> routes(RunSelection selection, int count) {
        if (selection instanceof RunSelection.OfJobs of) {
            Owners jobs = Owners.jobs(of.jobs());
            return of.jobs().size() == 1
                    ? List.of(along(Index.RUNS_BY_JOB).where(jobs.condition()))
                    : jobs.routes(tables, mappers, Index.RUNS_BY_JOB, Index.RUNS, count, Sql.of("TRUE"));
        }
        if (selection instanceof RunSelection.OfTriggers of) {
            Owners keys = Owners.triggers(of.triggers());
            if (of.triggers().size() != 1) {
                Sql filter = of.withBackfills() ? Sql.of("TRUE") : NO_BACKFILL;
                return keys.routes(tables, mappers, Index.RUNS_BY_TRIGGER, Index.RUNS, count, filter);
            }
            Route underKey = along(Index.RUNS_BY_TRIGGER).where(keys.condition());
            Route live = underKey.where(NO_BACKFILL);
            return of.withBackfills() ? List.of(live, underKey.where("backfill = 1")) : List.of(live);
        }
        if (selection instanceof RunSelection.InError) {
            Route queue = along(Index.RUN_QUEUE);
            String inError = "state = ? AND blocker = X'' AND backfill = ? AND queued_at = 0 AND queue_rank = 0";
            // An unknown state is read as an error.
            List<Route> routes = new ArrayList<>(queue.sortedAs(Index.RUNS).inUnknownStates(RunRows.CLAIMED));
            routes.add(queue.where(inError, RunRows.ERROR, false));
            routes.add(queue.where(inError, RunRows.ERROR, true));
            return routes;
        }
        return List.of(along(Index.RUNS));
    }

    Map<TriggerKey, StoredRun> firstRuns(Set<TriggerKey> keys) {
        Map<TriggerKey, StoredRun> first = new HashMap<>();
        Consumer<StoredRun> offer = run -> first.merge(
                run.triggerKey(), run, (known, later) -> known.id().compareTo(later.id()) < 0 ? known : later);
        for (Sql condition : amongFirstClaims(new RunSelection.OfTriggers(keys, false))) {
            KeyedRows.FIRST_CLAIMS
                    .list(mappers, along(Index.FIRST_CLAIMS).where(condition).rows())
                    .forEach(offer);
        }
        Sql head = along(Index.RUNS_BY_TRIGGER)
                .where("trigger_group = k0 AND trigger_name = k1 AND ?", NO_BACKFILL)
                .head("run_id");
        tables.batches()
                .asTables(KeyColumns.TRIGGER, keys, table -> lowest(table, head).forEach(offer));
        return first;
    }

    /** A run that ends between the two queries may have hidden another under its key, so then they are repeated. */
    private Collection<StoredRun> lowest(Sql keys, Sql head) {
        while (true) {
            List<String> ids = DistinctValues.texts(
                    mapper.values(Sql.of("SELECT ? FROM ? WHERE ? IS NOT NULL", head, keys, head)));
            Map<String, StoredRun> runs = KeyedRows.RUNS.select(tables, mappers, ids, null);
            if (runs.size() == ids.size()) {
                return runs.values();
            }
        }
    }

    List<StoredRun> claimed(ClaimSelection selection) {
        if (selection instanceof ClaimSelection.OfMember of) {
            return claimed(Sql.of("node = ?", of.member()));
        }
        if (selection instanceof ClaimSelection.ToStop of) {
            return claimed(Sql.of(
                    "node = ? AND (stop_request <> ? OR call_off <> ?)",
                    of.member(),
                    RunRows.STOPS.of(RunState.Stop.NONE),
                    RunRows.CALL_OFFS.of(CallOff.NONE)));
        }
        return selection instanceof ClaimSelection.Of of ? claimedOf(of) : claimed(Sql.of("TRUE"));
    }

    private List<StoredRun> claimedOf(ClaimSelection.Of of) {
        int keys = of.jobs().size() + of.limits().size();
        if (keys == 0) {
            return List.of();
        }
        Sql candidates = keys > Batches.MAX_ROWS
                ? Sql.of("TRUE")
                : Sql.of(
                        "(job_name IN ? OR held_limit IN ?)",
                        of.jobs().stream().map(JobKey::name).toList(),
                        of.limits());
        return claimed(candidates).stream()
                .filter(run -> of.jobs().contains(run.jobKey())
                        || (run.claim().limit() != null
                                && of.limits().contains(run.claim().limit())))
                .toList();
    }

    private List<StoredRun> claimed(Sql filter) {
        Route first = along(Index.FIRST_CLAIMS).where(filter);
        Route later = along(Index.RUN_QUEUE).where("state = ? AND ?", RunRows.CLAIMED, filter);
        List<Sql> both =
                List.of(KeyedRows.FIRST_CLAIMS.statement(first.rows()), KeyedRows.RUNS.statement(later.rows()));
        return KeyedRows.RUNS.union(mappers, both).stream()
                .sorted(Comparator.comparing(run -> run.claim().id()))
                .toList();
    }

    /** Work only ever moves from a trigger to a first claim to the other runs, so that is the order in which it looks. */
    Set<JobKey> jobsInUse(Set<JobKey> jobs) {
        Set<JobKey> unused = new HashSet<>(jobs);
        withRows(Index.TRIGGERS_BY_JOB, unused).forEach(unused::remove);
        for (Sql condition : Owners.jobs(unused).conditions()) {
            mapper.jobKeys(along(Index.FIRST_CLAIMS).where(condition).rows()).forEach(unused::remove);
        }
        withRows(Index.RUNS_BY_JOB, unused).forEach(unused::remove);
        return jobs.stream().filter(job -> !unused.contains(job)).collect(Collectors.toSet());
    }

    private List<JobKey> withRows(Index byJob, Set<JobKey> jobs) {
        Sql head = along(byJob).where("job_group = k0 AND job_name = k1").head("scheduler");
        List<JobKey> found = new ArrayList<>();
        tables.batches().asTables(KeyColumns.JOB, jobs, table -> found.addAll(mapper.jobsThatHave(table, head)));
        return found;
    }

    private Route along(Index index) {
        return Route.along(tables, index);
    }
}
