package dev.rubidium.quartz.importer;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Writes the jobs and the three kinds of trigger that Quartz's XML can hold as a jobs file. */
final class JobsFileText {
    private static final DumpSettings QUOTED = DumpSettings.builder()
            .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
            .setSplitLines(false)
            .build();

    private JobsFileText() {}

    static List<String> of(Optional<ZoneId> zone, Collection<JobDetail> jobs, Collection<Trigger> triggers) {
        Map<JobKey, List<Trigger>> byJob = triggers.stream().collect(Collectors.groupingBy(Trigger::requireJobKey));
        List<String> lines = new ArrayList<>();
        zone.ifPresent(id -> lines.add("zone: " + quote(id)));
        lines.add(jobs.isEmpty() ? "jobs: []" : "jobs:");
        for (JobDetail job : jobs) {
            List<String> entries = common(job.key(), job.description(), job.data());
            entries.add("type: " + quote(job.type()));
            if (job.requestsRecovery()) {
                entries.add("recover: true");
            }
            if (byJob.containsKey(job.key())) {
                entries.add("triggers:");
                // Without its calendar a trigger would fire on the days that it must not.
                byJob.get(job.key())
                        .forEach(trigger -> entries.addAll(
                                item(trigger.options().calendar() == null ? "  " : "  # ", trigger(trigger))));
            }
            lines.addAll(item("  ", entries));
        }
        return lines;
    }

    private static List<String> trigger(Trigger trigger) {
        List<String> entries = common(trigger.key(), trigger.options().description(), trigger.data());
        Schedule schedule = trigger.schedule();
        Optional<Instant> start = Optional.ofNullable(trigger.start());
        String misfire;
        if (schedule instanceof CronSchedule cron) {
            entries.add("cron: " + quote(cron.expression()));
            misfire = cron.misfirePolicy().name();
        } else if (schedule instanceof CalendarIntervalSchedule every) {
            entries.add("calendar-interval: " + every.amount() + " "
                    + word(every.unit().name()));
            misfire = every.misfirePolicy().name();
        } else {
            SimpleSchedule simple = (SimpleSchedule) schedule;
            if (simple.isOneShot()) {
                entries.add("at: " + start.map(Instant::toString).orElse("now"));
                start = Optional.empty();
            } else {
                entries.add("every: " + DurationText.exact(simple.interval()));
            }
            if (simple.repeatCount() > 0) {
                entries.add("repeat: " + simple.repeatCount());
            }
            misfire = simple.misfirePolicy().name();
        }
        schedule.zone().ifPresent(zone -> entries.add("zone: " + quote(zone)));
        start.ifPresent(time -> entries.add("start: " + time));
        Optional.ofNullable(trigger.end()).ifPresent(end -> entries.add("end: " + end));
        Optional.ofNullable(trigger.options().calendar()).ifPresent(name -> entries.add("calendar: " + quote(name)));
        if (trigger.priority() != Trigger.DEFAULT_PRIORITY) {
            entries.add("priority: " + trigger.priority());
        }
        if (!misfire.equals("SMART")) {
            entries.add("misfire: " + word(misfire));
        }
        return entries;
    }

    private static List<String> common(Key key, String description, JobDataMap data) {
        List<String> entries = new ArrayList<>(List.of("name: " + quote(key.name()), "group: " + quote(key.group())));
        if (!description.isEmpty()) {
            entries.add("description: " + quote(description));
        }
        if (!data.isEmpty()) {
            entries.add("data:");
            data.asMap()
                    .forEach((name, value) ->
                            entries.add("  " + quote(name) + ": " + (value == null ? "null" : quote(value))));
        }
        return entries;
    }

    private static List<String> item(String indent, List<String> entries) {
        return IntStream.range(0, entries.size())
                .mapToObj(i -> indent + (i == 0 ? "- " : "  ") + entries.get(i))
                .toList();
    }

    private static String word(String constant) {
        return constant.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String quote(Object text) {
        return new Dump(QUOTED).dumpToString(text.toString()).strip();
    }
}
