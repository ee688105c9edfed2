package dev.rubidium.cli;

import dev.rubidium.Scheduler;
import dev.rubidium.Snapshot;
import dev.rubidium.cli.store.StoreOptions;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Secrets;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.quartz.importer.EquivalentSettings;
import dev.rubidium.quartz.importer.ImportPlan;
import dev.rubidium.quartz.importer.QuartzDatabase;
import dev.rubidium.quartz.importer.QuartzProperties;
import dev.rubidium.quartz.importer.XmlConversion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Brings a schedule across from Quartz's tables or its XML file. */
@Command(
        name = "import-quartz",
        sortOptions = false,
        description =
                "Show what Quartz's database holds and how it will differ here; store it with --apply. Or turn quartz_jobs.xml into a jobs file.")
final class ImportQuartzCommand implements Callable<Integer> {
    private static final String PASSWORD = "QUARTZ_PASSWORD";

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Option(
            names = "--properties",
            paramLabel = "FILE",
            description = "Quartz's properties. The next four options override them.")
    @Nullable
    Path propertiesFile;

    @Option(names = "--url", paramLabel = "JDBC-URL", description = "Quartz's database, which is only read.")
    @Nullable
    String url;

    @Option(names = "--user", paramLabel = "NAME", description = "Its user. The password comes from $" + PASSWORD + ".")
    @Nullable
    String user;

    @Option(
            names = "--table-prefix",
            paramLabel = "PREFIX",
            description = "Default: " + QuartzDatabase.DEFAULT_PREFIX + ".")
    @Nullable
    String tablePrefix;

    @Option(
            names = "--quartz-scheduler",
            paramLabel = "NAME",
            description = "Quartz's instance name, if its tables hold several.")
    @Nullable
    String quartzScheduler;

    @Option(
            names = "--quartz-zone",
            paramLabel = "ZONE",
            description = "The default zone of Quartz's JVM. Default: this machine's.")
    @Nullable
    ZoneId quartzZone;

    @Option(names = "--apply", description = "Store the plan. What is stored already is left alone.")
    boolean apply;

    @Mixin
    StoreOptions store = new StoreOptions();

    @Option(names = "--xml", paramLabel = "FILE", description = "Print this quartz_jobs.xml as a jobs file.")
    @Nullable
    Path xml;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write that jobs file here instead. It never overwrites another.")
    @Nullable
    Path output;

    @Override
    public Integer call() {
        boolean hasDatabase = propertiesFile != null || url != null;
        if (hasDatabase == (xml != null)) {
            throw usage("Give --properties or --url to read Quartz's database, or else --xml to convert its file");
        }
        if (hasDatabase ? output != null : apply) {
            throw usage("--apply goes with a database, and --output with --xml");
        }
        if (xml != null) {
            convert(xml);
        } else {
            importFrom(Optional.ofNullable(propertiesFile).map(QuartzProperties::read));
        }
        return Exit.DONE;
    }

    private void importFrom(Optional<QuartzProperties> properties) {
        Optional<String> address =
                or(url, properties.filter(quartz -> !quartz.usesMemory()).flatMap(quartz -> quartz.dataSource("URL")));
        // Settings for an import must name the scheduler that it fills.
        Optional<String> target =
                Optional.of(store.describe()).filter(name -> address.isPresent() && (apply || isGiven("--store")));
        Optional<String> name = address.map(any -> schedulerName());
        List<String> settings = properties
                .map(quartz -> EquivalentSettings.of(quartz, target, name))
                .orElse(List.of());
        if (!settings.isEmpty()) {
            terminal().say("Rubidium's properties:");
            terminal().quote(String.join("\n", settings));
            terminal().say("");
        }
        if (address.isPresent()) {
            importTables(
                    properties,
                    new QuartzDatabase(
                            address.get(),
                            or(user, properties.flatMap(quartz -> quartz.dataSource("user")))
                                    .orElse(null),
                            Secrets.variable(PASSWORD)
                                    .or(() -> properties.flatMap(quartz -> quartz.dataSource("password")))
                                    .orElse(null),
                            or(tablePrefix, properties.flatMap(QuartzProperties::tablePrefix))
                                    .orElse(QuartzDatabase.DEFAULT_PREFIX)));
        } else if (properties.orElseThrow().usesMemory()) {
            terminal().say("Quartz keeps this schedule in memory, so there are no tables to import.");
        } else {
            throw new Exit(Exit.USAGE, "The properties give no URL for Quartz's data source. Give it with --url");
        }
    }

    private void importTables(Optional<QuartzProperties> properties, QuartzDatabase database) {
        if (apply && store.describe().equalsIgnoreCase("memory")) {
            throw usage("A memory store ends with this command. Give a file: store or a JDBC URL with --store");
        }
        // Taken before the tables are read, so that a slow read cannot make a live node look dead.
        Instant now = Instant.now();
        ImportPlan plan = ImportPlan.read(
                database,
                or(quartzScheduler, properties.flatMap(QuartzProperties::schedulerName)),
                Optional.ofNullable(quartzZone));
        Snapshot snapshot = plan.snapshot();
        String counts = counts(
                snapshot.jobs().size(),
                snapshot.triggers().size(),
                snapshot.calendars().size());
        terminal().say("Quartz scheduler '" + plan.scheduler() + "' (" + database + ") has " + counts + " to carry.");
        SnapshotTables.print(terminal(), snapshot, now);
        plan.report().lines().forEach(terminal()::say);
        terminal().say("");
        plan.requireStopped(now);
        if (!apply) {
            terminal()
                    .say(
                            "This is only the plan. --apply stores it as scheduler '%s' in %s; --scheduler and --store choose others."
                                    .formatted(schedulerName(), store.describe()));
            return;
        }
        try (Scheduler scheduler = store.creating().build()) {
            Snapshot.Result added = scheduler.restore(snapshot);
            int existing = snapshot.jobs().size()
                    + snapshot.triggers().size()
                    + snapshot.calendars().size()
                    - added.jobs()
                    - added.triggers()
                    - added.calendars();
            terminal()
                    .say(
                            "Stored %s as scheduler '%s' in %s.%s"
                                    .formatted(
                                            counts(added.jobs(), added.triggers(), added.calendars()),
                                            schedulerName(),
                                            store.describe(),
                                            existing == 0
                                                    ? ""
                                                    : " " + existing
                                                            + " had keys that were there already, and those are left as they were."));
        }
    }

    private void convert(Path file) {
        XmlConversion conversion = XmlConversion.read(file, Optional.ofNullable(quartzZone), Instant.now());
        List<String> lines = conversion.jobsFile();
        if (output == null) {
            lines.forEach(terminal()::say);
        } else {
            write(output, lines);
            terminal()
                    .say("Wrote " + output + ". Once its classes implement Rubidium's Job: rubidium check " + output
                            + " --classpath JARS");
        }
        conversion.report().lines().forEach(terminal()::note);
    }

    private static void write(Path file, List<String> lines) {
        try {
            if (!Files.exists(file)) {
                Files.write(file, lines, StandardOpenOption.CREATE_NEW);
            } else if (!Files.readAllLines(file).equals(lines)) {
                throw new Exit(Exit.REFUSED, file + " exists, with other content. Remove it, or name another file");
            }
        } catch (IOException e) {
            throw new Exit(Exit.REFUSED, "Cannot write " + file + ": " + e);
        }
    }

    private static String counts(int jobs, int triggers, int calendars) {
        return count(jobs, "job") + ", " + count(triggers, "trigger") + " and " + count(calendars, "calendar");
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static Optional<String> or(@Nullable String option, Optional<String> property) {
        return option != null ? Optional.of(option) : property;
    }

    private String schedulerName() {
        return spec.findOption("--scheduler").getValue();
    }

    private boolean isGiven(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }

    private ParameterException usage(String problem) {
        return new ParameterException(spec.commandLine(), problem);
    }

    private Terminal terminal() {
        return Terminal.of(spec);
    }
}
