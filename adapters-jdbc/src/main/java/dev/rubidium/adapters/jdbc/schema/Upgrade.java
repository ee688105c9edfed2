package dev.rubidium.adapters.jdbc.schema;

import dev.rubidium.adapters.jdbc.migration.Patience;
import dev.rubidium.adapters.jdbc.migration.Version1Migration;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.adapters.jdbc.table.Tables;
import dev.rubidium.application.duty.TimeSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings a database's tables to the present version, from any point at which an earlier upgrade was cut off. */
public final class Upgrade {
    private static final Logger LOG = LoggerFactory.getLogger(Upgrade.class);

    private final Connection connection;
    private final SqlDialect dialect;
    private final @Nullable TimeSource time;
    private final Version1Migration migration;

    /**
     * On a connection at READ COMMITTED, without auto-commit.
     *
     * @param time a clock in place of the database's
     * @param tablesOf the tables of the scheduler with an id
     */
    public Upgrade(Connection connection, SqlDialect dialect, @Nullable TimeSource time, IntFunction<Tables> tablesOf) {
        this.connection = connection;
        this.dialect = dialect;
        this.time = time;
        this.migration = new Version1Migration(connection, dialect, tablesOf);
    }

    /** Whether there is anything to do. It neither locks nor writes, and refuses a newer schema. */
    public static boolean isNeeded(Connection connection, SqlDialect dialect) throws SQLException {
        return Version.of(connection, dialect) != Version.CURRENT;
    }

    /** Upgrades, or waits for the node that does. */
    public void run() throws SQLException {
        dialect.changeSchema(connection, () -> {
            Version version = Version.of(connection, dialect);
            if (version == Version.NONE) {
                create(Scripts.tables(dialect));
                create(Scripts.indexes(dialect));
                commit(Version.BEGIN);
            } else if (version != Version.CURRENT) {
                migrate(version);
            }
        });
    }

    private void migrate(Version version) throws SQLException {
        long began = System.nanoTime();
        if (version != Version.COPIED) {
            migration.requireReady(now());
            LOG.info("Migrating the database from schema version 1 to {}", Version.NUMBER);
            if (version == Version.FIRST) {
                commit(Version.BEGIN);
            }
            migration.shutOutOldNodes();
            create(Scripts.tables(dialect));
            create(List.of(Scripts.inDialect(Version1Migration.progressTable(), dialect)));
            if (dialect.buildsIndexesInHeap() && migration.hasManyLargeRows()) {
                create(Scripts.indexes(dialect));
            }
            migration.copy();
            LOG.info("Building the indexes of the new tables");
            create(Scripts.indexes(dialect));
            commit(Version.END_COPY);
        }
        migration.dropOldTables();
        commit(Version.END);
        LOG.info("Migrated the database in {} ms", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
    }

    /** The clock by which the nodes check in. */
    private Supplier<Instant> now() throws SQLException {
        if (time != null || !dialect.hasClock()) {
            return Objects.requireNonNullElse(time, TimeSource.SYSTEM)::now;
        }
        Instant onServer = Instant.ofEpochMilli(Statements.number(connection, "SELECT " + dialect.nowMillis()));
        long asked = System.nanoTime();
        return () -> onServer.plusNanos(System.nanoTime() - asked);
    }

    private void create(List<String> statements) throws SQLException {
        for (String statement : statements) {
            Patience.run(connection, dialect, () -> {
                try {
                    Statements.execute(connection, statement);
                } catch (SQLException e) {
                    if (dialect.fault(e) != Fault.EXISTING_INDEX) {
                        throw e;
                    }
                }
            });
        }
    }

    private void commit(String statement) throws SQLException {
        Statements.execute(connection, statement);
        connection.commit();
    }
}
