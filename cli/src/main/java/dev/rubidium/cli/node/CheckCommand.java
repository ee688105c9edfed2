package dev.rubidium.cli.node;

import dev.rubidium.cli.jobsfile.JobsFile;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.cli.yaml.WrittenTimes;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Validates a jobs file, and shows when each of its triggers would first fire. */
@Command(name = "check", description = "Validate a jobs file and show what it schedules. Touches no store.")
public final class CheckCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Mixin
    FileOptions source = new FileOptions();

    @Option(names = "--json", description = "Print JSON for scripts.")
    boolean json;

    @Option(names = "--after", paramLabel = "INSTANT", description = "Check as if it were this time. Default: now.")
    @Nullable
    String after;

    @Override
    public Integer call() {
        JobsFile file = source.read();
        ZoneId zone = ZoneId.systemDefault();
        Instant now = after == null
                ? Instant.now().truncatedTo(ChronoUnit.MILLIS)
                : WrittenTimes.instant(after, Optional.of(zone));
        Map<TriggerKey, Instant> first = new HashMap<>();
        for (JobsFile.DeclaredTrigger declared : file.triggers()) {
            first.put(declared.trigger().key(), source.reporting(() -> file.firstTime(declared, zone, now)));
        }

        Terminal terminal = Terminal.of(spec);
        if (json) {
            List<Json> jobs =
                    file.jobs().stream().map(job -> describe(job, first)).toList();
            terminal.out().println(new Json().with("jobs", jobs));
        } else {
            terminal.say(source.file + " is valid: " + Overview.counts(file) + ".");
            Overview.print(terminal, file, key -> Formats.time(Objects.requireNonNull(first.get(key))));
        }
        return Exit.DONE;
    }

    private static Json describe(JobsFile.DeclaredJob job, Map<TriggerKey, Instant> first) {
        List<Json> triggers = job.triggers().stream()
                .map(JobsFile.DeclaredTrigger::trigger)
                .map(trigger -> Json.named(trigger.key())
                        .with("schedule", Formats.schedule(trigger))
                        .with("nextFireTime", first.get(trigger.key()))
                        .with("data", trigger.data().asMap()))
                .toList();
        return Json.named(job.detail().key())
                .with("type", job.detail().type())
                .with("data", job.detail().data().asMap())
                .with("triggers", triggers);
    }
}
