package dev.rubidium.quartz.importer;

import dev.rubidium.JobBuilder;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.schedule.CalendarIntervalSchedule;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.schedule.SimpleSchedule;
import dev.rubidium.domain.trigger.Trigger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the job and trigger elements of {@code quartz_jobs.xml}. */
final class XmlDefinitions {
    private static final List<String> JOB =
            List.of("name", "group", "description", "job-class", "durability", "recover", "job-data-map");
    private static final List<String> TRIGGER = List.of(
            "name",
            "group",
            "description",
            "job-name",
            "job-group",
            "priority",
            "calendar-name",
            "job-data-map",
            "start-time",
            "start-time-seconds-in-future",
            "end-time",
            "misfire-instruction");

    private final JvmZone jvmZone;

    XmlDefinitions(JvmZone jvmZone) {
        this.jvmZone = jvmZone;
    }

    static String key(Element definition) {
        return group(definition, "group") + "." + definition.require("name");
    }

    JobDetail job(Element job) {
        job.allowing(JOB);
        return JobBuilder.newJob(job.require("job-class"))
                .withIdentity(job.require("name"), group(job, "group"))
                .withDescription(job.find("description").orElse(""))
                .requestRecovery(job.find("recover", XmlDefinitions::flag).orElse(false))
                .usingJobData(data(job))
                .build();
    }

    Trigger trigger(Element trigger) {
        TriggerBuilder builder = TriggerBuilder.newTrigger()
                .withSchedule(schedule(trigger))
                .withIdentity(trigger.require("name"), group(trigger, "group"))
                .forJob(new JobKey(trigger.require("job-name"), group(trigger, "job-group")))
                .withDescription(trigger.find("description").orElse(""))
                .usingJobData(data(trigger));
        trigger.find("priority", XmlDefinitions::integer).ifPresent(builder::withPriority);
        trigger.find("calendar-name").ifPresent(builder::modifiedByCalendar);
        trigger.find("start-time", this::time).ifPresent(builder::startAt);
        trigger.find("end-time", this::time).ifPresent(builder::endAt);
        return builder.build();
    }

    private static Schedule schedule(Element trigger) {
        return switch (trigger.name()) {
            case "simple" ->
                new SimpleSchedule(
                        Duration.ofMillis(with(trigger, "repeat-count", "repeat-interval")
                                .find("repeat-interval", XmlDefinitions::number)
                                .orElse(0L)),
                        trigger.find("repeat-count", XmlDefinitions::integer).orElse(0),
                        policy(trigger, SimpleMisfirePolicy.values()).orElse(SimpleMisfirePolicy.SMART));
            case "cron" ->
                new CronSchedule(
                        CronExpression.parse(
                                with(trigger, "cron-expression", "time-zone").require("cron-expression")),
                        trigger.find("time-zone", Codes::zone),
                        calendarPolicy(trigger));
            default ->
                new CalendarIntervalSchedule(
                        with(trigger, "repeat-interval", "repeat-interval-unit")
                                .require("repeat-interval", XmlDefinitions::integer),
                        trigger.require("repeat-interval-unit", Codes::unit),
                        Optional.empty(),
                        calendarPolicy(trigger));
        };
    }

    private static Element with(Element trigger, String... own) {
        return trigger.allowing(Stream.concat(TRIGGER.stream(), Stream.of(own)).toList());
    }

    private static CalendarMisfirePolicy calendarPolicy(Element trigger) {
        return policy(trigger, CalendarMisfirePolicy.values()).orElse(CalendarMisfirePolicy.SMART);
    }

    private static <E extends Enum<E>> Optional<E> policy(Element trigger, E[] policies) {
        return trigger.find("misfire-instruction", name -> Codes.policyNamed(name, policies));
    }

    private static String group(Element definition, String child) {
        return definition.find(child).orElse(Key.DEFAULT_GROUP);
    }

    private static JobDataMap data(Element definition) {
        JobDataMap data = new JobDataMap();
        for (Element map : definition.all("job-data-map")) {
            for (Element entry : map.allowing(List.of("entry")).children()) {
                data.put(
                        entry.allowing(List.of("key", "value")).require("key"),
                        entry.find("value").orElse(null));
            }
        }
        return data;
    }

    /** The schema also allows 1, which Quartz takes as false. */
    private static boolean flag(String text) {
        if (!text.matches("(?i)true|false|0")) {
            throw new IllegalArgumentException("Write true or false, not '" + text + "'");
        }
        return Boolean.parseBoolean(text);
    }

    static long number(String text) {
        if (!text.matches("[-+]?\\d{1,18}")) {
            throw new IllegalArgumentException("Write a whole number in digits alone, not '" + text + "'");
        }
        return Long.parseLong(text);
    }

    private static int integer(String text) {
        long number = number(text);
        if (number != (int) number) {
            throw new IllegalArgumentException(text + " is too large");
        }
        return (int) number;
    }

    private Instant time(String text) {
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.toUpperCase(Locale.ROOT).replaceFirst(" ", "T"), OffsetDateTime::from, LocalDateTime::from);
            return time instanceof LocalDateTime local
                    ? local.atZone(jvmZone.get()).withLaterOffsetAtOverlap().toInstant()
                    : Instant.from(time);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("Write a time as 2030-01-31T09:00:00Z, not '" + text + "'", e);
        }
    }
}
