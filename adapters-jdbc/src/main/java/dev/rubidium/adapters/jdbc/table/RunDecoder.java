package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.DataJson;
import dev.rubidium.adapters.jdbc.json.RunJson;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.sql.SQLException;
import java.time.Instant;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one row of {@link RunRows}. A part that makes no sense gets a stand-in, and gives the run a defect. */
final class RunDecoder {
    private final Row row;
    private @Nullable String defect;

    private RunDecoder(Row row) {
        this.row = row;
    }

    static StoredRun read(Row row) throws SQLException {
        return new RunDecoder(row).run();
    }

    private StoredRun run() throws SQLException {
        String id = row.text();
        JobKey job = key(JobKey::new);
        long jobIncarnation = row.number();
        TriggerKey trigger = key(TriggerKey::new);
        Instant planned = row.time();
        boolean byHand = row.flag();
        int priority = row.integer();
        String limit = limitName();
        Instant previous = row.timeOrNull();
        Instant next = row.timeOrNull();
        Origin origin = origin();
        StoredRun.Place place = place(planned);
        DataJson maps = maps();
        RunInput input =
                new RunInput(origin, maps.data(), maps.inherited(), maps.metadata(), priority, limit, previous, next);
        Occurrence occurrence = new Occurrence(id, trigger, planned, row.integer(), KeyColumns.cause(row));
        String jobType = row.text();
        Instant dueAt = row.timeOr(planned);
        int callOffCode = row.integer();
        CallOff callOff = orStandIn(() -> RunRows.CALL_OFFS.constant(callOffCode), CallOff.NONE);
        RunState state = state();
        return new StoredRun(
                job, jobIncarnation, input, place, byHand, defect, occurrence, jobType, dueAt, callOff, state);
    }

    private <K> K key(BiFunction<String, String, K> ofNameAndGroup) throws SQLException {
        String group = row.text();
        String name = row.text();
        try {
            return ofNameAndGroup.apply(name, group);
        } catch (IllegalArgumentException e) {
            defect = Defects.of(e);
            return ofNameAndGroup.apply(Defects.UNKNOWN_NAME, Defects.UNKNOWN_NAME);
        }
    }

    private @Nullable String limitName() throws SQLException {
        String name = row.textOrNull();
        return name == null ? null : orStandIn(() -> Names.require("limit name", name), Defects.UNKNOWN_NAME);
    }

    /** The stand-in keeps the run's place among or before the backfills. */
    private Origin origin() throws SQLException {
        int code = row.integer();
        boolean backfill = row.flag();
        try {
            return RunJson.decodeOrigin(code, row.bytesOrNull());
        } catch (IllegalArgumentException e) {
            defect = Defects.of(e);
            return backfill ? new Origin.Backfill() : new Origin.Manual();
        }
    }

    private StoredRun.@Nullable Place place(Instant planned) throws SQLException {
        Long incarnation = row.numberOrNull();
        Position position = new Position(row.timeOr(planned), row.timeOr(planned), row.timeOr(planned), row.number());
        return incarnation == null ? null : new StoredRun.Place(incarnation, position);
    }

    private DataJson maps() throws SQLException {
        long unreadWeight = row.number();
        byte[] fetched = row.bytesOrNull();
        return orStandIn(() -> DataColumns.decode(unreadWeight, fetched), DataJson.NONE);
    }

    private RunState state() throws SQLException {
        FiringId id = new FiringId(row.number(), row.number());
        Instant claimedAt = row.time();
        boolean reserved = row.flag();
        boolean recoverable = row.flag();
        boolean concurrent = row.flag();
        String limit = limitName();
        RunState.Stop stop = RunRows.STOPS.find(row.integer()).orElse(RunState.Stop.NONE);
        boolean ignoresInterrupt = row.flag();
        boolean first = row.flag();
        int state = row.integer();
        if (state == RunRows.CLAIMED) {
            return new RunState.Claimed(
                    id, claimedAt, first, reserved, recoverable, concurrent, limit, stop, ignoresInterrupt);
        }
        try {
            if (state < RunRows.WAITING || state > RunRows.CLAIMED) {
                throw new IllegalArgumentException("Unknown state " + state);
            }
            return new RunState.Waiting(Blockers.decode(row.bytesOrNull()), row.timeOrNull(), row.textOrNull());
        } catch (IllegalArgumentException e) {
            return new RunState.Waiting(null, null, Defects.of(e));
        }
    }

    private <T> T orStandIn(Supplier<T> decoder, T standIn) {
        try {
            return decoder.get();
        } catch (IllegalArgumentException e) {
            defect = Defects.of(e);
            return standIn;
        }
    }
}
