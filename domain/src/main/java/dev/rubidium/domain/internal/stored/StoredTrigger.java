package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.NoIncludedTimeException;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleSchedule;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import dev.rubidium.domain.trigger.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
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
 * @param carried the occurrence that a retry, recovery or manual run carries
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
        @Nullable Occurrence carried,
        @Nullable String defect,
        String jobType,
        TriggerStatus status,
        TriggerProgress progress) {

    /** The order of triggers that are queued at the same time. */
    public static final Comparator<StoredTrigger> TIE_ORDER = (left, right) -> {
        int order = Integer.compare(right.definition.priority(), left.definition.priority());
        return order != 0 ? order : left.key().compareTo(right.key());
    };

    /** The order of acquisition, and of the queue behind a limit. */
    public static final Comparator<StoredTrigger> QUEUE_ORDER =
            Comparator.comparing(StoredTrigger::queuedAt).thenComparing(TIE_ORDER);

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
        if (trigger.isComplete()) {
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
                null,
                jobType,
                TriggerStatus.WAITING,
                TriggerProgress.startingAt(null));
        Instant end = definition.end();
        return end != null && end.isBefore(start)
                ? unplaced.movedTo(Optional.empty())
                : unplaced.movedAlong(calendar, timeline -> timeline.first(now));
    }

    /** A one-off trigger that carries an occurrence. Its key is the same whenever it carries the same thing. */
    public static StoredTrigger carrying(
            Occurrence occurrence, JobDetail job, RunInput input, Instant at, long incarnation) {
        TriggerKey key = carrierKey(occurrence);
        Trigger definition = new Trigger(
                key,
                job.key(),
                Schedules.once(),
                at,
                null,
                input.priority(),
                input.data(),
                TriggerOptions.limitedBy(input.limit()));
        return new StoredTrigger(
                definition,
                incarnation,
                at,
                ZoneOffset.UTC,
                false,
                occurrence,
                null,
                job.type().name(),
                TriggerStatus.WAITING,
                TriggerProgress.startingAt(Position.at(at)));
    }

    /**
     * What stays of this trigger when another takes its place while one of its firings is out. It never fires. It
     * tells the end of that firing that the occurrence was not called off.
     *
     * @param owedIfHandedBack whether even a firing that has not begun is still owed
     */
    public StoredTrigger remnantFor(Occurrence occurrence, JobDetail job, boolean owedIfHandedBack) {
        StoredTrigger carrier = carrying(occurrence, job, input(job), occurrence.plannedTime(), incarnation);
        String pausedBy = status.pausedBy();
        carrier = pausedBy == null ? carrier : carrier.paused(pausedBy);
        return (owedIfHandedBack ? carrier.declaredAs(carrier.definition, jobType) : carrier).movedTo(Optional.empty());
    }

    /**
     * Whether a firing of the trigger that this one replaced is still owed if it is handed back. A declaration or a
     * repeating schedule applies from now on, whereas a one-shot has moved the run that had not begun.
     */
    public boolean inheritsHandBacks() {
        return declared || !(definition.schedule() instanceof SimpleSchedule simple && simple.repeatCount() == 0);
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

    /** Its job's key. */
    public JobKey jobKey() {
        return definition.requireJobKey();
    }

    /** Whether it has no further time. */
    public boolean isComplete() {
        return status.state() == TriggerState.COMPLETE;
    }

    /** When an acquisition should take it, or null if none should. */
    public @Nullable Instant dueAt() {
        return status.state() == TriggerState.WAITING ? queuedAt() : null;
    }

    /** Its place in the queue. One that catches up after a misfire keeps the place of its planned time. */
    public Instant queuedAt() {
        Instant notBefore = status.notBefore();
        return notBefore == null ? dueTime() : Times.later(dueTime(), notBefore);
    }

    /** The planned time of its present occurrence, with its jitter. */
    public Instant dueTime() {
        Position position = progress.position();
        return position == null ? start : jittered(position.planned());
    }

    /** When it next fires, with its jitter, or null if it never does. */
    public @Nullable Instant nextFireTime() {
        Position position = progress.position();
        if (position == null) {
            return null;
        }
        return isCatchingUp(position) ? position.next() : jittered(position.next());
    }

    /** The time from which the misfire handler measures its lateness, or null if the handler has nothing to do. */
    public @Nullable Instant lateFrom() {
        Position position = progress.position();
        return position == null || !canMisfire() || isCatchingUp(position) ? null : nextFireTime();
    }

    /** Whether it is later than its threshold, and its policy cares. */
    public boolean hasMisfired(Instant now, Duration defaultThreshold) {
        Instant next = nextFireTime();
        Duration threshold = Objects.requireNonNullElse(definition.options().misfireThreshold(), defaultThreshold);
        return next != null && canMisfire() && now.toEpochMilli() - next.toEpochMilli() > threshold.toMillis();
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
        Position position = progress.position();
        return position == null || defect != null
                ? Stream.empty()
                : timeline(calendar).timesFrom(position).map(this::jittered);
    }

    /** The occurrence at its position. */
    public Occurrence occurrence() {
        return carried != null
                ? carried
                : Occurrence.of(key(), incarnation, position().planned(), Occurrence.Cause.SCHEDULE);
    }

    /** Its position, which every trigger has unless it is complete. */
    public Position position() {
        return Objects.requireNonNull(progress.position(), "position");
    }

    /** What it gives to each run. */
    public RunInput input(JobDetail job) {
        return new RunInput(definition.data(), definition.priority(), limit(job));
    }

    /** The name of the limit that its runs count against. */
    public @Nullable String limit(JobDetail job) {
        String own = definition.options().limit();
        return own != null ? own : job.limit();
    }

    /** The key under which its last firing waits and runs if a node has handed that back; null if it never fired. */
    public @Nullable TriggerKey lastFiringsCarrier() {
        Instant previous = progress.previousTime();
        return previous == null
                ? null
                : carrierKey(Occurrence.of(key(), incarnation, previous, Occurrence.Cause.SCHEDULE));
    }

    /** Whether it has a fixed delay. */
    public boolean hasFixedDelay() {
        return definition.schedule() instanceof FixedDelaySchedule;
    }

    /** The trigger that planned what it fires: itself, unless it carries an occurrence. */
    public TriggerKey origin() {
        return carried == null ? key() : carried.trigger();
    }

    /** At the position that a search of its timeline finds. If the calendar leaves none, the error names the trigger. */
    public StoredTrigger movedAlong(@Nullable Calendar calendar, Function<Timeline, Optional<Position>> search) {
        try {
            return movedTo(search.apply(timeline(calendar)));
        } catch (NoIncludedTimeException e) {
            throw new IllegalArgumentException("Trigger " + key() + " would never fire. " + e.getMessage(), e);
        }
    }

    /** At another position, or complete if there is none. */
    public StoredTrigger movedTo(Optional<Position> position) {
        return with(position.isPresent() ? status : status.finished(), progress.at(position.orElse(null)));
    }

    /** In another state. */
    public StoredTrigger with(TriggerStatus newStatus) {
        return with(newStatus, progress);
    }

    /** In another state and place. */
    public StoredTrigger with(TriggerStatus newStatus, TriggerProgress newProgress) {
        TriggerStatus shared = newStatus.equals(TriggerStatus.WAITING) ? TriggerStatus.WAITING : newStatus;
        return new StoredTrigger(
                definition, incarnation, start, zone, declared, carried, defect, jobType, shared, newProgress);
    }

    /** For a job whose type has changed. */
    public StoredTrigger withJobType(String type) {
        return new StoredTrigger(
                definition, incarnation, start, zone, declared, carried, defect, type, status, progress);
    }

    /** Declared with a definition that has the same times, so that it keeps its place. */
    public StoredTrigger declaredAs(Trigger sameTimes, String type) {
        return new StoredTrigger(sameTimes, incarnation, start, zone, true, carried, defect, type, status, progress);
    }

    /** Paused, for the given reason. */
    public StoredTrigger paused(String reason) {
        return with(status.paused(reason));
    }

    /** Resumed, with its failures forgotten. */
    public StoredTrigger resumed() {
        return status.pausedBy() == null ? this : with(status.resumed(), progress.withFailures(0));
    }

    /** The key of the one-off trigger that carries an occurrence. */
    public static TriggerKey carrierKey(Occurrence occurrence) {
        TriggerKey origin = occurrence.trigger();
        return new TriggerKey(origin.carrierPrefix() + occurrence.id(), origin.group());
    }

    private boolean canMisfire() {
        return carried == null && !definition.schedule().ignoresMisfires();
    }

    private static boolean isCatchingUp(Position position) {
        return !position.next().equals(position.planned());
    }

    private Instant jittered(Instant time) {
        Duration jitter = definition.options().jitter();
        return jitter == null
                ? time
                : time.plusMillis(Math.floorMod(Names.stableHash(key().toString()), jitter.toMillis()));
    }
}
