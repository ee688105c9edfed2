package dev.rubidium.benchmarks;

import dev.rubidium.benchmarks.chaos.ChaosCommand;
import dev.rubidium.benchmarks.jvm.Passwords;
import dev.rubidium.benchmarks.measure.Effort;
import dev.rubidium.benchmarks.neighbours.NeighboursCommand;
import dev.rubidium.benchmarks.report.Chart;
import dev.rubidium.benchmarks.report.JsonReport;
import dev.rubidium.benchmarks.report.TextReport;
import dev.rubidium.benchmarks.result.ScenarioResult;
import dev.rubidium.benchmarks.run.ScenarioRunner;
import dev.rubidium.benchmarks.run.Server;
import dev.rubidium.benchmarks.scenario.Scenario;
import dev.rubidium.testdb.Flavour;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command line behind {@code bin/benchmark}. A tool with options of its own is listed under subcommands. */
@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        subcommands = {ChaosCommand.class, NeighboursCommand.class},
        sortOptions = false,
        description = "Measures Rubidium beside other schedulers.")
public final class BenchmarkCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private Selection selection = new Selection();

    @Mixin
    private EffortOptions effortOptions = new EffortOptions();

    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            defaultValue = "${env:RUBIDIUM_BENCHMARK_JDBC_URL}",
            description =
                    "Your MySQL or MariaDB server, on which only databases of the benchmark's own making are used (default: RUBIDIUM_BENCHMARK_JDBC_URL, else a private server).")
    private @Nullable String url;

    @Option(names = "--server", paramLabel = "FLAVOUR", description = "The private server: ${COMPLETION-CANDIDATES}.")
    private @Nullable Flavour flavour;

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
    private @Nullable Path json;

    @Option(names = "--chart", paramLabel = "FILE", description = "Where to draw the chart (default benchmark.svg).")
    private Path chart = Path.of("benchmark.svg");

    @Option(names = "--jfr", paramLabel = "FOLDER", description = "Record a JFR profile of each JVM there.")
    private @Nullable Path profiles;

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "Give each contestant's JVM this option.")
    private List<String> jvmOptions = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new BenchmarkCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, arguments) -> complain(problem.getCommandLine(), problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> complain(command, problem));
    }

    private static int complain(CommandLine command, Exception problem) {
        command.getErr().println(Passwords.hide(Objects.requireNonNullElse(problem.getMessage(), problem.toString())));
        boolean badUsage =
                problem instanceof CommandLine.ParameterException || problem instanceof IllegalArgumentException;
        return badUsage ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
    }

    @Override
    public Integer call() throws IOException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        List<Scenario> scenarios = selection.scenarios();
        Effort effort = effortOptions.effort();
        Stream.of(json, chart).filter(Objects::nonNull).forEach(BenchmarkCommand::requireWritable);
        if (url != null && flavour != null) {
            throw new IllegalArgumentException("Give either a JDBC URL or --server, not both.");
        }

        Map<String, String> conditions = Conditions.of(effort, jvmOptions, profiles != null);
        List<ScenarioResult> results;
        try (Server server = url == null ? Server.ofOurOwn(flavour) : Server.at(url)) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            if (scenarios.stream().anyMatch(Scenario::needsServer)) {
                command.getErr().println(url == null ? "Starting a private database server ..." : "Connecting ...");
                conditions.put("database", server.describe());
            }
            results = new ScenarioRunner(server, effort, jvmOptions, profiles, command.getErr()).run(scenarios);
        }

        command.getOut().print(TextReport.render(conditions, results));
        command.getOut().flush();
        if (json != null) {
            Files.writeString(json, JsonReport.render(conditions, results));
        }
        if (results.stream().anyMatch(result -> !result.ratios().isEmpty())) {
            Files.writeString(chart, Chart.render(results));
            command.getErr().println("The chart is in " + chart);
        }
        return results.stream().allMatch(result -> result.failures().isEmpty())
                ? CommandLine.ExitCode.OK
                : CommandLine.ExitCode.SOFTWARE;
    }

    /** Checked first, so that a mistyped path does not cost a whole run. */
    private static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        boolean writable = Files.exists(file)
                ? Files.isWritable(file) && !Files.isDirectory(file)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw new IllegalArgumentException(
                    "Cannot write " + file + ": it must be a file in a folder that exists and is writable.");
        }
    }
}
