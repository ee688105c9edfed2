package dev.rubidium.domain.internal.timeline;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.NoIncludedTimeException;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fire times of one trigger. Every instant is a whole millisecond, and times end with the year 9999.
 *
 * <p>A method that looks for a time throws a {@link NoIncludedTimeException} if the calendar excludes 100,000 of the
 * schedule's spans in a row.
 *
 * @param end the last instant at which it may fire
 * @param zone the trigger's zone, which stands in for the schedule's
 */
public record Timeline(
        Schedule schedule,
        Instant start,
        @Nullable Instant end,
        ZoneId zone,
        @Nullable Calendar calendar) {

    /**
     * The position of a newly stored trigger; empty if it can never fire. Cron leaves out the times before
     * {@code now}. The other kinds begin at their start, even if that is a misfire.
     */
    public Optional<Position> first(Instant now) {
        Instant from = schedule instanceof CronSchedule && now.isAfter(start) ? now : start;
        return new Occurrences(this, start).atOrAfter(Millis.of(from), 0);
    }

    /** The position after one that fired. For a fixed delay it is provisional, as if the run took no time. */
    public Optional<Position> after(Position fired) {
        if (schedule instanceof FixedDelaySchedule fixed) {
            return delayed(fixed, fired.next(), fired.index() + 1);
        }
        return new Occurrences(this, fired.anchor()).atOrAfter(Millis.of(fired.next()) + 1, fired.index() + 1);
    }

    /** The position of a fixed delay once its run has ended. Any other schedule keeps the one that it has. */
    public Optional<Position> afterRunEnded(Position provisional, Instant endedAt) {
        return schedule instanceof FixedDelaySchedule fixed
                ? delayed(fixed, endedAt, provisional.index())
                : Optional.of(provisional);
    }

    private Optional<Position> delayed(FixedDelaySchedule fixed, Instant since, long runs) {
        long due = Math.max(Millis.of(since) + Millis.of(fixed.delay()), Millis.of(start));
        return new Occurrences(this, Instant.ofEpochMilli(due)).atOrAfter(due, runs);
    }

    /**
     * Applies the misfire policy once. After the end nothing fires, except under IGNORE. A run that fires now does so
     * even if the calendar excludes {@code now}, since it stands for a time that was included.
     */
    public Misfire misfire(Position late, Instant now) {
        return schedule.ignoresMisfires() || !late.next().isBefore(now)
                ? new Misfire(Optional.of(late), 0)
                : new LateTrigger(this, late, now).applyPolicy();
    }

    /** Drops every time before {@code now}, whatever the policy. */
    public Misfire skipTo(Position position, Instant now) {
        return position.next().isBefore(now)
                ? new LateTrigger(this, position, now).dropBefore(Millis.of(now))
                : new Misfire(Optional.of(position), 0);
    }

    /**
     * The position under this timeline's calendar, for one that was found under another. Newly excluded times go and
     * newly included ones after {@code now} come back. What is overdue and still included stays.
     *
     * @param previousPlanned the planned time of the last firing, which nothing goes back to
     */
    public Optional<Position> recalculate(Position current, @Nullable Instant previousPlanned, Instant now) {
        long from = Millis.of(current.next());
        if (current.next().isAfter(now)) {
            long spent = Math.max(Millis.of(now), previousPlanned == null ? Millis.FIRST : Millis.of(previousPlanned));
            from = Math.min(from, Math.max(spent + 1, Millis.of(start)));
        } else if (calendar == null || calendar.includes(current.planned(), zone)) {
            return Optional.of(current);
        }
        return new Occurrences(this, current.anchor()).atOrAfter(from, current.index());
    }

    /** The position of a trigger from another scheduler that has fired {@code timesTriggered} times and is due at {@code next}. */
    public Position resumingAt(Instant next, long timesTriggered) {
        if (schedule instanceof SimpleSchedule simple) {
            // Slots that were excluded or dropped are spent, although they did not fire.
            FixedRateSeries slots = FixedRateSeries.of(simple, start);
            long time = Millis.of(next);
            long spent = Math.max(0, Math.max(slots.slotsUntil(time) - 1, timesTriggered));
            long slot = Math.min(spent, Math.min(slots.lastSlot(), (time - Millis.FIRST) / slots.interval()));
            return new Position(next, next, slots.anchorFor(slot, time), Math.min(slot, timesTriggered));
        }
        return new Position(next, next, schedule instanceof FixedDelaySchedule ? next : start, timesTriggered);
    }

    /** A delay of at most so many milliseconds that carries a fire time neither past the end nor into excluded time. */
    public long delayThatFits(Instant time, long millis) {
        // The remainder, and not the most that fits, keeps the triggers of one schedule spread out.
        long delay = end == null ? millis : millis % Math.max(1, Millis.of(end) - Millis.of(time) + 1);
        while (delay > 0 && calendar != null && !calendar.includes(time.plusMillis(delay), zone)) {
            delay /= 2;
        }
        return delay;
    }

    /** The fire times from a position on, lazily. For a fixed delay, as if each run took no time. */
    public Stream<Instant> timesFrom(Position position) {
        return Stream.iterate(Optional.of(position), Optional::isPresent, fired -> fired.flatMap(this::after))
                .map(next -> next.orElseThrow().next());
    }

    /**
     * The times that the schedule, as defined, has from {@code from} up to and including {@code to}, lazily. Only cron
     * has times before the trigger's start.
     *
     * @throws IllegalArgumentException for a fixed delay, whose times depend on its runs
     */
    public Stream<Instant> between(Instant from, Instant to) {
        if (schedule instanceof FixedDelaySchedule) {
            throw new IllegalArgumentException(
                    "A fixed delay has no planned times in a range, since each depends on the run before it");
        }
        Timeline range = new Timeline(schedule, start, end != null && end.isBefore(to) ? end : to, zone, calendar);
        long first = Millis.of(schedule instanceof CronSchedule || from.isAfter(start) ? from : start);
        boolean countsRuns =
                schedule instanceof DailyTimeIntervalSchedule daily && daily.repeatCount() != Schedule.FOREVER;
        long runs = countsRuns ? new Occurrences(range, start).count(Millis.of(start) - 1, first - 1) : 0;
        return new Occurrences(range, start)
                .atOrAfter(first, runs)
                .map(range::timesFrom)
                .orElseGet(Stream::empty);
    }
}
