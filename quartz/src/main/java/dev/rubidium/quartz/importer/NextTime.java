package dev.rubidium.quartz.importer;

import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Consumer;

/** Decides what becomes of the next fire time that Quartz had stored. */
final class NextTime {
    private static final Duration CLOCK_DRIFT = Duration.ofHours(2);
    private static final Duration MONTH_END_DRIFT = CLOCK_DRIFT.plusDays(3);
    /** Drift is whole days and clock changes, unlike the moment at which a misfire was found. */
    private static final long DRIFT_STEP_MILLIS = Duration.ofMinutes(30).toMillis();

    private NextTime() {}

    /** Quartz's time, unless keeping it would run one occurrence twice. Throws if the trigger has no time left. */
    static Instant carry(Timeline timeline, Instant due, Consumer<String> differences) {
        Instant next = due;
        Optional<Instant> slot = slotThatDrifted(timeline, due);
        if (slot.isPresent()) {
            next = Outlook.firstFrom(timeline, slot.get())
                    .orElseThrow(() -> new IllegalArgumentException(
                            "Quartz had drifted to " + due + "; counted from its start, it has no time left"));
            differences.accept("Quartz has drifted from the trigger's start to " + due
                    + ". Counted from the start, it next fires at " + next);
        }
        if (timeline.end() != null && next.isAfter(timeline.end())) {
            throw new IllegalArgumentException(
                    "Quartz would fire it at " + due + ", after its end at " + timeline.end());
        }
        boolean onSchedule = timeline.schedule() instanceof SimpleSchedule
                || next.isBefore(timeline.start())
                || Outlook.firstFrom(Outlook.withoutCalendar(timeline), next).equals(Optional.of(next));
        if (!onSchedule) {
            differences.accept(
                    "It keeps Quartz's next time, " + due + ", but that is not one of its times in " + timeline.zone()
                            + (timeline.schedule() instanceof DailyTimeIntervalSchedule
                                    ? ". Check --quartz-zone. Or"
                                    : ". Perhaps")
                            + " Quartz was catching up a misfire");
        }
        return next;
    }

    private static Optional<Instant> slotThatDrifted(Timeline timeline, Instant due) {
        if (!(timeline.schedule() instanceof CalendarIntervalSchedule every)
                || !every.unit().isDateBased()) {
            return Optional.empty();
        }
        Duration reach = every.unit().compareTo(ChronoUnit.MONTHS) >= 0 ? MONTH_END_DRIFT : CLOCK_DRIFT;
        return Outlook.firstFrom(Outlook.unbounded(timeline), due.minus(reach))
                .filter(slot -> !slot.equals(due) && !slot.isAfter(due.plus(reach)))
                .filter(slot -> Duration.between(slot, due).toMillis() % DRIFT_STEP_MILLIS == 0);
    }
}
