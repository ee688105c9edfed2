package dev.rubidium.benchmarks.neighbours;

import dev.rubidium.bootstrap.internal.Durations;
import dev.rubidium.testdb.Durability;
import dev.rubidium.testdb.Flavour;
import dev.rubidium.testdb.Installation;
import dev.rubidium.testdb.PrivateServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code bin/benchmark neighbours}. */
@Command(
        name = "neighbours",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description =
                "Runs a job every second beside each bad neighbour, in a 256 MB heap, and checks that it is on time.")
public final class NeighboursCommand implements Callable<Integer> {
    private static final Duration SHORTEST_WATCH = Duration.ofSeconds(3);
    private static final int LARGEST_SCALE = 100;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--work",
            paramLabel = "NAME",
            split = ",",
            description = "Only these neighbours, each by its name or its first word, such as data-late or group.")
    private List<String> work = new ArrayList<>();

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            split = ",",
            defaultValue = "1,10",
            description = "Each neighbour's size is multiplied by each of these (default 1,10)."
                    + " Above 1, the group of a million triggers runs only if --work names it.")
    private List<Double> scales = new ArrayList<>();

    @Option(
            names = "--watch",
            paramLabel = "TIME",
            description = "The longest watch, after which a call is cut off (default 20s, or 1m for those that wait).")
    private @Nullable String watch;

    @Option(
            names = "--server",
            paramLabel = "FLAVOUR",
            description = "The private server: ${COMPLETION-CANDIDATES} (default MYSQL_8_4).")
    private Flavour flavour = Flavour.MYSQL_8_4;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        Duration longestWatch = watch == null ? null : Durations.parse(watch);
        check(longestWatch);
        Installation installation = Installation.of(flavour);
        Path logs = Files.createTempDirectory("rubidium-neighbours-");
        Consumer<String> progress = news -> command.getErr()
                .println(LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS) + " " + news);
        progress.accept("On " + flavour + ". The nodes' logs are in " + logs + ", and stay after a miss");

        List<Observation> observations = new ArrayList<>();
        try (PrivateServer server = PrivateServer.start(installation, Durability.FULL)) {
            NeighboursRun run = new NeighboursRun(server, longestWatch, logs, progress);
            for (double scale : scales) {
                observations.addAll(run.run(chosen(scale), scale));
            }
        }
        NeighboursReport report = new NeighboursReport(observations);
        command.getOut().print(report.render());
        scales.stream()
                .filter(scale -> work.isEmpty() && scale > 1)
                .forEach(scale -> command.getOut()
                        .printf(
                                "Not run: the group of %,d triggers. It needs --work group --scale %s%n",
                                Neighbour.GROUP_PAUSE.size(scale), scale));
        command.getOut().flush();
        if (!report.misses().isEmpty()) {
            return CommandLine.ExitCode.SOFTWARE;
        }
        FileSystemUtils.deleteRecursively(logs);
        return CommandLine.ExitCode.OK;
    }

    private void check(@Nullable Duration longestWatch) {
        for (String name : work) {
            if (Stream.of(Neighbour.values()).noneMatch(neighbour -> isNamed(neighbour, name))) {
                throw new IllegalArgumentException(
                        "There is no neighbour '" + name + "'. Choose from " + List.of(Neighbour.values()) + ".");
            }
        }
        if (!scales.stream().allMatch(scale -> scale > 0 && scale <= LARGEST_SCALE)) {
            throw new IllegalArgumentException("--scale must be above 0 and at most " + LARGEST_SCALE + ".");
        }
        if (longestWatch != null && longestWatch.compareTo(SHORTEST_WATCH) < 0) {
            throw new IllegalArgumentException("--watch must be at least " + SHORTEST_WATCH.toSeconds() + "s.");
        }
    }

    private List<Neighbour> chosen(double scale) {
        return Stream.of(Neighbour.values())
                .filter(neighbour -> work.isEmpty()
                        ? scale <= 1 || neighbour.crowd != Crowd.GROUP
                        : work.stream().anyMatch(name -> isNamed(neighbour, name)))
                .toList();
    }

    private static boolean isNamed(Neighbour neighbour, String name) {
        return name.equals(neighbour.toString()) || name.equals(neighbour.family());
    }
}
