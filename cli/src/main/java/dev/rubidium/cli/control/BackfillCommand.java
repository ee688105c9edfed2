package dev.rubidium.cli.control;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.store.Lookup;
import dev.rubidium.cli.store.Pages;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.yaml.WrittenTimes;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a trigger's occurrences in a past range. */
@Command(name = "backfill", description = "Run every occurrence that a trigger has in a past range.")
public final class BackfillCommand extends ClientCommand {
    @Parameters(
            paramLabel = "TRIGGER|JOB",
            description = "A trigger, or a job that has only one, as name or group.name.")
    String target = "";

    @Option(names = "--group", paramLabel = "GROUP", description = "Its group.")
    @Nullable
    String group;

    @Option(
            names = "--from",
            required = true,
            paramLabel = "TIME",
            description = "The first time, or date, in the trigger's zone unless it has an offset.")
    String from = "";

    @Option(
            names = "--to",
            required = true,
            paramLabel = "TIME",
            description = "The last time, or date, which is included; or now.")
    String to = "";

    @Override
    protected int run(Scheduler scheduler) {
        TriggerInfo trigger = find(scheduler);
        Optional<ZoneId> zone = Optional.of(trigger.zone());
        Instant first = parse("--from", from, text -> WrittenTimes.instant(text, zone));
        Instant last = to.equalsIgnoreCase("now")
                ? scheduler.now()
                : parse("--to", to, text -> WrittenTimes.inclusiveEnd(text, zone));
        int queued = scheduler.backfill(trigger.key(), first, last);
        done(
                "Queued %s of %s from %s to %s."
                        .formatted(
                                Formats.count(queued, "run"),
                                trigger.jobKey(),
                                Formats.time(first, trigger.zone()),
                                Formats.time(last, trigger.zone())),
                new Json()
                        .withKey("job", trigger.jobKey())
                        .withKey("trigger", trigger.key())
                        .with("queued", queued));
        if (queued > 0) {
            Queued.warnIfStuck(scheduler, trigger.jobKey(), trigger.pauses(), terminal());
        }
        return Exit.DONE;
    }

    private TriggerInfo find(Scheduler scheduler) {
        try {
            TriggerKey key = Lookup.trigger(scheduler, target, group);
            return scheduler
                    .getTrigger(key)
                    .orElseThrow(() -> new NotFoundException("Trigger " + key + " is no longer there"));
        } catch (NotFoundException noTrigger) {
            JobKey job = Lookup.job(scheduler, target, group);
            List<TriggerInfo> own = Pages.triggers(scheduler, TriggerQuery.all().ofJob(job))
                    .filter(trigger -> trigger.carried().isEmpty())
                    .limit(2)
                    .toList();
            if (own.size() != 1) {
                throw new Exit(
                        Exit.REFUSED,
                        "Job " + job + " does not have exactly one trigger; name one from 'rubidium triggers " + job
                                + "'");
            }
            return own.get(0);
        }
    }
}
