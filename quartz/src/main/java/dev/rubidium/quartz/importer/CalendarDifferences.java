package dev.rubidium.quartz.importer;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.CronCalendar;
import dev.rubidium.domain.calendar.DailyCalendar;
import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.internal.timeline.Timeline;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where Quartz's calendars exclude other times of a trigger than ours do. */
final class CalendarDifferences {
    private CalendarDifferences() {}

    static Stream<String> of(Outlook outlook) {
        return Stream.iterate(
                        Optional.ofNullable(outlook.timeline().calendar()),
                        Optional::isPresent,
                        link -> link.flatMap(Calendar::base))
                .flatMap(link -> of(link.orElseThrow(), outlook))
                .flatMap(Optional::stream);
    }

    private static Stream<Optional<String>> of(Calendar calendar, Outlook outlook) {
        ZoneId zone = calendar.zone().orElse(outlook.timeline().zone());
        if (calendar instanceof DailyCalendar daily) {
            return Stream.of(
                    daily.inverted() ? Optional.empty() : midnight(outlook, zone),
                    clockChange(
                            outlook,
                            zone,
                            change -> Outlook.touches(change, daily.from()) || Outlook.touches(change, daily.to())));
        }
        if (calendar instanceof CronCalendar cron) {
            CronExpression excluded = cron.excluded();
            return Stream.of(
                    CronDifferences.misreading(excluded).map(reason -> "In its calendar, " + reason),
                    Optional.of("Its calendar excludes all of a day marked with W; Quartz can miss part of it")
                            .filter(reason -> CronDifferences.hasNearestWeekday(excluded)),
                    clockChange(
                            outlook,
                            zone,
                            change -> change.isOverlap()
                                    && CronDifferences.effect(excluded, change, zone)
                                            .isPresent()));
        }
        return Stream.empty();
    }

    /** Visits at most two times a day: the day's first, and its last millisecond. */
    private static Optional<String> midnight(Outlook outlook, ZoneId zone) {
        Optional<Instant> time =
                Outlook.firstFrom(outlook.timeline(), outlook.first().plusMillis(1));
        while (time.isPresent() && !time.get().isAfter(outlook.last())) {
            LocalDate day = LocalDate.ofInstant(time.get(), zone);
            Instant lastMillisecond =
                    day.plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1);
            if (time.get().equals(day.atStartOfDay(zone).toInstant())
                    || time.get().equals(lastMillisecond)) {
                return Optional.of("It fires at midnight, as at " + time.get()
                        + "; Quartz's daily calendar excludes midnight, whatever its range");
            }
            time = Outlook.firstFrom(outlook.timeline(), lastMillisecond);
        }
        return Optional.empty();
    }

    private static Optional<String> clockChange(
            Outlook outlook, ZoneId zone, Predicate<ZoneOffsetTransition> touchesRule) {
        Timeline unfiltered = Outlook.withoutCalendar(outlook.timeline());
        return outlook.clockChanges(zone)
                .filter(touchesRule)
                .filter(change -> Outlook.firesAround(unfiltered, change))
                .findFirst()
                .map(
                        change -> "On " + change.getDateTimeBefore().toLocalDate()
                                + " the clocks change within its calendar's rule. Rubidium goes by the wall clock on both sides; Quartz does not");
    }
}
