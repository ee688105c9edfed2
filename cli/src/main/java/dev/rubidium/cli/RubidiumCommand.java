package dev.rubidium.cli;

import dev.rubidium.bootstrap.internal.Durations;
import dev.rubidium.bootstrap.internal.Zones;
import dev.rubidium.cli.control.BackfillCommand;
import dev.rubidium.cli.control.CancelCommand;
import dev.rubidium.cli.control.DeleteCommand;
import dev.rubidium.cli.control.MigrateCommand;
import dev.rubidium.cli.control.PauseCommand;
import dev.rubidium.cli.control.ResumeCommand;
import dev.rubidium.cli.control.RetryCommand;
import dev.rubidium.cli.control.TriggerCommand;
import dev.rubidium.cli.inspect.HealthCommand;
import dev.rubidium.cli.inspect.HistoryCommand;
import dev.rubidium.cli.inspect.JobsCommand;
import dev.rubidium.cli.inspect.NextCommand;
import dev.rubidium.cli.inspect.NodesCommand;
import dev.rubidium.cli.inspect.RunningCommand;
import dev.rubidium.cli.inspect.RunsCommand;
import dev.rubidium.cli.inspect.SchemaCommand;
import dev.rubidium.cli.inspect.TriggersCommand;
import dev.rubidium.cli.node.CheckCommand;
import dev.rubidium.cli.node.RunCommand;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Log;
import dev.rubidium.cli.terminal.Terminal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The command line's entry point. */
@Command(
        name = "rubidium",
        description = "Runs scheduled jobs, and shows and controls a scheduler through its store.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            RunCommand.class,
            CheckCommand.class,
            NextCommand.class,
            JobsCommand.class,
            TriggersCommand.class,
            RunningCommand.class,
            RunsCommand.class,
            HistoryCommand.class,
            NodesCommand.class,
            HealthCommand.class,
            PauseCommand.class,
            ResumeCommand.class,
            TriggerCommand.class,
            CancelCommand.class,
            RetryCommand.class,
            BackfillCommand.class,
            DeleteCommand.class,
            SchemaCommand.class,
            MigrateCommand.class,
            ImportQuartzCommand.class
        },
        footerHeading = "%nExit codes:%n",
        footer = {
            "  0  Done.",
            "  1  Refused or not found, a bad file, or health is DEGRADED.",
            "  2  The command line is wrong.",
            "  3  The store is missing or cannot be reached, or health is DOWN."
        })
public final class RubidiumCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean version;

    private boolean verbose;

    @Option(names = "--verbose", scope = CommandLine.ScopeType.INHERIT, description = "Log more, with stack traces.")
    void verbose(boolean wanted) {
        verbose = wanted;
        if (wanted) {
            Log.install(true);
        }
    }

    /** Runs one command and exits with its code. */
    public static void main(String[] args) {
        Log.install(false);
        System.exit(execute(Terminal.standard(), args));
    }

    /** Runs one command and returns its exit code. */
    public static int execute(Terminal terminal, String... args) {
        RubidiumCommand command = new RubidiumCommand();
        return new CommandLine(command)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setOut(terminal.out())
                .setErr(terminal.err())
                // Otherwise @daily would name a file of arguments.
                .setExpandAtFiles(false)
                .registerConverter(Duration.class, converter(Durations::parse))
                .registerConverter(ZoneId.class, converter(Zones::parse))
                .setParameterExceptionHandler((error, given) -> Failures.usage(terminal, error))
                .setExecutionExceptionHandler(
                        (error, line, parsed) -> Failures.report(terminal, error, command.verbose))
                .execute(args);
    }

    @Override
    public Integer call() {
        if (version) {
            String number = RubidiumCommand.class.getPackage().getImplementationVersion();
            Terminal.of(spec).say("Rubidium " + Objects.requireNonNullElse(number, "(not packaged)"));
            return Exit.DONE;
        }
        spec.commandLine().usage(spec.commandLine().getErr());
        return Exit.USAGE;
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
    }
}
