package dev.rubidium.cli.jobsfile;

import dev.rubidium.bootstrap.internal.Zones;
import dev.rubidium.cli.yaml.Fields;
import dev.rubidium.cli.yaml.Node;
import dev.rubidium.cli.yaml.Scalars;
import dev.rubidium.cli.yaml.WrittenTimes;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.value.Names;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.MonthDay;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads a file's calendars, each of which may build on one written before or after it. */
final class CalendarReader {
    private static final List<String> RULES =
            List.of("holidays", "annual", "monthly", "weekly", "daily", "only-between", "cron");
    private static final List<String> KEYS =
            Stream.concat(RULES.stream(), Stream.of("zone", "base")).toList();

    private final Map<String, Node> written = new LinkedHashMap<>();
    private final Map<String, Calendar> calendars = new LinkedHashMap<>();

    private CalendarReader() {}

    static Map<String, Calendar> read(Node section) {
        CalendarReader reader = new CalendarReader();
        for (Node.Member member : section.members()) {
            reader.written.put(member.key().as(name -> Names.require("calendar name", name)), member.value());
        }
        reader.written.keySet().forEach(name -> reader.calendar(name, List.of()));
        return reader.calendars;
    }

    private Calendar calendar(String name, List<String> builtOnIt) {
        Calendar known = calendars.get(name);
        if (known != null) {
            return known;
        }
        List<String> chain = Stream.concat(builtOnIt.stream(), Stream.of(name)).toList();
        if (builtOnIt.contains(name)) {
            throw new IllegalArgumentException(
                    "Calendars build on each other in a circle: " + String.join(", ", chain));
        }
        if (chain.size() > Calendar.MAX_DEPTH) {
            throw new IllegalArgumentException("More than " + Calendar.MAX_DEPTH + " calendars build on each other");
        }
        Fields fields = new Fields(Objects.requireNonNull(written.get(name)), "a calendar", KEYS);
        String kind = fields.oneOf(RULES);
        Node value = fields.require(kind);
        Calendar rule = value.checked(() -> rule(kind, value));
        Calendar zoned = fields.find("zone", Zones::parse).map(rule::inZone).orElse(rule);
        Calendar whole = fields.find(
                        "base",
                        base -> zoned.basedOn(calendar(Scope.defined(base, "calendars", written.keySet()), chain)))
                .orElse(zoned);
        calendars.put(name, whole);
        return whole;
    }

    private static Calendar rule(String kind, Node value) {
        return switch (kind) {
            case "holidays" -> Calendar.holidays(value.each(WrittenTimes::date));
            case "annual" -> Calendar.annual(value.each(WrittenTimes::dayOfYear).toArray(MonthDay[]::new));
            case "monthly" ->
                Calendar.monthly(value.each(Scalars::integer).stream()
                        .mapToInt(day -> day)
                        .toArray());
            case "weekly" -> Calendar.weekly(value.each(WrittenTimes::dayOfWeek).toArray(DayOfWeek[]::new));
            case "daily" -> range(value, Calendar::daily);
            case "only-between" -> range(value, Calendar::onlyBetween);
            default -> value.as(Calendar::cron);
        };
    }

    private static Calendar range(Node value, BiFunction<LocalTime, LocalTime, Calendar> calendar) {
        Fields range = new Fields(value, "a range of the day", List.of("from", "to"));
        return calendar.apply(
                range.require("from").as(WrittenTimes::timeOfDay),
                range.require("to").as(WrittenTimes::timeOfDay));
    }
}
