package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.Codes;
import dev.rubidium.adapters.jdbc.json.DataJson;
import dev.rubidium.adapters.jdbc.json.DecodeCache;
import dev.rubidium.adapters.jdbc.json.ScheduleJson;
import dev.rubidium.adapters.jdbc.json.TriggerJson;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Grid;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;

/** Triggers as rows. The state and progress are apart from the JSON, so they can change when that is unreadable. */
final class TriggerRows {
    static final Codes<TriggerState> STATES = new Codes<>(
            "state",
            List.of(
                    TriggerState.WAITING,
                    TriggerState.BLOCKED,
                    TriggerState.PAUSED,
                    TriggerState.PAUSED_BLOCKED,
                    TriggerState.COMPLETE,
                    TriggerState.ERROR));

    private static final String DEFINITION = """
            incarnation, priority, start_at, given_start_at, zone_id, declared, calendar_name, misfire_threshold,
            schedule, definition""";

    private static final String STATE = """
            job_type, state, blocker, paused_by, error, not_before, next_at, planned_at, anchor_at, position_index,
            jitter, excluded, moved_at, previous_at, times_fired, failures""";

    static final Table<TriggerKey, StoredTrigger> TABLE = Table.of(
            Index.TRIGGERS.table(),
            KeyColumns.TRIGGER,
            StoredTrigger::key,
            KeyColumns.JOB
                    .from(StoredTrigger::jobKey)
                    .then(Columns.of(DEFINITION, TriggerRows::writeDefinition))
                    .then(DataColumns.of(trigger -> DataJson.of(
                            trigger.definition().data(),
                            trigger.definition().options().metadata()))),
            Columns.of(STATE, TriggerRows::writeState)
                    .then(Columns.of("queued_at, queue_rank, late_from", TriggerRows::writePlaceInQueue)));

    private static final JobKey UNKNOWN_JOB = new JobKey(Defects.UNKNOWN_NAME, Defects.UNKNOWN_NAME);

    private final DecodeCache<Schedule> schedules = new DecodeCache<>(ScheduleJson::decode);

    /** What {@link #read} reads. */
    static String columns(DataColumns data) {
        return String.join(
                ", ",
                "trigger_group, trigger_name, job_group, job_name",
                DEFINITION,
                data.select("data_weight", "user_data"),
                STATE);
    }

    static Sql inState(TriggerState state) {
        return Sql.of("state = ?", STATES.of(state));
    }

    /** Whether triggers in this state stand in a queue. */
    static boolean isQueued(TriggerState state) {
        return state == TriggerState.WAITING || state == TriggerState.BLOCKED;
    }

    private static void writeDefinition(StoredTrigger trigger, Grid row) {
        Trigger definition = trigger.definition();
        row.add(
                trigger.incarnation(),
                definition.priority(),
                trigger.start(),
                definition.start(),
                trigger.zone().getId(),
                trigger.declared(),
                definition.options().calendar(),
                definition.options().misfireThreshold(),
                ScheduleJson.encode(definition.schedule()),
                TriggerJson.of(definition).encode());
    }

    private static void writeState(StoredTrigger trigger, Grid row) {
        TriggerStatus status = trigger.status();
        row.add(
                trigger.jobType(),
                STATES.of(status.state()),
                Blockers.encode(status.waitingFor()),
                status.pausedBy(),
                status.error(),
                status.notBefore());
        TriggerProgress progress = trigger.progress();
        Position position = progress.position();
        if (position == null) {
            row.add(null, null, null, 0);
        } else {
            row.add(
                    position.next(),
                    KeyColumns.unless(position.planned(), position.next()),
                    KeyColumns.unless(position.anchor(), trigger.start()),
                    position.index());
        }
        row.add(
                progress.jitterMillis(),
                progress.excluded(),
                progress.movedAt(),
                progress.previousTime(),
                progress.timesFired(),
                progress.failuresInARow());
    }

    /** One that stands in no queue is ranked by whether it has a pause of its own, so the index lists both kinds by key. */
    private static void writePlaceInQueue(StoredTrigger trigger, Grid row) {
        if (isQueued(trigger.status().state())) {
            row.add(trigger.queuedAt(), Queues.rank(trigger), trigger.lateFrom());
        } else {
            row.add(0, trigger.status().pausedBy() != null, null);
        }
    }

    StoredTrigger read(Row row) throws SQLException {
        TriggerKey key = KeyColumns.trigger(row);
        String jobGroup = row.text();
        String jobName = row.text();
        JobKey job = UNKNOWN_JOB;
        long incarnation = row.number();
        int priority = row.integer();
        Instant start = row.time();
        Instant givenStart = row.timeOrNull();
        String zone = row.text();
        boolean declared = row.flag();
        String calendar = row.textOrNull();
        Duration threshold = row.durationOrNull();
        byte[] schedule = row.bytesOrNull();
        byte[] json = row.bytesOrNull();
        long unreadWeight = row.number();
        byte[] data = row.bytesOrNull();
        String jobType = row.text();
        TriggerStatus status = status(row);
        TriggerProgress progress = progress(row, start);
        boolean placed = progress.position() != null || status.state() == TriggerState.COMPLETE;
        try {
            job = new JobKey(jobName, jobGroup);
            if (!placed) {
                throw new IllegalArgumentException("It is " + status.state() + " but has no next time");
            }
            DataJson maps = DataColumns.decode(unreadWeight, data);
            TriggerJson rest = TriggerJson.decode(json, calendar, threshold, maps.metadata());
            Trigger definition = new Trigger(
                    key,
                    job,
                    schedules.decode(schedule),
                    givenStart,
                    rest.end(),
                    priority,
                    maps.data(),
                    rest.options());
            return new StoredTrigger(
                    definition, incarnation, start, ZoneId.of(zone), declared, null, jobType, status, progress);
        } catch (IllegalArgumentException | DateTimeException e) {
            Trigger standIn = StoredTrigger.standIn(key, job, priority);
            return new StoredTrigger(
                    standIn,
                    incarnation,
                    start,
                    ZoneOffset.UTC,
                    declared,
                    Defects.of(e),
                    jobType,
                    status,
                    placed
                            ? progress
                            : new TriggerProgress(Position.at(start), 0, false, progress.movedAt(), null, 0, 0));
        }
    }

    private static TriggerStatus status(Row row) throws SQLException {
        int state = row.integer();
        byte[] blocker = row.bytes();
        String pausedBy = row.textOrNull();
        String error = row.textOrNull();
        Instant notBefore = row.timeOrNull();
        try {
            return new TriggerStatus(STATES.constant(state), Blockers.decode(blocker), pausedBy, error, notBefore);
        } catch (IllegalArgumentException e) {
            return new TriggerStatus(TriggerState.ERROR, null, pausedBy, Defects.of(e), null);
        }
    }

    private static TriggerProgress progress(Row row, Instant start) throws SQLException {
        Instant next = row.timeOrNull();
        Instant planned = row.timeOrNull();
        Instant anchor = row.timeOr(start);
        long index = row.number();
        Position position =
                next == null ? null : new Position(next, Objects.requireNonNullElse(planned, next), anchor, index);
        return new TriggerProgress(
                position, row.number(), row.flag(), row.time(), row.timeOrNull(), row.number(), row.integer());
    }
}
