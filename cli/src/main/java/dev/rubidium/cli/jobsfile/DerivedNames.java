package dev.rubidium.cli.jobsfile;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.DailyTimeIntervalSchedule;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import dev.rubidium.domain.trigger.Trigger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Names one job's unnamed triggers, from the job and their times alone, so that other edits keep their progress.
 *
 * <p>Stores hold these names. If one changed between releases, a one-off would run again: so the text that is hashed
 * is spelled out here, and a new setting must add to it only when it is set.
 */
final class DerivedNames {
    private static final int LONGEST_JOB_NAME = 150;
    private static final int HASH_BITS = 41;

    private final Map<String, Map<Object, Integer>> variantsByName = new HashMap<>();

    /** Triggers that share their times are numbered. Those that are alike in everything get one name, and so clash. */
    String of(Trigger trigger, String kind) {
        JobKey job = trigger.requireJobKey();
        String times = spell(
                job.group(),
                job.name(),
                schedule(trigger.schedule()),
                trigger.schedule().zone().orElse(null),
                trigger.start(),
                trigger.end());
        String hash = Long.toString(Names.stableHash(times) >>> (Long.SIZE - HASH_BITS), 36);
        String name = Names.shorten(job.name(), LONGEST_JOB_NAME) + "-" + kind + "-" + hash;
        Map<Object, Integer> variants = variantsByName.computeIfAbsent(name, unseen -> new HashMap<>());
        int next = variants.size() + 1;
        int number = variants.computeIfAbsent(
                List.of(trigger.schedule(), trigger.priority(), trigger.data(), trigger.options()), variant -> next);
        return number == 1 ? name : name + "-" + number;
    }

    private static String schedule(Schedule schedule) {
        if (schedule instanceof CronSchedule cron) {
            String expression = cron.expression().toString().strip().replaceAll("\\s+", " ");
            return spell(expression.toUpperCase(Locale.ROOT));
        }
        if (schedule instanceof SimpleSchedule simple) {
            return spell(simple.interval(), simple.repeatCount());
        }
        if (schedule instanceof CalendarIntervalSchedule interval) {
            return spell(interval.amount(), interval.unit().name());
        }
        if (schedule instanceof DailyTimeIntervalSchedule daily) {
            return spell(daily.interval(), daily.from(), daily.to(), daily.days(), daily.repeatCount());
        }
        FixedDelaySchedule fixed = (FixedDelaySchedule) schedule;
        return spell(fixed.delay());
    }

    private static String spell(@Nullable Object... parts) {
        return Arrays.stream(parts).map(part -> Objects.toString(part, "")).collect(Collectors.joining("\n"));
    }
}
