package dev.rubidium.quartz.importer;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.calendar.DailyCalendar;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.quartz.importer.serial.JavaStream;
import dev.rubidium.quartz.importer.serial.SerialObject;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns Quartz's six serialized calendars into ours. Each gets a zone, since ours would follow its trigger's. */
final class CalendarReader {
    private static final String PACKAGE = "org.quartz.impl.calendar.";

    private final JvmZone jvmZone;
    private final Consumer<String> notes;

    CalendarReader(JvmZone jvmZone, Consumer<String> notes) {
        this.jvmZone = jvmZone;
        this.notes = notes;
    }

    Calendar read(byte[] blob) {
        List<Calendar> chain = new ArrayList<>();
        Optional<SerialObject> link = Optional.of(JavaStream.read(blob));
        for (int depth = 0; link.isPresent(); depth++) {
            if (depth > Calendar.MAX_DEPTH) {
                throw new IllegalArgumentException("it is a chain of more than " + Calendar.MAX_DEPTH + " calendars");
            }
            // A BaseCalendar has no rule of its own.
            if (!link.get().type().equals(PACKAGE + "BaseCalendar")) {
                chain.add(rule(link.get()));
            }
            link = link.get().object("baseCalendar");
        }
        Collections.reverse(chain);
        return chain.stream().reduce((base, outer) -> outer.basedOn(base)).orElseGet(Calendar::holidays);
    }

    private Calendar rule(SerialObject calendar) {
        return switch (calendar.type()) {
            case PACKAGE + "AnnualCalendar" ->
                Calendar.annual(objects(calendar, "excludeDays")
                                .map(CalendarReader::monthDay)
                                .toArray(MonthDay[]::new))
                        .inZone(zone(calendar));
            case PACKAGE + "MonthlyCalendar" ->
                Calendar.monthly(excluded(calendar).map(index -> index + 1).toArray())
                        .inZone(zone(calendar));
            case PACKAGE + "WeeklyCalendar" ->
                Calendar.weekly(excluded(calendar)
                                .filter(day -> day > 0)
                                .mapToObj(Codes::weekday)
                                .toArray(DayOfWeek[]::new))
                        .inZone(zone(calendar));
            case PACKAGE + "DailyCalendar" ->
                new DailyCalendar(
                        timeOfDay(calendar, "rangeStarting"),
                        timeOfDay(calendar, "rangeEnding"),
                        calendar.field("invertTimeRange", Boolean.class),
                        Optional.of(zone(calendar)),
                        Optional.empty());
            case PACKAGE + "HolidayCalendar" -> holidays(calendar);
            case PACKAGE + "CronCalendar" -> {
                SerialObject cron = calendar.field("cronExpression", SerialObject.class);
                yield Calendar.cron(cron.field("cronExpression", String.class)).inZone(zone(cron));
            }
            default ->
                throw new IllegalArgumentException(Names.shorten(calendar.type(), Names.MAX_LENGTH)
                        + " is not one of Quartz's six calendars, so its rule is in its code");
        };
    }

    /** Quartz keeps each date as the instant at which it begins, and excludes it only while that is so. */
    private Calendar holidays(SerialObject calendar) {
        ZoneId zone = zone(calendar);
        List<LocalDate> dates = new ArrayList<>();
        for (Instant begins : objects(calendar, "dates").map(SerialObject::date).toList()) {
            LocalDate date = LocalDate.ofInstant(begins, zone);
            if (date.atStartOfDay(zone).withLaterOffsetAtOverlap().toInstant().equals(begins)) {
                dates.add(date);
            } else if (calendar.object("timeZone").isEmpty()) {
                throw new IllegalArgumentException("its holiday at " + begins + " is not a midnight in " + zone
                        + ", so Quartz's JVM had another zone. Give that with --quartz-zone");
            } else {
                notes.accept(
                        "Its holiday at " + begins + " is not a midnight in " + zone
                                + ", so Quartz never excluded it, and it is left out. The zone was set after the date was added");
            }
        }
        return Calendar.holidays(dates).inZone(zone);
    }

    private ZoneId zone(SerialObject owner) {
        return owner.object("timeZone").map(CalendarReader::zoneId).orElseGet(jvmZone::get);
    }

    private static ZoneId zoneId(SerialObject timeZone) {
        return Codes.zone(timeZone.field("ID", String.class));
    }

    private static MonthDay monthDay(SerialObject day) {
        return MonthDay.from(Instant.ofEpochMilli(day.field("time", Long.class))
                .atZone(zoneId(day.field("zone", SerialObject.class))));
    }

    private static IntStream excluded(SerialObject calendar) {
        List<@Nullable Object> flags =
                calendar.field("excludeDays", SerialObject.class).items();
        return IntStream.range(0, flags.size()).filter(index -> Boolean.TRUE.equals(flags.get(index)));
    }

    private static Stream<SerialObject> objects(SerialObject calendar, String field) {
        return calendar.field(field, SerialObject.class).items().stream().map(SerialObject::of);
    }

    private static LocalTime timeOfDay(SerialObject calendar, String prefix) {
        return LocalTime.of(
                        calendar.field(prefix + "HourOfDay", Integer.class),
                        calendar.field(prefix + "Minute", Integer.class),
                        calendar.field(prefix + "Second", Integer.class))
                .plus(calendar.field(prefix + "Millis", Integer.class), ChronoUnit.MILLIS);
    }
}
