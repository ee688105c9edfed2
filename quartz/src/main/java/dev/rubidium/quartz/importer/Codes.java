package dev.rubidium.quartz.importer;

import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What Quartz's numbers and names stand for. */
final class Codes {
    /** In the order of Quartz's numbers, which start at -1. */
    private static final List<SimpleMisfirePolicy> SIMPLE = List.of(
            SimpleMisfirePolicy.IGNORE,
            SimpleMisfirePolicy.SMART,
            SimpleMisfirePolicy.FIRE_NOW,
            SimpleMisfirePolicy.RESCHEDULE_NOW_WITH_EXISTING_REPEAT_COUNT,
            SimpleMisfirePolicy.RESCHEDULE_NOW_WITH_REMAINING_REPEAT_COUNT,
            SimpleMisfirePolicy.RESCHEDULE_NEXT_WITH_REMAINING_COUNT,
            SimpleMisfirePolicy.RESCHEDULE_NEXT_WITH_EXISTING_COUNT);

    private static final List<CalendarMisfirePolicy> CALENDAR = List.of(
            CalendarMisfirePolicy.IGNORE,
            CalendarMisfirePolicy.SMART,
            CalendarMisfirePolicy.FIRE_ONCE_NOW,
            CalendarMisfirePolicy.DO_NOTHING);

    private Codes() {}

    static SimpleMisfirePolicy simplePolicy(int code) {
        return policy(SIMPLE, code);
    }

    static CalendarMisfirePolicy calendarPolicy(int code) {
        return policy(CALENDAR, code);
    }

    /** The policy that a name such as {@code MISFIRE_INSTRUCTION_SMART_POLICY} stands for. */
    static <E extends Enum<E>> E policyNamed(String name, E[] policies) {
        String bare = name.toUpperCase(Locale.ROOT).replaceAll("^MISFIRE_INSTRUCTION_|(_MISFIRE)?_POLICY$", "");
        return Arrays.stream(policies)
                .filter(policy -> policy.name().equals(bare))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + name + "' is not a misfire instruction of this kind of trigger"));
    }

    static ChronoUnit unit(String name) {
        if (!name.matches("(?i)SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|YEAR")) {
            throw new IllegalArgumentException(
                    "'" + name + "' is not one of SECOND, MINUTE, HOUR, DAY, WEEK, MONTH and YEAR");
        }
        return ChronoUnit.valueOf(name.toUpperCase(Locale.ROOT) + "S");
    }

    /** Quartz counts from Sunday, as 1. */
    static DayOfWeek weekday(int number) {
        return DayOfWeek.of(number).minus(1);
    }

    static ZoneId zone(String id) {
        try {
            return ZoneId.of(id, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "There is no time zone '" + id
                            + "'. Quartz takes a zone that it does not know as GMT; write GMT, or a region such as Europe/Paris",
                    e);
        }
    }

    private static <E> E policy(List<E> policies, int code) {
        if (code < -1 || code + 1 >= policies.size()) {
            throw new IllegalArgumentException("its misfire instruction " + code + " is not one of Quartz's");
        }
        return policies.get(code + 1);
    }
}
