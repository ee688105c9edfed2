package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.NoIncludedTimeException;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleSchedule;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import dev.rubidium.domain.trigger.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A trigger as a store keeps it. Only the last three parts ever change.
 *
 * @param definition what the user gave, with its job key
 * @param incarnation tells this trigger from an earlier one with the same key
 * @param start the definition's start, or else the time at which it was stored
 * @param zone the schedule's zone, or else the scheduler's at that time
 * @param declared whether it is remembered once it is complete
 * @param defect why the stored row could not be read, in which case the definition is a stand-in
 * @param jobType its job's type, so that a node can pass over what it cannot run
 * @param status its state
 * @param progress its place in the schedule
 */
public record StoredTrigger(
        Trigger definition,
        long incarnation,
        Instant start,
        ZoneId zone,
        boolean declared,
        @Nullable String defect,
        String jobType,
        TriggerStatus status,
        TriggerProgress progress)
        implements Queued {

    /** A new trigger at its first time. Throws an {@link IllegalArgumentException} if it can never fire. */
    public static StoredTrigger of(
            Trigger definition,
            String jobType,
            long incarnation,
            boolean declared,
            ZoneId defaultZone,
            @Nullable Calendar calendar,
            Instant now) {
        StoredTrigger trigger = orComplete(definition, jobType, incarnation, declared, defaultZone, calendar, now);
        if (trigger.nextFireTime() == null) {
            throw new IllegalArgumentException("Trigger " + definition.key()
                    + " would never fire: its schedule, start, end and calendar leave no time from " + now + " on");
        }
        return trigger;
    }

    /** A new trigger at its first time, or complete if it has none. */
    public static StoredTrigger orComplete(
            Trigger definition,
            String jobType,
            long incarnation,
            boolean declared,
            ZoneId defaultZone,
            @Nullable Calendar calendar,
            Instant now) {
        Instant start = Objects.requireNonNullElse(definition.start(), now);
        ZoneId zone = definition.schedule().zone().orElse(defaultZone);
        StoredTrigger unplaced = new StoredTrigger(
                definition,
                incarnation,
                start,
                zone,
                declared,
                null,
                jobType,
                TriggerStatus.WAITING,
                TriggerProgress.NONE);
        Instant end = definition.end();
        return end != null && end.isBefore(start)
                ? unplaced.finished()
                : unplaced.moved(unplaced.timeline(calendar), timeline -> timeline.first(now), now);
    }

    /** A one-off that has fired this occurrence. It holds the key for as long as the run is owed. */
    public static StoredTrigger spentOn(Occurrence occurrence, RunInput input, JobRef job, long incarnation) {
        Instant time = occurrence.plannedTime();
        TriggerOptions options =
                new TriggerOptions("", null, null, OverlapPolicy.WAIT, null, input.limit(), input.metadata());
        Trigger definition = new Trigger(
                occurrence.trigger(), job.key(), Schedules.once(), time, null, input.priority(), input.data(), options);
        return new StoredTrigger(
                definition,
                incarnation,
                time,
                ZoneOffset.UTC,
                false,
                null,
                job.type(),
                TriggerStatus.WAITING.finished(),
                TriggerProgress.NONE.withFirings(time, 1));
    }

    /** Stands in for a definition that cannot be decoded. */
    public static Trigger standIn(TriggerKey key, JobKey job, int priority) {
        return new Trigger(
                key, job, Schedules.once(), null, null, priority, JobDataMap.empty(), TriggerOptions.DEFAULTS);
    }

    /** The trigger's key. */
    public TriggerKey key() {
        return definition.key();
    }

    @Override
    public JobKey jobKey() {
        return definition.requireJobKey();
    }

    @Override
    public @Nullable Blocker waitingFor() {
        return status.waitingFor();
    }

    @Override
    public int priority() {
        return definition.priority();
    }

    @Override
    public @Nullable String ownLimit() {
        return definition.options().limit();
    }

    @Override
    public long weight() {
        return definition.data().weight() + definition.options().metadata().weight();
    }

    @Override
    public @Nullable Instant acquirableAt() {
        return status.state() == TriggerState.WAITING ? queuedAt() : null;
    }

    @Override
    public Instant queuedAt() {
        Instant notBefore = status.notBefore();
        return notBefore == null ? dueTime() : Times.later(dueTime(), notBefore);
    }

    /** Whether it has no further time. */
    public boolean isComplete() {
        return status.state() == TriggerState.COMPLETE;
    }

    /** Whether it stands at a time from which a command can move it on. */
    public boolean isMovable() {
        return nextFireTime() != null && defect == null && status.error() == null && !status.awaitsOwnRun();
    }

    /** Whether a run under its key belongs to its job, and not to another job whose trigger once had the key. */
    public boolean owns(@Nullable StoredRun run) {
        return run != null && run.jobKey().equals(jobKey());
    }

    /** Whether its schedule has one time only. */
    public boolean isOneOff() {
        return definition.schedule() instanceof SimpleSchedule simple && simple.isOneShot();
    }

    /** Whether its next time counts from the end of its run. */
    public boolean hasFixedDelay() {
        return definition.schedule() instanceof FixedDelaySchedule;
    }

    /** Whether it cannot go on as it should until the end of its run is stored. */
    public boolean waitsForRunEnds() {
        return hasFixedDelay() || definition.options().overlap() == OverlapPolicy.SKIP;
    }

    /** The planned time of its present occurrence, with its jitter. One whose times are all excluded is due at its end. */
    @Override
    public Instant dueTime() {
        Position position = progress.position();
        if (position == null) {
            return start;
        }
        return progress.excluded() && definition.end() != null
                ? definition.end()
                : position.planned().plusMillis(progress.jitterMillis());
    }

    /** When it next fires, with its jitter, or null if it never does. */
    public @Nullable Instant nextFireTime() {
        Position position = progress.position();
        if (position == null || progress.excluded()) {
            return null;
        }
        return isCatchingUp(position) ? position.next() : dueTime();
    }

    /** The time from which the misfire handler measures its lateness, or null if the handler has nothing to do. */
    public @Nullable Instant lateFrom() {
        Position position = progress.position();
        return position == null || definition.schedule().ignoresMisfires() || isCatchingUp(position)
                ? null
                : nextFireTime();
    }

    /** Whether something of it that was due at this time is later than its threshold, and its policy cares. */
    public boolean hasMisfired(@Nullable Instant due, Instant now, Duration defaultThreshold) {
        Duration threshold = Objects.requireNonNullElse(definition.options().misfireThreshold(), defaultThreshold);
        return due != null
                && !definition.schedule().ignoresMisfires()
                && now.toEpochMilli() - due.toEpochMilli() > threshold.toMillis();
    }

    /** Its schedule within its bounds, under the given calendar. */
    public Timeline timeline(@Nullable Calendar calendar) {
        return new Timeline(definition.schedule(), start, definition.end(), zone, calendar);
    }

    /** Its timeline under the calendar that it names. Throws an {@link IllegalArgumentException} if that is missing. */
    public Timeline timelineIn(Map<String, Calendar> calendars) {
        String name = definition.options().calendar();
        if (name != null && !calendars.containsKey(name)) {
            throw new IllegalArgumentException(
                    "calendar '" + name + "' of trigger " + key() + " is missing or cannot be read");
        }
        return timeline(name == null ? null : calendars.get(name));
    }

    /** Its coming fire times, with their jitter. */
    public Stream<Instant> comingTimes(@Nullable Calendar calendar) {
        Timeline timeline = timeline(calendar);
        return nextFireTime() == null || defect != null
                ? Stream.empty()
                : timeline.timesFrom(position()).map(time -> time.plusMillis(jitterAt(time, timeline)));
    }

    /** The occurrence at its position. */
    public Occurrence occurrence() {
        return Occurrence.of(key(), incarnation, position().planned(), Occurrence.Cause.SCHEDULE);
    }

    /** Its position, which every trigger has unless it is complete. */
    public Position position() {
        return Objects.requireNonNull(progress.position(), "position");
    }

    /** At the position that a search of its timeline finds. If the calendar leaves none, the error names the trigger. */
    public StoredTrigger moved(Timeline timeline, Function<Timeline, Optional<Position>> search, Instant now) {
        Optional<Position> found;
        try {
            found = search.apply(timeline);
        } catch (NoIncludedTimeException e) {
            throw new IllegalArgumentException("Trigger " + key() + " would never fire. " + e.getMessage(), e);
        }
        if (found.isPresent()) {
            return with(status, progress.at(found.get(), jitterAt(found.get().planned(), timeline), false, now));
        }
        Optional<Position> excluded = timeline.calendar() == null ? found : search.apply(timeline(null));
        return excluded.isPresent() ? with(status, progress.at(excluded.get(), 0, true, now)) : finished();
    }

    /** With no further time. */
    public StoredTrigger finished() {
        return with(status.finished(), progress.at(null, 0, false, Instant.EPOCH));
    }

    /** In another state. */
    public StoredTrigger with(TriggerStatus newStatus) {
        return with(newStatus, progress);
    }

    /** In another state and place. */
    public StoredTrigger with(TriggerStatus newStatus, TriggerProgress newProgress) {
        TriggerStatus shared = newStatus.equals(TriggerStatus.WAITING) ? TriggerStatus.WAITING : newStatus;
        return new StoredTrigger(definition, incarnation, start, zone, declared, defect, jobType, shared, newProgress);
    }

    /** For a job whose type has changed. */
    public StoredTrigger withJobType(String type) {
        return new StoredTrigger(definition, incarnation, start, zone, declared, defect, type, status, progress);
    }

    /** With a definition that has the same times, so that it keeps its place. */
    public StoredTrigger withDefinition(Trigger sameTimes, boolean isDeclared) {
        return new StoredTrigger(sameTimes, incarnation, start, zone, isDeclared, defect, jobType, status, progress);
    }

    /** With a pause of its own, for this reason. Given null, as it is. */
    public StoredTrigger paused(@Nullable String reason) {
        return reason == null ? this : with(status.paused(reason));
    }

    /** Without its own pause, and with its failures forgotten. */
    public StoredTrigger resumed() {
        return status.pausedBy() == null ? this : with(status.resumed(), progress.withFailures(0));
    }

    private static boolean isCatchingUp(Position position) {
        return !position.next().equals(position.planned());
    }

    private long jitterAt(Instant planned, Timeline timeline) {
        Duration span = definition.options().jitter();
        return span == null
                ? 0
                : timeline.delayThatFits(planned, Math.floorMod(Names.stableHash(key().toString()), span.toMillis()));
    }
}
