package dev.rubidium.cli.node;

import dev.rubidium.adapters.web.DashboardSettings;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Secrets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that start the dashboard beside a node. */
final class DashboardOptions {
    @Option(
            names = "--dashboard",
            paramLabel = "PORT",
            description =
                    "Serve the dashboard, /health and /metrics; 0 picks a port. Its token is $RUBIDIUM_DASHBOARD_TOKEN, else generated and shown.")
    @Nullable
    Integer port;

    @Option(names = "--dashboard-bind", paramLabel = "ADDRESS", description = "Listen here. Default: loopback.")
    @Nullable
    InetAddress address;

    @Option(
            names = "--dashboard-url",
            paramLabel = "URL",
            description = "The URL under which viewers reach it, as behind a proxy.")
    @Nullable
    URI publicUrl;

    @Option(names = "--dashboard-token-file", paramLabel = "FILE", description = "Read the token from this file.")
    @Nullable
    Path tokenFile;

    @Option(names = "--dashboard-read-only", description = "Let viewers change nothing.")
    boolean readOnly;

    /** Empty if no dashboard is wanted. */
    Optional<DashboardSettings> settings() {
        if (port == null) {
            if (address != null || publicUrl != null || tokenFile != null || readOnly) {
                throw new Exit(Exit.USAGE, "The dashboard's options need --dashboard PORT");
            }
            return Optional.empty();
        }
        InetAddress bound = Objects.requireNonNullElse(
                address, DashboardSettings.onPort(port).address());
        return Optional.of(new DashboardSettings(bound, port, token().orElse(null), readOnly, publicUrl));
    }

    /** Never an argument, which every user of the machine could read in the list of processes. */
    private Optional<String> token() {
        if (tokenFile == null) {
            return Secrets.variable(Secrets.TOKEN);
        }
        try {
            return Optional.of(
                    Files.readString(tokenFile).replaceFirst("^\uFEFF", "").strip());
        } catch (IOException e) {
            throw new Exit(
                    Exit.USAGE,
                    "The token file " + tokenFile + " cannot be read ("
                            + e.getClass().getSimpleName() + ")");
        }
    }
}
