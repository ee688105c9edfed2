package dev.rubidium.cli.inspect;

import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.cli.yaml.WrittenTimes;
import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.cron.DaylightSavingEffect;
import dev.rubidium.query.Page;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Explains a cron expression and prints its coming times. */
@Command(name = "next", description = "Explain a cron expression and print its coming times.")
public final class NextCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Parameters(
            paramLabel = "EXPRESSION",
            description = "In quotes, such as \"0 0 2 * * ?\", \"30 9 * * MON-FRI\" or @daily.")
    String text = "";

    @Option(names = "--zone", paramLabel = "ZONE", description = "Such as Europe/Berlin. Default: this machine's.")
    ZoneId zone = ZoneId.systemDefault();

    @Option(names = "--after", paramLabel = "INSTANT", description = "Such as 2030-01-01T00:00:00Z. Default: now.")
    @Nullable
    String after;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "How many times. Default: ${DEFAULT-VALUE}.")
    int count = 5;

    @Option(names = "--json", description = "Print JSON for scripts.")
    boolean json;

    @Override
    public Integer call() {
        CronExpression expression = CronExpression.parse(text);
        Instant from = after == null ? Instant.now() : WrittenTimes.instant(after, Optional.of(zone));
        List<Instant> times = Stream.iterate(
                        expression.nextAfter(from, zone),
                        Optional::isPresent,
                        time -> expression.nextAfter(time.orElseThrow(), zone))
                .limit(Page.requireSize(count))
                .map(Optional::orElseThrow)
                .toList();
        Optional<String> clockChange =
                expression.nextDaylightSavingEffect(from, zone).map(DaylightSavingEffect::describe);

        Terminal terminal = Terminal.of(spec);
        if (json) {
            terminal.out()
                    .println(new Json()
                            .with("expression", text)
                            .with("description", expression.describe())
                            .with("zone", zone)
                            .with("times", times)
                            .with("daylightSaving", clockChange));
            return Exit.DONE;
        }
        terminal.say("Fires " + expression.describe() + " (" + zone + ").");
        times.forEach(time -> terminal.say(line(time)));
        if (times.size() < count) {
            terminal.say(
                    times.isEmpty()
                            ? "It has no time after " + Formats.time(from, zone) + "."
                            : "It has no more times.");
        }
        clockChange.ifPresent(effect -> terminal.say("Daylight saving: " + effect));
        return Exit.DONE;
    }

    private String line(Instant time) {
        String day = time.atZone(zone).getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
        return Formats.time(time, zone) + "  " + day + (zone.normalized().equals(ZoneOffset.UTC) ? "" : "  " + time);
    }
}
