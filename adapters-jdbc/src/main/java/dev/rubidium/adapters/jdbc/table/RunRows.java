package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.Codes;
import dev.rubidium.adapters.jdbc.json.DataJson;
import dev.rubidium.adapters.jdbc.json.RunJson;
import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Grid;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.application.store.RunChanges;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.RunState.Claimed;
import dev.rubidium.domain.internal.stored.RunState.Stop;
import dev.rubidium.domain.internal.stored.RunState.Waiting;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs as rows. A run under its first claim is in a table without a second index, which is much cheaper to write, and
 * moves to the indexed table if it outlives that claim. It never moves back, so whoever looks in both tables must look
 * at the first claims first.
 */
final class RunRows {
    /** The stored states. The first two have the same numbers as a trigger's. */
    static final int WAITING = 1;

    static final int BLOCKED = 2;
    static final int ERROR = 3;
    static final int CLAIMED = 4;

    static final Codes<CallOff> CALL_OFFS =
            new Codes<>("call-off", List.of(CallOff.NONE, CallOff.REPLACED, CallOff.UNSCHEDULED, CallOff.NO_RETRY));

    static final Codes<Stop> STOPS = new Codes<>("request to stop", List.of(Stop.NONE, Stop.INTERRUPT, Stop.CANCEL));

    private static final String IDENTITY = """
            job_group, job_name, job_incarnation, trigger_group, trigger_name, planned_at, by_hand, priority, limit_name,
            previous_fire_at, next_fire_at, origin, backfill, followed_run""";

    private static final String PLACE =
            "trigger_incarnation, position_next_at, position_planned_at, position_anchor_at, position_index";

    private static final String ATTEMPT = "attempt, cause, job_type, due_at, call_off";

    private static final String CLAIM =
            "node, firing, claimed_at, reserved, recoverable, may_overlap, held_limit, stop_request, ignores_interrupt";

    private static final Columns<String> ID = Columns.of("run_id", (id, row) -> row.add(id));

    private static final Columns<StoredRun> FIXED = Columns.of(IDENTITY, RunRows::writeIdentity)
            .then(Columns.of(PLACE, RunRows::writePlace))
            .then(DataColumns.of(run -> DataJson.of(run.input())));

    private static final Columns<StoredRun> CHANGING =
            Columns.of(ATTEMPT, RunRows::writeAttempt).then(Columns.of(CLAIM, RunRows::writeClaim));

    static final Table<String, StoredRun> FIRST_CLAIMS =
            Table.of(Index.FIRST_CLAIMS.table(), ID, StoredRun::id, FIXED, CHANGING);

    static final Table<String, StoredRun> TABLE = Table.of(
            Index.RUNS.table(),
            ID,
            StoredRun::id,
            FIXED,
            CHANGING.then(Columns.of("state, blocker, not_before, error, queued_at, queue_rank", RunRows::writeState)));

    private RunRows() {}

    /** What {@link RunDecoder} reads of a first claim. */
    static String firstClaimColumns(DataColumns data) {
        return sharedColumns(data) + ", 1, " + CLAIMED + ", NULL, NULL, NULL";
    }

    /** What {@link RunDecoder} reads of any other run. */
    static String columns(DataColumns data) {
        return sharedColumns(data) + ", 0, state, blocker, not_before, error";
    }

    private static String sharedColumns(DataColumns data) {
        return String.join(", ", "run_id", IDENTITY, PLACE, data.select("data_weight", "user_data"), ATTEMPT, CLAIM);
    }

    static void write(Batches batches, Mappers mappers, RunChanges changes) {
        if (changes.isEmpty()) {
            return;
        }
        Map<Boolean, List<StoredRun>> deleted = byFirstClaim(changes.deleted().stream());
        Map<Boolean, List<StoredRun>> inserted = byFirstClaim(changes.inserted().stream());
        Map<Boolean, List<StoredRun>> updated = byFirstClaim(
                changes.updated().stream().filter(update -> !moves(update)).map(RunChanges.Update::after));
        for (boolean first : List.of(true, false)) {
            Table<String, StoredRun> table = first ? FIRST_CLAIMS : TABLE;
            batches.delete(mappers, table, ids(deleted.getOrDefault(first, List.of())));
            batches.insert(mappers, table, inserted.getOrDefault(first, List.of()));
            batches.update(mappers, table, updated.getOrDefault(first, List.of()));
        }
        List<StoredRun> moving = changes.updated().stream()
                .filter(RunRows::moves)
                .map(RunChanges.Update::after)
                .toList();
        batches.copy(mappers, FIRST_CLAIMS, TABLE, moving);
        batches.delete(mappers, FIRST_CLAIMS, ids(moving));
    }

    private static Map<Boolean, List<StoredRun>> byFirstClaim(Stream<StoredRun> runs) {
        return runs.sorted(Comparator.comparing(StoredRun::id)).collect(Collectors.groupingBy(RunRows::isFirstClaim));
    }

    private static boolean isFirstClaim(StoredRun run) {
        return run.state() instanceof Claimed claim && claim.first();
    }

    private static boolean moves(RunChanges.Update update) {
        return isFirstClaim(update.before()) && !isFirstClaim(update.after());
    }

    private static List<String> ids(List<StoredRun> runs) {
        return runs.stream().map(StoredRun::id).toList();
    }

    private static void writeIdentity(StoredRun run, Grid row) {
        RunInput input = run.input();
        row.add(
                run.jobKey().group(),
                run.jobKey().name(),
                run.jobIncarnation(),
                run.triggerKey().group(),
                run.triggerKey().name(),
                run.occurrence().plannedTime(),
                run.byHand(),
                input.priority(),
                input.limit(),
                input.previousFireTime(),
                input.nextFireTime(),
                RunJson.originCode(input.origin()),
                run.isBackfill(),
                RunJson.encodeFollowed(input.origin()));
    }

    private static void writePlace(StoredRun run, Grid row) {
        StoredRun.Place place = run.place();
        if (place == null) {
            row.add(null, null, null, null, 0);
            return;
        }
        Position position = place.position();
        Instant planned = run.occurrence().plannedTime();
        row.add(
                place.incarnation(),
                KeyColumns.unless(position.next(), planned),
                KeyColumns.unless(position.planned(), planned),
                KeyColumns.unless(position.anchor(), planned),
                position.index());
    }

    private static void writeAttempt(StoredRun run, Grid row) {
        Occurrence occurrence = run.occurrence();
        row.add(
                occurrence.attempt(),
                RunJson.CAUSES.of(occurrence.cause()),
                run.jobType(),
                KeyColumns.unless(run.dueAt(), occurrence.plannedTime()),
                CALL_OFFS.of(run.callOff()));
    }

    private static void writeClaim(StoredRun run, Grid row) {
        if (run.state() instanceof Claimed claim) {
            row.add(
                    claim.id().node(),
                    claim.id().sequence(),
                    claim.at(),
                    claim.reserved(),
                    claim.recoverable(),
                    claim.concurrent(),
                    claim.limit(),
                    STOPS.of(claim.stop()),
                    claim.ignoresInterrupt());
        } else {
            row.add(0, 0, 0, false, false, false, null, 0, false);
        }
    }

    /** A run that stands in no queue gets no place and no blocker, so the index lists those of each state by id. */
    private static void writeState(StoredRun run, Grid row) {
        if (!(run.state() instanceof Waiting waiting)) {
            row.add(CLAIMED, "", null, null, 0, 0);
        } else if (waiting.error() != null) {
            row.add(ERROR, "", waiting.notBefore(), waiting.error(), 0, 0);
        } else {
            Blocker blocker = waiting.waitingFor();
            row.add(blocker == null ? WAITING : BLOCKED, Blockers.encode(blocker), waiting.notBefore(), null);
            row.add(run.queuedAt(), Queues.rank(run));
        }
    }
}
