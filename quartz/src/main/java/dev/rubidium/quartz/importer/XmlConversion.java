package dev.rubidium.quartz.importer;

import static dev.rubidium.quartz.importer.Report.Kind.LEFT_OUT;
import static dev.rubidium.quartz.importer.Report.Kind.NOTE;
import static dev.rubidium.quartz.importer.Report.Kind.TIMES;

import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.trigger.Trigger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Quartz's {@code quartz_jobs.xml} as our jobs file. */
public final class XmlConversion {
    private final Report report = new Report();
    private final Map<JobKey, JobDetail> jobs = new LinkedHashMap<>();
    private final Map<TriggerKey, Trigger> triggers = new LinkedHashMap<>();
    private final Optional<ZoneId> quartzZone;
    private final XmlDefinitions definitions;
    private final Instant now;

    private XmlConversion(Optional<ZoneId> quartzZone, Instant now) {
        this.quartzZone = quartzZone;
        this.definitions = new XmlDefinitions(new JvmZone(quartzZone, report));
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
    }

    /**
     * Reads the file. Throws an {@link IllegalArgumentException} with the line and the cause if it is malformed.
     *
     * @param quartzZone the default zone of Quartz's JVM, if it is not this one's
     */
    public static XmlConversion read(Path file, Optional<ZoneId> quartzZone, Instant now) {
        return InputFile.read(file, content -> {
            try {
                return new XmlConversion(quartzZone, now).convert(Element.parse(content));
            } catch (Element.Malformed e) {
                throw new IllegalArgumentException(e.getMessage(), e);
            }
        });
    }

    /** The lines of the jobs file. */
    public List<String> jobsFile() {
        return JobsFileText.of(quartzZone, jobs.values(), triggers.values());
    }

    /** What is not carried, and what will differ. */
    public Report report() {
        return report;
    }

    private XmlConversion convert(Element root) {
        if (!root.name().equals("job-scheduling-data")) {
            throw root.error("The root of Quartz's file is <job-scheduling-data>, not <" + root.name() + ">");
        }
        root.allowing(List.of("pre-processing-commands", "processing-directives", "schedule"));
        root.all("pre-processing-commands")
                .forEach(
                        commands -> commands.children()
                                .forEach(
                                        command -> report.add(
                                                LEFT_OUT,
                                                "<" + command.name() + ">",
                                                "a jobs file deletes nothing by command; 'run --prune' deletes the jobs that have left it")));
        if (!root.all("processing-directives").isEmpty()) {
            report.add(
                    NOTE,
                    "<processing-directives>",
                    "A jobs file always replaces what has changed, and leaves the rest as it is");
        }
        List<Element> schedules = root.all("schedule");
        for (Element schedule : schedules) {
            for (Element job : schedule.allowing(List.of("job", "trigger")).all("job")) {
                report.attempt("job " + XmlDefinitions.key(job), () -> definitions.job(job))
                        .ifPresent(detail -> add(jobs, detail.key(), detail, job));
            }
        }
        schedules.stream()
                .flatMap(schedule -> schedule.all("trigger").stream())
                .flatMap(kinds -> kinds.allowing(List.of("simple", "cron", "calendar-interval")).children().stream())
                .forEach(element -> {
                    String subject = "trigger " + XmlDefinitions.key(element);
                    report.attempt(subject, () -> trigger(element, subject))
                            .ifPresent(trigger -> add(triggers, trigger.key(), trigger, element));
                });
        return this;
    }

    private Trigger trigger(Element element, String subject) {
        Trigger trigger = definitions.trigger(element);
        if (!jobs.containsKey(trigger.requireJobKey())) {
            throw new IllegalArgumentException("its job " + trigger.jobKey() + " is not in the jobs file");
        }
        if (trigger.key().isReserved() || trigger.key().name().startsWith(Trigger.UNNAMED_PREFIX)) {
            throw new IllegalArgumentException("its name starts like those that the scheduler keeps for itself");
        }
        StoredTrigger stored =
                StoredTrigger.orComplete(trigger, "", 0, true, quartzZone.orElse(ZoneId.systemDefault()), null, now);
        if (stored.isComplete()) {
            throw new IllegalArgumentException("it has no time left");
        }
        Timeline timeline = stored.timeline(null);
        new TimeDifferences(new Outlook(timeline, stored.position()), false).addTo(report, subject);
        element.find("start-time-seconds-in-future", XmlDefinitions::number)
                .filter(seconds -> seconds > 0)
                .ifPresent(seconds -> report.add(
                        TIMES,
                        subject,
                        "It starts when it is first stored, not " + seconds
                                + " seconds later. Give it a 'start' if that matters"));
        if (trigger.schedule() instanceof CronSchedule) {
            if (Outlook.firstFrom(timeline, stored.start()).filter(now::isAfter).isPresent()) {
                report.add(
                        Report.Kind.MISFIRE,
                        subject,
                        "Its start is past. It waits for its next time; Quartz takes the start as a misfire");
            }
        } else if (trigger.start() == null) {
            report.add(
                    TIMES,
                    subject,
                    "It starts once, when it is first stored; Quartz starts it again whenever it loads the file");
        }
        if (trigger.options().calendar() != null) {
            report.add(
                    LEFT_OUT,
                    subject,
                    "it is written as a comment, since Quartz's file does not define its calendar '"
                            + trigger.options().calendar() + "'. Add that under 'calendars', and remove the #");
        }
        return trigger;
    }

    private static <K, V> void add(Map<K, V> definitions, K key, V definition, Element source) {
        if (definitions.put(key, definition) != null) {
            throw source.error(key + " is defined twice");
        }
    }
}
