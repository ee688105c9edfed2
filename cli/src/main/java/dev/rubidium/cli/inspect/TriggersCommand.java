package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.store.Pages;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists triggers, each with its state and the reason for it. */
@Command(name = "triggers", description = "List triggers, with their state and why.")
public final class TriggersCommand extends ListCommand<TriggerInfo> {
    @Parameters(arity = "0..1", paramLabel = "JOB", description = "Only this job's, as name or group.name.")
    @Nullable
    String job;

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "The job's group or, without a job, only this trigger group.")
    @Nullable
    String group;

    @Option(names = "--state", paramLabel = "STATE", description = "Only waiting, blocked, paused, complete or error.")
    @Nullable
    String state;

    TriggersCommand() {
        super("triggers", 100);
    }

    @Override
    Stream<TriggerInfo> items(Scheduler scheduler) {
        TriggerQuery query = TriggerQuery.all();
        if (job != null) {
            query = query.ofJob(Lookup.job(scheduler, job, group));
        } else if (group != null) {
            query = query.inGroups(GroupMatcher.groupEquals(group));
        }
        if (state != null) {
            query = query.inState(
                    parse("--state", state, text -> Words.choice(text, "a state", List.of(TriggerState.values()))));
        }
        return Pages.triggers(scheduler, query);
    }

    @Override
    Table<TriggerInfo> table(Scheduler scheduler) {
        return new Table<TriggerInfo>()
                .column("TRIGGER", TriggerInfo::key)
                .column("JOB", TriggerInfo::jobKey)
                .column("STATE", trigger -> Words.of(trigger.state()))
                .column("NEXT", TriggerInfo::nextFireTime)
                .column("PREVIOUS", TriggerInfo::previousFireTime)
                .column("SCHEDULE", trigger -> Table.brief(schedule(trigger)))
                .column("WHY", TriggerInfo::reason);
    }

    @Override
    Json json(TriggerInfo info, Scheduler scheduler) {
        Trigger trigger = info.trigger();
        return Json.named(info.key())
                .withKey("job", info.jobKey())
                .with("state", info.state())
                .with("reason", info.reason())
                .with("pauses", info.pauses())
                .with("schedule", schedule(info))
                .with("zone", info.zone())
                .with("calendar", trigger.options().calendar())
                .with("priority", trigger.priority())
                .with("start", trigger.start())
                .with("end", trigger.end())
                .with("nextFireTime", info.nextFireTime())
                .with("previousFireTime", info.previousFireTime())
                .with("timesFired", info.timesFired())
                .with("description", trigger.options().description())
                .with("data", trigger.data().asMap());
    }

    private static String schedule(TriggerInfo info) {
        return info.carried()
                .filter(occurrence -> occurrence.cause() != Occurrence.Cause.SCHEDULE)
                .map(occurrence -> Words.of(occurrence.cause()) + ", attempt " + occurrence.attempt())
                .orElseGet(() -> Formats.schedule(info.trigger()));
    }
}
