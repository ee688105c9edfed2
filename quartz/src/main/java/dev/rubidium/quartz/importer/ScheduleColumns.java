package dev.rubidium.quartz.importer;

import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads a trigger's schedule from the columns that its kind uses. */
final class ScheduleColumns {
    private ScheduleColumns() {}

    static Schedule schedule(Row row, JvmZone jvmZone) {
        int misfire = row.find("MISFIRE_INSTR").map(Integer::parseInt).orElse(0);
        return switch (row.text("TRIGGER_TYPE")) {
            case "SIMPLE" ->
                new SimpleSchedule(
                        Duration.ofMillis(row.number("REPEAT_INTERVAL")),
                        row.integer("REPEAT_COUNT"),
                        Codes.simplePolicy(misfire));
            case "CRON" ->
                new CronSchedule(
                        CronExpression.parse(row.text("CRON_EXPRESSION")),
                        zone(row, "TIME_ZONE_ID", jvmZone),
                        Codes.calendarPolicy(misfire));
            case "CAL_INT" ->
                new CalendarIntervalSchedule(
                        row.integer("INT_PROP_1"),
                        Codes.unit(row.text("STR_PROP_1")),
                        zone(row, "STR_PROP_2", jvmZone),
                        Codes.calendarPolicy(misfire));
            case "DAILY_I" -> daily(row).inZone(jvmZone.get()).onMisfire(Codes.calendarPolicy(misfire));
            default ->
                throw new IllegalArgumentException(
                        "it is of type " + row.text("TRIGGER_TYPE")
                                + ", whose times come from a class of its own. Schedule it again with one of Rubidium's schedules");
        };
    }

    /** Quartz does not count the firings of a cron trigger. */
    static long timesFired(Row row) {
        return row.find("TIMES_TRIGGERED")
                .or(() -> row.find("INT_PROP_2"))
                .map(Long::parseLong)
                .orElse(0L);
    }

    private static DailyTimeIntervalSchedule daily(Row row) {
        DailyTimeIntervalSchedule allDay = Schedules.dailyInterval(
                        Codes.unit(row.text("STR_PROP_1")).getDuration().multipliedBy(row.number("INT_PROP_1")))
                .withRepeatCount(row.integer("LONG_PROP_1"));
        List<String> window = List.of(row.find("STR_PROP_3").orElse("").split(",", -1));
        Set<DayOfWeek> days = Arrays.stream(row.find("STR_PROP_2").orElse("").split(",", -1))
                .filter(day -> !day.isBlank())
                .map(day -> Codes.weekday(Integer.parseInt(day.strip())))
                .collect(Collectors.toSet());
        return allDay.between(
                        timeOfDay(window, 0).orElse(allDay.from()),
                        timeOfDay(window, 3).orElse(allDay.to()))
                .onDays(days.isEmpty() ? allDay.days() : days);
    }

    private static Optional<LocalTime> timeOfDay(List<String> parts, int first) {
        if (parts.size() < first + 3 || parts.get(first).isEmpty()) {
            return Optional.empty();
        }
        int[] numbers = parts.subList(first, first + 3).stream()
                .mapToInt(Integer::parseInt)
                .toArray();
        return Optional.of(LocalTime.of(numbers[0], numbers[1], numbers[2]));
    }

    private static Optional<ZoneId> zone(Row row, String column, JvmZone jvmZone) {
        return Optional.of(
                row.find(column).filter(id -> !id.isBlank()).map(Codes::zone).orElseGet(jvmZone::get));
    }
}
