package dev.rubidium.quartz.importer;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds which of the known differences from Quartz touch one trigger. */
final class TimeDifferences {
    private static final int MOST_STEPS = 4000;

    private final Outlook outlook;
    private final Timeline timeline;
    private final boolean skipsMissingHours;

    /** @param skipsMissingHours whether Quartz was told to skip a day on which the trigger's hour does not exist */
    TimeDifferences(Outlook outlook, boolean skipsMissingHours) {
        this.outlook = outlook;
        this.timeline = outlook.timeline();
        this.skipsMissingHours = skipsMissingHours;
    }

    void addTo(Report report, String subject) {
        Stream.concat(ofSchedule(), CalendarDifferences.of(outlook))
                .forEach(reason -> report.add(Report.Kind.TIMES, subject, reason));
        afterMisfire().ifPresent(reason -> report.add(Report.Kind.MISFIRE, subject, reason));
    }

    private Stream<String> ofSchedule() {
        Schedule schedule = timeline.schedule();
        if (schedule instanceof CronSchedule cron) {
            return CronDifferences.of(cron, outlook);
        }
        if (schedule instanceof DailyTimeIntervalSchedule daily) {
            return Stream.of(pastTheEnd(daily), windowInClockChange(daily), secondRunOnALongDay(daily))
                    .flatMap(Optional::stream);
        }
        if (schedule instanceof CalendarIntervalSchedule every && every.unit().isDateBased()) {
            return Stream.of(atTheEnd(), monthEndDrift(every), timeInClockChange())
                    .flatMap(Optional::stream);
        }
        return atTheEnd().stream();
    }

    private Optional<String> atTheEnd() {
        return outlook.end()
                .filter(end -> end.isAfter(outlook.first())
                        && Outlook.firstFrom(timeline, end).isPresent())
                .map(end -> "It also fires at its end, " + end + ", which Quartz leaves out");
    }

    /** Quartz compares the end with the time from which it searches, not with the time that it finds. */
    private Optional<String> pastTheEnd(DailyTimeIntervalSchedule daily) {
        Calendar calendar = timeline.calendar();
        return outlook.end()
                .flatMap(end -> Outlook.firstFrom(Outlook.unbounded(timeline), end.plusMillis(1))
                        .filter(extra ->
                                local(extra).toLocalDate().equals(local(end).toLocalDate()))
                        .filter(extra -> local(extra).toLocalTime().equals(daily.from())
                                ? stepsPastMidnight(daily)
                                : !extra.minus(daily.interval()).plusSeconds(1).isAfter(end))
                        .filter(extra -> calendar == null || calendar.includes(extra, timeline.zone()))
                        .map(extra -> "Quartz would fire it at " + extra + ", after its end; Rubidium does not"));
    }

    private Optional<String> windowInClockChange(DailyTimeIntervalSchedule daily) {
        return outlook.clockChanges(timeline.zone())
                .filter(ZoneOffsetTransition::isGap)
                .filter(gap -> Outlook.touches(gap, daily.from())
                        || (Outlook.touches(gap, daily.to())
                                && daily.days().contains(gap.getDateTimeBefore().getDayOfWeek())))
                .findFirst()
                .map(gap -> "On " + gap.getDateTimeBefore().toLocalDate()
                        + " its window starts or ends at a time that the clocks skip."
                        + " Quartz can then fire outside the window, or lose runs on a later day");
    }

    private Optional<String> secondRunOnALongDay(DailyTimeIntervalSchedule daily) {
        if (daily.interval().compareTo(Duration.between(daily.from(), daily.to())) <= 0) {
            return Optional.empty();
        }
        return outlook.clockChanges(timeline.zone())
                .filter(ZoneOffsetTransition::isOverlap)
                .map(overlap -> overlap.getDateTimeAfter().toLocalDate())
                .filter(day -> daily.days().contains(day.getDayOfWeek()))
                .filter(day -> !secondPass(day.atTime(daily.from()))
                        .plus(daily.interval())
                        .isAfter(secondPass(day.atTime(daily.to()))))
                .findFirst()
                .map(day -> "On " + day + " the clocks go back. It fires once, as on other days; Quartz fires twice");
    }

    private Instant secondPass(LocalDateTime time) {
        return time.atZone(timeline.zone()).withLaterOffsetAtOverlap().toInstant();
    }

    /** Quartz adds each interval to the last result, so a short month lowers the day for good. */
    private Optional<String> monthEndDrift(CalendarIntervalSchedule every) {
        LocalDateTime start = local(timeline.start());
        LocalDateTime stepped = start;
        for (long step = 1;
                step <= MOST_STEPS && start.getDayOfMonth() > 28 && !stepped.isAfter(local(outlook.last()));
                step++) {
            stepped = stepped.plus(every.amount(), every.unit());
            LocalDateTime ours = start.plus(step * every.amount(), every.unit());
            if (!ours.equals(stepped)
                    && !ours.isBefore(local(outlook.first()))
                    && !stepped.isAfter(local(outlook.last()))) {
                return Optional.of("After a short month it returns to day %d, as on %s; Quartz stays on day %d"
                        .formatted(start.getDayOfMonth(), ours.toLocalDate(), stepped.getDayOfMonth()));
            }
        }
        return Optional.empty();
    }

    private Optional<String> timeInClockChange() {
        LocalTime time = local(timeline.start()).toLocalTime();
        return outlook.clockChanges(timeline.zone())
                .filter(change -> Outlook.touches(change, time))
                .filter(change -> Outlook.firesAround(Outlook.unbounded(timeline), change))
                .findFirst()
                .map(change -> "On " + change.getDateTimeBefore().toLocalDate() + " the clocks "
                        + (change.isGap()
                                ? "skip " + time + ". It fires later that day, and keeps its hour afterwards; Quartz "
                                        + (skipsMissingHours
                                                ? "skips the day"
                                                : "can fire at another hour, and stay there")
                                : "repeat " + time + ". It fires on the first pass; Quartz can take the second"));
    }

    private Optional<String> afterMisfire() {
        Schedule schedule = timeline.schedule();
        if (schedule instanceof SimpleSchedule simple && !simple.isOneShot()) {
            return Optional.of("It keeps the runs that it missed; Quartz drops them")
                    .filter(reason -> simple.repeatCount() != Schedule.FOREVER
                            && simple.misfirePolicy() == SimpleMisfirePolicy.RESCHEDULE_NEXT_WITH_EXISTING_COUNT);
        }
        Timeline endless = Outlook.unbounded(timeline);
        return Optional.ofNullable(timeline.end())
                .filter(end -> firesNow(endless))
                .map(end ->
                        "A misfire that is found after its end, " + end + ", fires nothing; Quartz fires once more");
    }

    private boolean firesNow(Timeline endless) {
        Instant found = outlook.first().plusMillis(1);
        return endless.misfire(endless.resumingAt(outlook.first(), 0), found)
                .position()
                .filter(now -> now.next().equals(found))
                .isPresent();
    }

    /** Whether the step after a day's last time lands on the next day, where Quartz goes on without a look at the end. */
    private static boolean stepsPastMidnight(DailyTimeIntervalSchedule daily) {
        long steps = Duration.between(daily.from(), daily.to()).dividedBy(daily.interval()) + 1;
        return daily.interval().multipliedBy(steps).compareTo(Duration.between(daily.from(), LocalTime.MAX)) > 0;
    }

    private LocalDateTime local(Instant time) {
        return LocalDateTime.ofInstant(time, timeline.zone());
    }
}
