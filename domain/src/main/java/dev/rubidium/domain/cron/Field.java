package dev.rubidium.domain.cron;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One field of an expression, with the syntax that all fields share: values, lists, ranges and steps. */
enum Field {
    SECOND("second", 0, 59, "0-59"),
    MINUTE("minute", 0, 59, "0-59"),
    HOUR("hour", 0, 23, "0-23"),
    DAY_OF_MONTH("day-of-month", 1, 31, "1-31, L, L-3, LW, L-3W, 15W, 5C"),
    MONTH("month", 1, 12, "1-12, JAN-DEC"),
    DAY_OF_WEEK("day-of-week", 1, 7, "1-7 (1 is Sunday), SUN-SAT, L, 6L, 6#3, 1C"),
    UNIX_DAY_OF_WEEK("day-of-week", 0, 7, "0-7 (0 and 7 are Sunday), SUN-SAT, L, 5L, 5#3, 0C"),
    YEAR("year", 1970, 2199, "1970-2199");

    private static final Pattern ITEM = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)?(?:/(\\d+))?");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern JENKINS_HASH = Pattern.compile("H(?:[(/].*)?");
    private static final int SHORTEST_NAME = 3;

    private final String label;
    private final int min;
    private final int max;
    private final String allowed;

    Field(String label, int min, int max, String allowed) {
        this.label = label;
        this.min = min;
        this.max = max;
        this.allowed = allowed;
    }

    /** The items of a list, without the empty ones. */
    List<String> items(String text) {
        List<String> items =
                Stream.of(text.split(",", -1)).filter(s -> !s.isEmpty()).toList();
        if (items.isEmpty()) {
            throw junk(text);
        }
        return items;
    }

    /** The values of a whole field. Bit 0 stands for the field's lowest value. */
    BitSet parse(String text) {
        BitSet values = new BitSet();
        items(text).forEach(item -> values.or(parseItem(item)));
        return values;
    }

    /** As {@link #parseItem}, for a field of at most 64 values. */
    long mask(String item) {
        return parseItem(item).toLongArray()[0];
    }

    private BitSet parseItem(String item) {
        if (JENKINS_HASH.matcher(item).matches()) {
            throw refuse(
                    item, "H belongs to Jenkins. To spread runs out, write a fixed time and give the trigger a jitter");
        }
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw junk(item);
        }
        int step = parts.group(3) == null ? 0 : number(parts.group(3), 0, longestStep(), "step", item);
        int from = parts.group(1) == null ? 0 : value(parts.group(1)) - min;
        int to = step > 0 || item.startsWith("*") ? Math.max(from, size() - 1) : from;
        if (parts.group(2) != null) {
            to = value(parts.group(2)) - min;
        }
        if (to < from && this == YEAR) {
            throw refuse(item, "a range of years cannot run backwards");
        }
        BitSet values = new BitSet();
        int last = to < from ? to + size() : to;
        for (int i = from; i <= last; i += Math.max(step, 1)) {
            values.set(i % size());
        }
        return values;
    }

    /** A step of a whole round, such as 60 minutes, means once a round. A longer one would not give what it seems to. */
    private int longestStep() {
        return Math.max(max, size());
    }

    private int size() {
        return this == UNIX_DAY_OF_WEEK ? 7 : max - min + 1;
    }

    /** The bit of one value or name, as in {@link #mask}. */
    long bit(String text) {
        return 1L << ((value(text) - min) % size());
    }

    private int value(String text) {
        if (NUMBER.matcher(text).matches()) {
            int value = Integer.parseInt(text);
            if (value >= min && value <= max) {
                return value;
            }
        } else if (text.length() >= SHORTEST_NAME) {
            for (int i = 0; i < size(); i++) {
                if (nameOf(i).startsWith(text)) {
                    return min + i;
                }
            }
        }
        throw junk(text);
    }

    private String nameOf(int position) {
        return switch (this) {
            case MONTH -> Month.of(position + 1).name();
            case DAY_OF_WEEK, UNIX_DAY_OF_WEEK ->
                DayOfWeek.SUNDAY.plus(position).name();
            default -> "";
        };
    }

    /** A number inside an item, such as a step. */
    int number(String digits, int lowest, int highest, String what, String item) {
        int number = NUMBER.matcher(digits).matches() ? Integer.parseInt(digits) : -1;
        if (number < lowest || number > highest) {
            throw refuse(item, "the " + what + " must be " + lowest + "-" + highest);
        }
        return number;
    }

    private InvalidCronException junk(String text) {
        return refuse(text, "allowed are " + allowed + ", and * , - / for all, lists, ranges and steps");
    }

    InvalidCronException refuse(String text, String reason) {
        return new InvalidCronException("the " + label + " field cannot be '" + text + "': " + reason);
    }
}
