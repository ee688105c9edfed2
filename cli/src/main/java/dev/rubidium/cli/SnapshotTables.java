package dev.rubidium.cli;

import dev.rubidium.Snapshot;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.domain.job.JobDetail;
import java.time.Instant;
import java.util.Optional;

/** Shows what an import would store. */
final class SnapshotTables {
    private SnapshotTables() {}

    static void print(Terminal terminal, Snapshot snapshot, Instant now) {
        terminal.say("");
        new Table<JobDetail>()
                .column("JOB", JobDetail::key)
                .column("TYPE TO REGISTER", JobDetail::type)
                .column("DURABLE", JobDetail::durable)
                .column("CONCURRENT", JobDetail::concurrent)
                .column("RECOVER", JobDetail::requestsRecovery)
                .column("PERSIST DATA", JobDetail::persistsData)
                .print(terminal, snapshot.jobs());
        terminal.say("");
        new Table<Snapshot.TriggerAt>()
                .column("TRIGGER", at -> at.trigger().key())
                .column("JOB", at -> at.trigger().requireJobKey())
                .column(
                        "STATE",
                        at -> at.paused() ? "paused" : at.nextFireTime().isBefore(now) ? "overdue" : "waiting")
                .column("NEXT", Snapshot.TriggerAt::nextFireTime)
                .column("FIRED", Snapshot.TriggerAt::timesFired)
                .column(
                        "CALENDAR",
                        at -> Optional.ofNullable(at.trigger().options().calendar()))
                .column("SCHEDULE", at -> at.trigger().schedule().describe())
                .print(terminal, snapshot.triggers());
        terminal.say("");
        snapshot.calendars().forEach((name, calendar) -> terminal.say("Calendar " + name + ": " + calendar));
        if (snapshot.pausedGroups().all()) {
            terminal.say("Everything is paused, as in Quartz. That also holds the jobs that the store has already.");
        }
        snapshot.pausedGroups()
                .triggerGroups()
                .forEach(group -> terminal.say("Trigger group " + group + " is paused."));
    }
}
