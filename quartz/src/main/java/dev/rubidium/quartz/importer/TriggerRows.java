package dev.rubidium.quartz.importer;

import static dev.rubidium.quartz.importer.Report.Kind.HELD;
import static dev.rubidium.quartz.importer.Report.Kind.NOTE;

import dev.rubidium.Snapshot;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.timeline.Timeline;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns Quartz's triggers, and the runs that it left unfinished, into triggers of ours. */
final class TriggerRows {
    private static final String RECOVERY_GROUP = "RECOVERING_JOBS";
    private static final String ORIGINAL = "QRTZ_FAILED_JOB_ORIG_TRIGGER_";

    private final Report report;
    private final JvmZone jvmZone;
    private final Map<String, Calendar> calendars;
    private final Set<JobKey> jobs;
    private final Set<JobKey> lackingData;

    TriggerRows(
            Report report,
            JvmZone jvmZone,
            Map<String, Calendar> calendars,
            Set<JobKey> jobs,
            Set<JobKey> lackingData) {
        this.report = report;
        this.jvmZone = jvmZone;
        this.calendars = calendars;
        this.jobs = jobs;
        this.lackingData = lackingData;
    }

    Optional<Snapshot.TriggerAt> trigger(Row row) {
        String subject = "trigger " + row.key("TRIGGER");
        return report.attempt(subject, () -> trigger(row, subject));
    }

    private Snapshot.TriggerAt trigger(Row row, String subject) {
        String state = row.text("TRIGGER_STATE");
        Instant due = row.time("NEXT_FIRE_TIME")
                .filter(time -> !state.equals("COMPLETE") && !state.equals("DELETED"))
                .orElseThrow(() -> new IllegalArgumentException("it has finished"));
        JobKey job = job(row, "JOB");
        Schedule schedule = ScheduleColumns.schedule(row, jvmZone);
        TriggerBuilder builder = builder(row, new TriggerKey(row.text("TRIGGER_NAME"), row.text("TRIGGER_GROUP")), job)
                .withSchedule(schedule)
                .withDescription(row.find("DESCRIPTION").orElse(""));
        Instant start = Instant.ofEpochMilli(row.number("START_TIME"));
        row.time("END_TIME").ifPresent(builder::endAt);
        Optional<String> calendarName = row.find("CALENDAR_NAME").filter(name -> !name.isEmpty());
        if (calendarName.isPresent() && !calendars.containsKey(calendarName.get())) {
            throw new IllegalArgumentException("its calendar '" + calendarName.get() + "' is not carried");
        }
        calendarName.ifPresent(builder::modifiedByCalendar);
        CarriedData data = CarriedData.read(row.bytes("JOB_DATA"), subject, report);
        Trigger trigger = builder.startAt(start).usingJobData(data.values()).build();

        Timeline timeline = new Timeline(
                schedule,
                start,
                trigger.end(),
                schedule.zone().orElse(ZoneOffset.UTC),
                calendarName.map(calendars::get).orElse(null));
        long fired = ScheduleColumns.timesFired(row);
        Instant next = NextTime.carry(
                timeline,
                Times.roundUp("next fire time", due),
                reason -> report.add(Report.Kind.TIMES, subject, reason));
        new TimeDifferences(
                        new Outlook(timeline, timeline.resumingAt(next, fired)),
                        row.flag("BOOL_PROP_1") && row.flag("BOOL_PROP_2"))
                .addTo(report, subject);
        if (state.equals("ERROR")) {
            report.add(HELD, subject, "It was in the ERROR state, usually because Quartz could not make its job");
        }
        boolean paused = isHeld(data, job, subject) || state.equals("ERROR") || state.startsWith("PAUSED");
        return new Snapshot.TriggerAt(trigger, next, row.time("PREV_FIRE_TIME").orElse(null), fired, paused);
    }

    /** The one-off trigger with which Quartz would have recovered a run, if its job asks for that. */
    Optional<Snapshot.TriggerAt> recovery(Row firing, PausedGroups groups) {
        Instant planned =
                firing.time("SCHED_TIME").or(() -> firing.time("FIRED_TIME")).orElse(Instant.EPOCH);
        String subject = "the run of job " + firing.key("JOB") + " for " + planned;
        return report.attempt(subject, () -> {
            if (!firing.flag("REQUESTS_RECOVERY")) {
                throw new IllegalArgumentException(
                        "it was cut off, and its job does not request recovery, so it does not run again. Check what it had done");
            }
            JobKey job = job(firing, "STORED");
            TriggerKey key = new TriggerKey("recover_" + firing.text("ENTRY_ID"), RECOVERY_GROUP);
            CarriedData data = CarriedData.read(firing.bytes("JOB_DATA"), "trigger " + key, report);
            Trigger trigger = builder(firing, key, job)
                    .withSchedule(Schedules.once().onMisfire(SimpleMisfirePolicy.IGNORE))
                    .startAt(planned)
                    .usingJobData(data.values())
                    .usingJobData(ORIGINAL + "NAME", firing.text("TRIGGER_NAME"))
                    .usingJobData(ORIGINAL + "GROUP", firing.text("TRIGGER_GROUP"))
                    .build();
            report.add(
                    NOTE,
                    subject,
                    "It was cut off, and its job requests recovery, so trigger " + key
                            + " runs it again. In that run isRecovering() is false");
            // Were it not paused under a pause of everything, that pause could not be kept.
            boolean paused = isHeld(data, job, "trigger " + key)
                    || !groups.covering(key, job).isEmpty();
            return new Snapshot.TriggerAt(trigger, planned, null, 0, paused);
        });
    }

    private static TriggerBuilder builder(Row row, TriggerKey key, JobKey job) {
        if (key.isReserved()) {
            throw new IllegalArgumentException(
                    "names that start with '" + TriggerKey.RESERVED_PREFIX + "' are reserved");
        }
        return TriggerBuilder.newTrigger()
                .withIdentity(key)
                .forJob(job)
                .withPriority(row.find("PRIORITY").map(Integer::parseInt).orElse(Trigger.DEFAULT_PRIORITY));
    }

    private JobKey job(Row row, String prefix) {
        JobKey job = new JobKey(row.text(prefix + "_NAME"), row.text(prefix + "_GROUP"));
        if (!jobs.contains(job)) {
            throw new IllegalArgumentException("its job " + job + " is not carried");
        }
        return job;
    }

    /** A job that ran without some of its data could do the wrong thing. */
    private boolean isHeld(CarriedData data, JobKey job, String subject) {
        boolean held = !data.whole() || lackingData.contains(job);
        if (held) {
            report.add(
                    HELD,
                    subject,
                    "Some of " + (data.whole() ? "its job's" : "its") + " data is not carried. Store that first");
        }
        return held;
    }
}
