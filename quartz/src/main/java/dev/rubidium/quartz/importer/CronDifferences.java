package dev.rubidium.quartz.importer;

import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.cron.DaylightSavingEffect;
import dev.rubidium.domain.schedule.CronSchedule;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where Quartz reads a cron expression, or follows it through a clock change, in another way. */
final class CronDifferences {
    private static final int COMPARED_TIMES = 1000;

    private CronDifferences() {}

    static Stream<String> of(CronSchedule cron, Outlook outlook) {
        CronExpression expression = cron.expression();
        Optional<String> marked = Optional.of(
                        "A day marked with C moves to the next day that its calendar includes; Quartz ignores the C")
                .filter(reason ->
                        expression.usesCalendar() && outlook.timeline().calendar() != null);
        return Stream.of(
                        misreading(expression),
                        nearestWeekday(expression, outlook),
                        shortMonth(expression),
                        marked,
                        clockChange(expression, outlook, true),
                        clockChange(expression, outlook, false))
                .flatMap(Optional::stream);
    }

    /** Quartz stops reading a list item after a name's third letter, or at a step that follows a name. */
    static Optional<String> misreading(CronExpression expression) {
        String text = expression.toString().toUpperCase(Locale.ROOT).strip();
        String read = text.replaceAll("(?<=[A-Z]{3})/\\d*", "")
                .replaceAll("(?<![^\\s,])(?!(?:SUN|MON|TUE|WED|THU|FRI|SAT)L)([A-Z]{3})[A-Z]+[^\\s,]*", "$1");
        if (read.equals(text) || CronExpression.parse(read).describe().equals(expression.describe())) {
            return Optional.empty();
        }
        return Optional.of("'%s' means %s; Quartz reads it as '%s'. Write that to keep Quartz's times"
                .formatted(expression, expression.describe(), read));
    }

    static boolean hasNearestWeekday(CronExpression expression) {
        return expression.toString().toUpperCase(Locale.ROOT).matches("(?s).*[\\dL]W.*");
    }

    private static Optional<String> nearestWeekday(CronExpression expression, Outlook outlook) {
        if (!hasNearestWeekday(expression)) {
            return Optional.empty();
        }
        List<LocalDate> days = outlook.times()
                .limit(COMPARED_TIMES)
                .map(time -> LocalDate.ofInstant(time, outlook.timeline().zone()))
                .toList();
        return Optional.of(
                        "It fires at all of its times on a day marked with W; Quartz can lose some when the day has several")
                .filter(reason -> Set.copyOf(days).size() < days.size());
    }

    private static Optional<String> shortMonth(CronExpression expression) {
        return Optional.of("It skips a month that lacks the day marked with W; Quartz 2.2 can fire at that month's end")
                .filter(reason -> expression.toString().matches("(?is).*[\\s,](29|30|31)W.*"));
    }

    private static Optional<String> clockChange(CronExpression expression, Outlook outlook, boolean gap) {
        ZoneId zone = outlook.timeline().zone();
        return outlook.clockChanges(zone)
                .filter(change -> change.isGap() == gap)
                .flatMap(change -> effect(expression, change, zone).stream())
                .filter(effect -> !gap || isLostByQuartz(expression, effect))
                .findFirst()
                .map(effect ->
                        effect.describe() + (gap ? " Quartz loses them" : " Quartz fires on the second pass only"));
    }

    static Optional<DaylightSavingEffect> effect(CronExpression expression, ZoneOffsetTransition change, ZoneId zone) {
        return expression
                .nextDaylightSavingEffect(change.getInstant().minusSeconds(1), zone)
                .filter(effect -> effect.change().equals(change));
    }

    private static boolean isLostByQuartz(CronExpression expression, DaylightSavingEffect effect) {
        return effect.kind() == DaylightSavingEffect.Kind.MOVED
                && expression.matchingSecondsFrom(effect.change().getDateTimeAfter()) == 0;
    }
}
