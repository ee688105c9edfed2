package dev.rubidium.cli.terminal;

import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Times, counts and schedules as people read them. */
public final class Formats {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);

    private Formats() {}

    /** The time to the second in this machine's zone, in a form that every option accepts. */
    public static String time(Instant time) {
        return time(time, ZoneId.systemDefault());
    }

    /** The time to the second in a zone. */
    public static String time(Instant time, ZoneId zone) {
        return TIME.format(time.atZone(zone));
    }

    /** The number with its noun, which takes an s unless there is one. */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** A trigger's schedule in English, with its calendar. */
    public static String schedule(Trigger trigger) {
        String calendar = trigger.options().calendar();
        return trigger.schedule().describe() + (calendar == null ? "" : ", by calendar " + calendar);
    }

    /** An error's message on one line, without its stack trace. */
    public static String error(String detail) {
        List<String> message =
                detail.lines().takeWhile(line -> !line.startsWith("\tat ")).toList();
        if (message.size() < 2) {
            return String.join("", message);
        }
        // The last line of a program's output says more than its first.
        String first = message.get(0);
        return first + (first.endsWith(":") ? " " : ": ") + message.get(message.size() - 1);
    }
}
