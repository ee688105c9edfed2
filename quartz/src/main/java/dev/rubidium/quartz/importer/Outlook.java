package dev.rubidium.quartz.importer;

import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The stretch of a trigger's future in which differences are looked for: ten years, or 20 times if that is longer. */
final class Outlook {
    private static final Duration SPAN = Duration.ofDays(3660);
    private static final int TIMES = 20;
    private static final int MOST_COUNTED = 100_000;

    private final Timeline timeline;
    private final Position position;
    private final Instant last;
    private final boolean reachesEnd;

    Outlook(Timeline timeline, Position position) {
        this.timeline = timeline;
        this.position = position;
        Instant horizon = Times.later(position.next().plus(SPAN), lastOf(TIMES));
        Optional<Instant> runsOut = runsOut();
        Instant end = timeline.end();
        this.reachesEnd =
                end != null && runsOut.map(time -> !time.isBefore(end)).orElse(true);
        this.last = Collections.min(List.of(horizon, runsOut.orElse(horizon), end == null ? horizon : end));
    }

    /** The first time at or after {@code from}, whatever the count of a daily interval. */
    static Optional<Instant> firstFrom(Timeline timeline, Instant from) {
        Instant before = Times.later(from, timeline.start()).minusMillis(1);
        return timeline.after(new Position(before, before, timeline.start(), -1))
                .map(Position::next);
    }

    static Timeline withoutCalendar(Timeline timeline) {
        return new Timeline(timeline.schedule(), timeline.start(), timeline.end(), timeline.zone(), null);
    }

    static Timeline unbounded(Timeline timeline) {
        return new Timeline(timeline.schedule(), timeline.start(), null, timeline.zone(), null);
    }

    Timeline timeline() {
        return timeline;
    }

    Instant first() {
        return position.next();
    }

    Instant last() {
        return last;
    }

    /** The trigger's end, unless its count runs out first. */
    Optional<Instant> end() {
        return reachesEnd ? Optional.ofNullable(timeline.end()) : Optional.empty();
    }

    Stream<Instant> times() {
        return timeline.timesFrom(position).takeWhile(time -> !time.isAfter(last));
    }

    /** The zone's clock changes that are near enough to touch one of the times. */
    Stream<ZoneOffsetTransition> clockChanges(ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Duration margin = Duration.ofHours(2);
        return Stream.iterate(
                rules.nextTransition(first().minus(margin)),
                change -> change != null && change.getInstant().isBefore(last.plus(margin)),
                change -> rules.nextTransition(change.getInstant()));
    }

    /** Whether a time lies as near to the change, on either side, as the change is long. */
    static boolean firesAround(Timeline timeline, ZoneOffsetTransition change) {
        Duration length = change.getDuration().abs();
        return firstFrom(timeline, change.getInstant().minus(length))
                .filter(time -> time.isBefore(change.getInstant().plus(length)))
                .isPresent();
    }

    /** Whether the change removes or repeats this time of day. */
    static boolean touches(ZoneOffsetTransition change, LocalTime time) {
        LocalDateTime from = change.isGap() ? change.getDateTimeBefore() : change.getDateTimeAfter();
        long offset = Math.floorMod(
                time.toSecondOfDay() - from.toLocalTime().toSecondOfDay(),
                Duration.ofDays(1).toSeconds());
        return offset < change.getDuration().abs().toSeconds();
    }

    private Optional<Instant> runsOut() {
        if (timeline.schedule() instanceof DailyTimeIntervalSchedule daily && daily.repeatCount() != Schedule.FOREVER) {
            long left = daily.repeatCount() + 1L - position.index();
            boolean counted =
                    left < MOST_COUNTED && timeline.timesFrom(position).count() >= left;
            return counted ? Optional.of(lastOf(MOST_COUNTED)) : Optional.empty();
        }
        if (timeline.schedule() instanceof SimpleSchedule simple && simple.repeatCount() != Schedule.FOREVER) {
            double span = (double) simple.interval().toMillis() * simple.repeatCount();
            return Optional.of(position.anchor().plusMillis((long) span));
        }
        return Optional.empty();
    }

    private Instant lastOf(int count) {
        return timeline.timesFrom(position).limit(count).reduce(position.next(), (earlier, later) -> later);
    }
}
