package dev.rubidium.adapters.web.view;

import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.monitoring.NextRun;
import dev.rubidium.query.TriggerInfo;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values as people read them. */
public final class Words {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("EEE d MMM uuuu, HH:mm:ss", Locale.ENGLISH);
    private static final Pattern SECRET =
            Pattern.compile("(?i)passw|pwd|secret|token|credential|api.?key|private.?key");

    private Words() {}

    /** A number with its thousands marked. */
    public static String count(long number) {
        return String.format(Locale.ENGLISH, "%,d", number);
    }

    /** A time on the clocks of a zone. */
    public static String time(Instant time, ZoneId zone) {
        return TIME.format(time.atZone(zone));
    }

    /** A zone's name, which {@link ZoneId#of} reads back. */
    public static String zone(ZoneId zone) {
        return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }

    /** A constant as words: {@code TIMED_OUT} is "Timed out". */
    public static String label(Enum<?> constant) {
        return sentence(constant.name().replace('_', ' ').toLowerCase(Locale.ROOT));
    }

    /** With a capital first letter. */
    public static String sentence(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** The first line of a run's error, or of the reason for a miss. */
    public static String summary(Run run) {
        String detail = Objects.requireNonNullElse(run.detail(), "");
        String line = detail.lines().findFirst().orElse("");
        // The package of an exception takes the room that its message needs.
        return Names.shorten(line, 300).replaceFirst("^([a-z]\\w*\\.)+(?=[A-Z][\\w$]*(:|$))", "");
    }

    /** A trigger's schedule or, if all that is left of it is a retry or the like, that. */
    public static String schedule(TriggerInfo info) {
        return info.carried()
                .filter(occurrence -> occurrence.cause() != Occurrence.Cause.SCHEDULE)
                .map(Words::cause)
                .orElseGet(() -> sentence(info.trigger().schedule().describe()));
    }

    /** What a pause names, such as "job group billing". */
    public static String subject(Pause pause) {
        if (pause instanceof Pause.OfTrigger own) {
            return "trigger " + own.trigger();
        }
        if (pause instanceof Pause.OfJob own) {
            return "job " + own.job();
        }
        if (pause instanceof Pause.OfTriggerGroup group) {
            return "trigger group " + group.group();
        }
        return pause instanceof Pause.OfJobGroup group ? "job group " + group.group() : "whole scheduler";
    }

    /** Why a job runs next. */
    public static String cause(NextRun next) {
        return next.trigger()
                .map(Words::schedule)
                .or(() -> next.occurrence().map(Words::cause))
                .orElseThrow();
    }

    /** Why an occurrence runs. */
    public static String cause(Occurrence occurrence) {
        return switch (occurrence.cause()) {
            case SCHEDULE -> "Scheduled";
            case MANUAL -> "Manual run";
            case RETRY -> "Attempt " + occurrence.attempt();
            case RECOVERY -> "Recovery";
            case BACKFILL -> "Backfill";
            case FOLLOW_UP -> "Follow-up";
            case RERUN -> "Manual retry";
        };
    }

    /** A value of a job's data, cut short, and hidden if its name suggests a secret. */
    public static String data(String name, @Nullable Object value) {
        return Names.shorten(SECRET.matcher(name).find() ? "(hidden)" : data(value), 500);
    }

    private static String data(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + data(String.valueOf(entry.getKey()), entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Words::data).collect(Collectors.joining(", ", "[", "]"));
        }
        return String.valueOf(value);
    }
}
