package dev.rubidium.cli.store;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.adapters.inmemory.InMemoryStore;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.adapters.jdbc.SchemaMode;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.bootstrap.internal.Stores;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Secrets;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a store and a scheduler in it. */
public final class StoreOptions {
    private static final String DEFAULT_STORE = "file:.rubidium";
    private static final String FILE = "file:";
    private static final Pattern USER_SETTING = Pattern.compile("[?&]user=([^&]+)");

    @Option(
            names = "--store",
            paramLabel = "STORE",
            description = "memory, file:DIR or a JDBC URL. Default: $RUBIDIUM_STORE, else " + DEFAULT_STORE
                    + ". Credentials go in the URL, or in $RUBIDIUM_STORE_USER and $RUBIDIUM_STORE_PASSWORD.")
    @Nullable
    String store;

    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            description = "The scheduler's name in the store. Default: default.")
    String scheduler = SchedulerSettings.defaults().name();

    /** A builder for a node, which creates the store or its tables if they are not there. */
    public SchedulerBuilder creating() {
        return builder(factory());
    }

    /** A client of a store that is there already. It creates nothing, so a mistyped store is an error, not an empty list. */
    public Scheduler existing() {
        JobStoreFactory factory = factory();
        if (factory instanceof InMemoryStore) {
            throw new Exit(
                    Exit.NO_STORE,
                    "A memory store lives inside its node, where no other process can reach it."
                            + " Use run --dashboard, or a file: store");
        }
        requireFileIsThere();
        return builder(factory instanceof JdbcStore database ? database.withSchemaMode(SchemaMode.VERIFY) : factory)
                .build();
    }

    /** The store, if it has tables. A folder must be there already, so that a mistyped one is an error. */
    public JdbcStore database() {
        if (!(factory() instanceof JdbcStore database)) {
            throw new Exit(Exit.USAGE, "The store " + describe() + " has no tables. Give a file: store or a JDBC URL");
        }
        requireFileIsThere();
        return database;
    }

    private void requireFileIsThere() {
        if (isFile() && !hasDatabase(Path.of(text().substring(FILE.length())))) {
            throw new Exit(
                    Exit.NO_STORE,
                    "There is no store at " + text() + " (looking from "
                            + Path.of("").toAbsolutePath()
                            + "). Name it with --store, or create it with 'rubidium run'");
        }
    }

    /** The store as it may be shown: a URL loses its credentials and settings. */
    public String describe() {
        return isFile() ? text() : Secrets.hide(text()).replaceFirst("[?;].*", "");
    }

    private SchedulerBuilder builder(JobStoreFactory factory) {
        return SchedulerBuilder.newScheduler().store(factory).name(scheduler);
    }

    private JobStoreFactory factory() {
        JobStoreFactory factory = Stores.parse(text());
        Optional<String> user = Secrets.variable(Secrets.USER);
        Optional<String> password = Secrets.variable(Secrets.PASSWORD);
        if (isFile() || !(factory instanceof JdbcStore database) || (user.isEmpty() && password.isEmpty())) {
            return factory;
        }
        return database.withCredentials(
                user.or(this::userInUrl)
                        .orElseThrow(() ->
                                new Exit(Exit.USAGE, Secrets.PASSWORD + " is set, so set " + Secrets.USER + " too")),
                password.orElse(""));
    }

    private Optional<String> userInUrl() {
        return USER_SETTING
                .matcher(text())
                .results()
                .findFirst()
                .map(found -> URLDecoder.decode(found.group(1), StandardCharsets.UTF_8));
    }

    private String text() {
        return (store != null ? store : Secrets.variable(Secrets.STORE).orElse(DEFAULT_STORE)).strip();
    }

    private boolean isFile() {
        return text().regionMatches(true, 0, FILE, 0, FILE.length());
    }

    private static boolean hasDatabase(Path folder) {
        String[] databases = folder.toFile().list((parent, name) -> name.endsWith(".mv.db"));
        return databases != null && databases.length > 0;
    }
}
