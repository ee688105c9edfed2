package dev.rubidium.benchmarks.chaos;

import dev.rubidium.bootstrap.internal.Durations;
import dev.rubidium.testdb.Durability;
import dev.rubidium.testdb.Flavour;
import dev.rubidium.testdb.Installation;
import dev.rubidium.testdb.PrivateServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code bin/benchmark chaos}. */
@Command(
        name = "chaos",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description =
                "Kills, freezes and cuts off three nodes and a private database under load, and checks the promises.")
public final class ChaosCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--duration", paramLabel = "TIME", description = "How long the jobs fire (default 10m).")
    private String duration = "10m";

    @Option(names = "--lease", paramLabel = "TIME", description = "The nodes' lease (default 3s).")
    private String lease = "3s";

    @Option(names = "--fault-interval", paramLabel = "TIME", description = "The mean time between faults (default 6s).")
    private String faultInterval = "6s";

    @Option(names = "--seed", paramLabel = "N", description = "Decides the faults and their times (default: random).")
    private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(
            names = "--server",
            paramLabel = "FLAVOUR",
            description = "The private server: ${COMPLETION-CANDIDATES} (default MYSQL_8_4).")
    private Flavour flavour = Flavour.MYSQL_8_4;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        ChaosOptions options = new ChaosOptions(
                Durations.parse(duration), Durations.parse(lease), Durations.parse(faultInterval), seed);
        // The pool of the run's own client would warn, with a stack trace, of each connection that a fault breaks.
        System.setProperty("org.slf4j.simpleLogger.log.com.zaxxer.hikari", "error");
        Installation installation = Installation.of(flavour);
        Path folder = Files.createTempDirectory("rubidium-chaos-");
        Consumer<String> progress = news -> command.getErr()
                .println(LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS) + " " + news);
        progress.accept("Seed " + seed + " on " + flavour + ". Ledgers and logs are in " + folder
                + ", and stay if the run fails");
        ChaosReport report;
        try (PrivateServer server = PrivateServer.start(installation, Durability.FULL, ChaosRun.SERVER_OPTION);
                ChaosRun run = new ChaosRun(options, server, folder, progress)) {
            Runtime.getRuntime().addShutdownHook(new Thread(run::close));
            report = run.run();
        }
        command.getOut().print(report.render());
        command.getOut().flush();
        if (report.violationCount() > 0) {
            return CommandLine.ExitCode.SOFTWARE;
        }
        FileSystemUtils.deleteRecursively(folder);
        return CommandLine.ExitCode.OK;
    }
}
