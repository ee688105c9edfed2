package dev.rubidium.cli.jobsfile;

import dev.rubidium.cli.yaml.Fields;
import dev.rubidium.cli.yaml.Scalars;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.cli.yaml.WrittenTimes;
import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.schedule.SimpleSchedule;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the schedule of one trigger, with its misfire policy. */
final class ScheduleReader {
    static final List<String> KINDS = List.of("cron", "at", "every", "delay", "calendar-interval", "daily-interval");
    static final List<String> OPTIONS = List.of("repeat", "from", "to", "days");

    private static final Pattern AMOUNT_AND_UNIT =
            Pattern.compile("(?i)([0-9]{1,9}) *(second|minute|hour|day|week|month|year)s?");

    private final Fields fields;
    private final String kind;
    private final Optional<ZoneId> zone;

    ScheduleReader(Fields fields, String kind, Optional<ZoneId> zone) {
        this.fields = fields;
        this.kind = kind;
        this.zone = zone;
    }

    Schedule read() {
        for (String option : OPTIONS) {
            boolean fits = kind.equals("daily-interval") || (kind.equals("every") && option.equals("repeat"));
            if (fields.has(option) && !fits) {
                throw fields.orEmpty(option)
                        .error("'%s' goes with %s'daily-interval', not with '%s'"
                                .formatted(option, option.equals("repeat") ? "'every' or " : "", kind));
            }
        }
        return fields.require(kind).as(text -> switch (kind) {
            case "cron" -> new CronSchedule(CronExpression.parse(text), zone, calendarPolicy());
            case "at" -> Schedules.once().onMisfire(simplePolicy());
            case "every" -> new SimpleSchedule(Scope.duration(text), repeatCount(), simplePolicy());
            case "delay" -> new FixedDelaySchedule(Scope.duration(text), calendarPolicy());
            case "calendar-interval" -> calendarInterval(text);
            default -> dailyInterval(Scope.duration(text));
        });
    }

    private Schedule calendarInterval(String text) {
        var parts = AMOUNT_AND_UNIT.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a calendar interval, such as '1 day' or '3 months'");
        }
        ChronoUnit unit = ChronoUnit.valueOf(parts.group(2).toUpperCase(Locale.ROOT) + "S");
        return new CalendarIntervalSchedule(Integer.parseInt(parts.group(1)), unit, zone, calendarPolicy());
    }

    private Schedule dailyInterval(Duration interval) {
        DailyTimeIntervalSchedule allDay = Schedules.dailyInterval(interval);
        return new DailyTimeIntervalSchedule(
                interval,
                fields.find("from", WrittenTimes::timeOfDay).orElse(allDay.from()),
                fields.find("to", WrittenTimes::timeOfDay).orElse(allDay.to()),
                fields.find("days")
                        .map(days -> Set.copyOf(days.each(WrittenTimes::dayOfWeek)))
                        .orElse(allDay.days()),
                repeatCount(),
                zone,
                calendarPolicy());
    }

    private int repeatCount() {
        return fields.find("repeat", Scalars::count).orElse(Schedule.FOREVER);
    }

    private SimpleMisfirePolicy simplePolicy() {
        return policy(SimpleMisfirePolicy.values()).orElse(SimpleMisfirePolicy.SMART);
    }

    private CalendarMisfirePolicy calendarPolicy() {
        return policy(CalendarMisfirePolicy.values()).orElse(CalendarMisfirePolicy.SMART);
    }

    private <E extends Enum<E>> Optional<E> policy(E[] policies) {
        return fields.find(
                "misfire", text -> Words.choice(text, "a misfire policy of '" + kind + "'", List.of(policies)));
    }
}
