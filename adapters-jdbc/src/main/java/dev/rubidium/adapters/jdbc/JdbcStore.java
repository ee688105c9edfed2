package dev.rubidium.adapters.jdbc;

import dev.rubidium.SchedulerSettings;
import dev.rubidium.adapters.jdbc.connection.DatabaseUrl;
import dev.rubidium.adapters.jdbc.connection.Deadlines;
import dev.rubidium.adapters.jdbc.connection.DetectedDialect;
import dev.rubidium.adapters.jdbc.connection.H2File;
import dev.rubidium.adapters.jdbc.connection.OwnPool;
import dev.rubidium.adapters.jdbc.connection.Source;
import dev.rubidium.adapters.jdbc.connection.UsersDataSource;
import dev.rubidium.adapters.jdbc.dialect.Dialects;
import dev.rubidium.adapters.jdbc.schema.Scripts;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.JobStoreFactory;
import java.nio.file.Path;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a scheduler's data in MySQL, MariaDB or an H2 file. Every scheduler on it is cluster-safe. This is only the
 * configuration: it is immutable, and nothing is opened until a scheduler first uses its store.
 */
public final class JdbcStore implements JobStoreFactory {
    private static final int DEFAULT_POOL_SIZE = 10;

    /** A {@link DatabaseUrl}, a {@link DataSource} or a {@link Path}. */
    private final Object place;

    private final int poolSize;
    private final SchemaMode schemaMode;
    private final @Nullable TimeSource time;

    private JdbcStore(Object place, int poolSize, SchemaMode schemaMode, @Nullable TimeSource time) {
        this.place = place;
        this.poolSize = poolSize;
        this.schemaMode = schemaMode;
        this.time = time;
    }

    private static JdbcStore at(Object place) {
        return new JdbcStore(place, DEFAULT_POOL_SIZE, SchemaMode.MIGRATE, null);
    }

    /** In the database at a URL such as {@code jdbc:mysql://host/billing}, through a pool of its own. */
    public static JdbcStore url(String url) {
        return at(new DatabaseUrl(url, null, null));
    }

    /**
     * In the database behind the application's pool. The store keeps one of its connections, so that jobs cannot starve
     * the check-in, and gives the others back as it found them. It never closes the pool.
     */
    public static JdbcStore dataSource(DataSource dataSource) {
        return at(Objects.requireNonNull(dataSource, "dataSource"));
    }

    /** In an H2 file in this folder, which is created if it is missing. Processes on one machine can share it. */
    public static JdbcStore file(Path folder) {
        Path absolute = folder.toAbsolutePath().normalize();
        if (absolute.toString().contains(";")) {
            throw new IllegalArgumentException("The path of a file store cannot have a semicolon in it: " + absolute);
        }
        return at(absolute);
    }

    /** The statements that create the tables in an empty database, for {@link SchemaMode#VERIFY}. */
    public static String ddl(Dialect dialect) {
        return Scripts.all(Dialects.named(dialect.name()));
    }

    /** With credentials apart from the URL. */
    public JdbcStore withCredentials(String user, String password) {
        if (!(place instanceof DatabaseUrl url)) {
            throw new IllegalStateException("Only a store with a URL takes credentials, and this is " + this);
        }
        return new JdbcStore(
                url.withCredentials(Objects.requireNonNull(user, "user"), Objects.requireNonNull(password, "password")),
                poolSize,
                schemaMode,
                time);
    }

    /** With at most so many pooled connections, 10 by default. A started node has one more, for its check-ins. */
    public JdbcStore withPoolSize(int size) {
        if (place instanceof DataSource) {
            throw new IllegalStateException("A DataSource has its own pool; set the size there");
        }
        if (size < 1) {
            throw new IllegalArgumentException("The pool size must be at least 1, not " + size);
        }
        return new JdbcStore(place, size, schemaMode, time);
    }

    /** With another schema mode than {@link SchemaMode#MIGRATE}. */
    public JdbcStore withSchemaMode(SchemaMode mode) {
        return new JdbcStore(place, poolSize, Objects.requireNonNull(mode, "mode"), time);
    }

    /** With a clock in place of the database's. This is for tests: the nodes of a cluster must share one clock. */
    public JdbcStore withTime(TimeSource clock) {
        return new JdbcStore(place, poolSize, schemaMode, Objects.requireNonNull(clock, "clock"));
    }

    /**
     * Creates the tables, or upgrades them for every scheduler in the database, whatever the schema mode. It takes as
     * long as the data needs, and finishes an upgrade that was cut off.
     *
     * @return false if the tables were up to date
     * @throws dev.rubidium.SchedulerException with the remedy, if a node of an older release is alive or the account
     *     lacks a privilege
     */
    public boolean migrate() {
        try (Database database = database(SchedulerSettings.defaults())) {
            return database.upgrade();
        }
    }

    @Override
    public JobStore create(SchedulerSettings settings) {
        return new DatabaseStore(database(settings));
    }

    private Database database(SchedulerSettings settings) {
        Deadlines deadlines = Deadlines.fitting(settings.lease());
        DetectedDialect dialect = new DetectedDialect();
        Source source = place instanceof DataSource dataSource
                ? new UsersDataSource(dataSource, dialect, deadlines)
                : new OwnPool(
                        place instanceof Path folder ? new H2File(folder) : (DatabaseUrl) place,
                        poolSize,
                        dialect,
                        deadlines);
        return new Database(toString(), source, dialect, deadlines, settings.name(), schemaMode, time);
    }

    /** Where the data is, without any password. */
    @Override
    public String toString() {
        return place instanceof DataSource
                ? "the application's DataSource"
                : place instanceof Path ? "file:" + place : place.toString();
    }
}
