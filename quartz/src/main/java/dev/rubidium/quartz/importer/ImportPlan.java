package dev.rubidium.quartz.importer;

import static dev.rubidium.quartz.importer.Report.Kind.LEFT_OUT;
import static dev.rubidium.quartz.importer.Report.Kind.NOTE;

import dev.rubidium.JobBuilder;
import dev.rubidium.Snapshot;
import dev.rubidium.StoreException;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one Quartz scheduler's tables hold, in our terms. Making a plan changes nothing. */
public final class ImportPlan {
    private static final String ALL_GROUPS = "_$_ALL_GROUPS_PAUSED_$_";
    /** What Quartz's own nodes add to a check-in interval before they take a node for dead. */
    static final Duration CHECK_IN_GRACE = Duration.ofMillis(7500);

    private final Report report = new Report();
    private final QuartzTables tables;
    private final JvmZone jvmZone;
    private final Snapshot snapshot;

    private ImportPlan(QuartzTables tables, Optional<ZoneId> quartzZone) {
        this.tables = tables;
        this.jvmZone = new JvmZone(quartzZone, report);
        this.snapshot = convert();
    }

    /**
     * Reads the tables.
     *
     * @param scheduler Quartz's instance name, which is needed only if the tables hold several
     * @param quartzZone the default zone of Quartz's JVM, if it is not this one's
     * @throws StoreException if the tables cannot be read
     */
    public static ImportPlan read(QuartzDatabase database, Optional<String> scheduler, Optional<ZoneId> quartzZone) {
        return new ImportPlan(database.read(scheduler), quartzZone);
    }

    /** Quartz's instance name. */
    public String scheduler() {
        return tables.scheduler();
    }

    /** Everything that can be carried, for {@code Scheduler.restore}. */
    public Snapshot snapshot() {
        return snapshot;
    }

    /** What cannot be carried, and what will differ. */
    public Report report() {
        return report;
    }

    /** Throws an {@link IllegalArgumentException} if, by Quartz's own rule, one of its nodes is alive. */
    public void requireStopped(Instant now) {
        for (Row node : tables.nodes()) {
            Instant seen = Instant.ofEpochMilli(node.number("LAST_CHECKIN_TIME"));
            Instant dead = takenForDead(node);
            if (now.isBefore(dead)) {
                throw new IllegalArgumentException(
                        "Quartz node '%s' checked in at %s, so both schedulers could run the same jobs. Nothing is stored. Stop every Quartz node, wait %d seconds and try again"
                                .formatted(
                                        node.text("INSTANCE_NAME"),
                                        seen,
                                        Duration.between(now, dead).toSeconds() + 1));
            }
        }
    }

    private static Instant takenForDead(Row node) {
        return Instant.ofEpochMilli(node.number("LAST_CHECKIN_TIME") + node.number("CHECKIN_INTERVAL"))
                .plus(CHECK_IN_GRACE);
    }

    /** Check-ins from before clustering was switched off stay in the table, and say nothing of today's node. */
    private boolean lastFiringWasClustered() {
        Instant lastFiring = tables.triggers().stream()
                .flatMap(row -> row.time("PREV_FIRE_TIME").stream())
                .reduce(Instant.EPOCH, Times::later);
        return tables.nodes().stream().anyMatch(node -> takenForDead(node).isAfter(lastFiring));
    }

    private Snapshot convert() {
        Map<String, Calendar> calendars = calendars();
        Set<JobKey> lackingData = new HashSet<>();
        Map<JobKey, JobDetail> jobs = new LinkedHashMap<>();
        for (Row row : tables.jobs()) {
            String subject = "job " + row.key("JOB");
            report.attempt(subject, () -> job(row, subject, lackingData)).ifPresent(job -> jobs.put(job.key(), job));
        }
        TriggerRows rows = new TriggerRows(report, jvmZone, calendars, jobs.keySet(), lackingData);
        PausedGroups paused = pausedGroups();
        List<Snapshot.TriggerAt> triggers = Stream.concat(
                        tables.triggers().stream().map(rows::trigger),
                        tables.firings().stream().map(firing -> rows.recovery(firing, paused)))
                .flatMap(Optional::stream)
                .toList();
        Set<JobKey> triggered =
                triggers.stream().map(at -> at.trigger().requireJobKey()).collect(Collectors.toSet());
        List<JobDetail> kept = new ArrayList<>();
        for (JobDetail job : jobs.values()) {
            if (job.durable() || triggered.contains(job.key())) {
                kept.add(job);
            } else {
                report.add(LEFT_OUT, "job " + job.key(), "it is not durable, and none of its triggers is carried");
            }
        }
        if (!lastFiringWasClustered()) {
            report.add(
                    NOTE,
                    "Quartz",
                    "Its nodes do not check in, as when it is not clustered, so nothing here can tell whether it is running."
                            + " Stop it before --apply, or both schedulers will run these jobs");
        }
        tables.otherSchedulers()
                .forEach(other -> report.add(
                        NOTE,
                        "scheduler " + other,
                        "It shares these tables. Import it on its own, with --quartz-scheduler and --scheduler"));
        return new Snapshot(calendars, kept, triggers, keepable(paused, triggers));
    }

    private Map<String, Calendar> calendars() {
        Map<String, Calendar> calendars = new TreeMap<>();
        for (Row row : tables.calendars()) {
            String name = row.find("CALENDAR_NAME").orElse("");
            String subject = "calendar " + name;
            CalendarReader reader = new CalendarReader(jvmZone, note -> report.add(NOTE, subject, note));
            report.attempt(
                            subject,
                            () -> Map.entry(Names.require("calendar name", name), reader.read(row.bytes("CALENDAR"))))
                    .ifPresent(named -> calendars.put(name, named.getValue()));
        }
        return calendars;
    }

    private JobDetail job(Row row, String subject, Set<JobKey> lackingData) {
        JobKey key = new JobKey(row.text("JOB_NAME"), row.text("JOB_GROUP"));
        CarriedData data = CarriedData.read(row.bytes("JOB_DATA"), subject, report);
        if (!data.whole()) {
            lackingData.add(key);
        }
        return JobBuilder.newJob(row.text("JOB_CLASS_NAME"))
                .withIdentity(key)
                .withDescription(row.find("DESCRIPTION").orElse(""))
                .storeDurably(row.flag("IS_DURABLE"))
                .concurrent(!row.flag("IS_NONCONCURRENT"))
                .persistData(row.flag("IS_UPDATE_DATA"))
                .requestRecovery(row.flag("REQUESTS_RECOVERY"))
                .usingJobData(data.values())
                .build();
    }

    /** In Quartz a trigger can be resumed within a paused group. Here a group's pause holds all its triggers. */
    private PausedGroups keepable(PausedGroups paused, List<Snapshot.TriggerAt> triggers) {
        PausedGroups kept = paused;
        for (Snapshot.TriggerAt at : triggers) {
            if (!at.paused()) {
                TriggerKey key = at.trigger().key();
                for (Pause pause : kept.covering(key, at.trigger().requireJobKey())) {
                    report.add(
                            LEFT_OUT,
                            "the pause of "
                                    + (pause instanceof Pause.OfTriggerGroup ? "group " + key.group() : "all groups"),
                            "it would hold trigger " + key + ", which is not paused in Quartz."
                                    + " The triggers that are paused stay so, but one that is added later is not");
                }
                kept = kept.sparing(key, at.trigger().requireJobKey());
            }
        }
        return kept;
    }

    private PausedGroups pausedGroups() {
        Set<String> groups = new TreeSet<>();
        for (Row row : tables.pausedGroups()) {
            String group = row.find("TRIGGER_GROUP").orElse("");
            report.attempt("the pause of group " + group, () -> Names.require("trigger group", group))
                    .ifPresent(groups::add);
        }
        return (groups.remove(ALL_GROUPS) ? PausedGroups.NONE.pausingAll() : PausedGroups.NONE).pausingTriggers(groups);
    }
}
