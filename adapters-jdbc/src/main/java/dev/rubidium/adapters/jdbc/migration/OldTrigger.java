package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.json.Codes;
import dev.rubidium.adapters.jdbc.json.DecodeCache;
import dev.rubidium.adapters.jdbc.json.ScheduleJson;
import dev.rubidium.adapters.jdbc.json.Version1Json;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import dev.rubidium.domain.trigger.TriggerState;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of the old triggers: a user's trigger, or a carrier, which is a one-off that stood for an owed run.
 *
 * @param stored what version 2 has in common with it; a stand-in with a defect if it is unreadable
 * @param carried the occurrence of a carrier
 * @param unreadable the stored definition, if the row could not be decoded
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record OldTrigger(StoredTrigger stored, @Nullable Occurrence carried, byte @Nullable [] unreadable) {
    static final Codes<TriggerState> STATES = new Codes<>(
            "state",
            List.of(
                    TriggerState.WAITING,
                    TriggerState.BLOCKED,
                    TriggerState.PAUSED,
                    TriggerState.PAUSED_BLOCKED,
                    TriggerState.COMPLETE,
                    TriggerState.ERROR));

    private static final String SMALL_COLUMNS = """
            trigger_group, trigger_name, job_group, job_name, incarnation, priority, start_at, given_start_at, zone_id,
            declared, calendar_name, misfire_threshold, job_type, state, awaited_limit, paused_by, error, not_before,
            next_at, planned_at, anchor_at, position_index, previous_at, times_fired, failures, schedule""";

    static final String COLUMNS = SMALL_COLUMNS + ", definition";

    /** Enough to tell which firings belong to it. */
    static final String COLUMNS_WITHOUT_DATA = SMALL_COLUMNS + ", NULL";

    /** Stands for a job key that is no key. */
    static final JobKey UNKNOWN_JOB = new JobKey("?", "?");

    static Row.Reader<OldTrigger> reader() {
        DecodeCache<Schedule> schedules = new DecodeCache<>(ScheduleJson::decode);
        return row -> read(row, schedules);
    }

    private static OldTrigger read(Row row, DecodeCache<Schedule> schedules) throws SQLException {
        TriggerKey key = OldRows.triggerKey(row);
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
        String jobType = row.text();
        TriggerStatus status = status(row);
        TriggerProgress progress = progress(row, start, status);
        byte[] schedule = row.bytesOrNull();
        byte[] json = row.bytesOrNull();
        if (progress.position() == null && status.state() != TriggerState.COMPLETE) {
            status = status.failed("it was " + status.state() + " but had no next time");
            progress = at(Position.at(start), progress.previousTime(), progress.timesFired(), 0);
        }
        try {
            job = new JobKey(jobName, jobGroup);
            Version1Json.TriggerParts parts = Version1Json.trigger(json, calendar, threshold);
            Trigger definition = new Trigger(
                    key,
                    job,
                    schedules.decode(schedule),
                    givenStart,
                    parts.end(),
                    priority,
                    parts.data(),
                    parts.options());
            return new OldTrigger(
                    new StoredTrigger(
                            definition, incarnation, start, ZoneId.of(zone), declared, null, jobType, status, progress),
                    parts.carried(),
                    null);
        } catch (IllegalArgumentException | DateTimeException e) {
            Trigger standIn = new Trigger(
                    key,
                    job,
                    Schedules.once(),
                    givenStart,
                    null,
                    priority,
                    JobDataMap.empty(),
                    TriggerOptions.DEFAULTS);
            return new OldTrigger(
                    new StoredTrigger(
                            standIn,
                            incarnation,
                            start,
                            ZoneOffset.UTC,
                            declared,
                            OldRows.defect(e),
                            jobType,
                            status,
                            progress),
                    null,
                    json);
        }
    }

    private static TriggerStatus status(Row row) throws SQLException {
        int state = row.integer();
        byte[] limit = row.bytes();
        String pausedBy = row.textOrNull();
        String error = row.textOrNull();
        Instant notBefore = row.timeOrNull();
        try {
            Blocker blocker = limit.length == 0 ? null : new Blocker.ByLimit(OldRows.limit(limit));
            return new TriggerStatus(STATES.constant(state), blocker, pausedBy, error, notBefore);
        } catch (IllegalArgumentException e) {
            return new TriggerStatus(TriggerState.ERROR, null, pausedBy, OldRows.defect(e), null);
        }
    }

    private static TriggerProgress progress(Row row, Instant start, TriggerStatus status) throws SQLException {
        Instant next = row.timeOrNull();
        Instant planned = row.timeOrNull();
        Instant anchor = Objects.requireNonNullElse(row.timeOrNull(), start);
        long index = row.number();
        Position position = next == null || status.state() == TriggerState.COMPLETE
                ? null
                : new Position(next, Objects.requireNonNullElse(planned, next), anchor, index);
        return at(position, row.timeOrNull(), row.number(), row.integer());
    }

    private static TriggerProgress at(
            @Nullable Position position, @Nullable Instant previous, long fired, int failures) {
        return new TriggerProgress(position, 0, false, Instant.EPOCH, previous, fired, failures);
    }

    @Nullable
    String pausedBy() {
        return stored.status().pausedBy();
    }

    /**
     * A user's trigger in version 2. A fixed delay no longer waits here: the run that it waits for blocks it again, so
     * one whose run is gone goes on.
     */
    StoredTrigger converted(boolean jobIsPaused, PausedGroups groups, Map<String, Calendar> calendars) {
        TriggerStatus status = stored.status().awaitsOwnRun() ? stored.status().released() : stored.status();
        if (OldPauses.own(pausedBy(), stored.key(), stored.jobKey(), jobIsPaused, groups) == null) {
            status = status.resumed();
        }
        StoredTrigger trigger = stored.with(status);
        TriggerOptions options = trigger.definition().options();
        if (options.jitter() == null || trigger.isComplete()) {
            return trigger;
        }
        // When it reached its position is not known, and the epoch keeps that from looking like a jump of the clock.
        return trigger.moved(
                trigger.timeline(options.calendar() == null ? null : calendars.get(options.calendar())),
                timeline -> Optional.of(trigger.position()),
                Instant.EPOCH);
    }

    /** What a carrier carries. If that is unreadable, its name still ends with the occurrence's id. */
    OldOccurrence owed() {
        Trigger definition = stored.definition();
        String name = stored.key().name();
        String id = name.substring(name.lastIndexOf(':') + 1);
        Occurrence occurrence = carried != null
                ? carried
                : new Occurrence(
                        id.matches("[0-9a-f-]{1,64}") ? id : Long.toHexString(stored.incarnation()),
                        stored.key(),
                        stored.start(),
                        1,
                        Occurrence.Cause.MANUAL);
        return new OldOccurrence(
                stored.jobKey(),
                occurrence,
                definition.data(),
                definition.priority(),
                definition.options().limit());
    }
}
