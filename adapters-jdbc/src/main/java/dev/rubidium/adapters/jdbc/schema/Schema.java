package dev.rubidium.adapters.jdbc.schema;

import dev.rubidium.SchedulerException;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Makes a database ready for a scheduler: the tables, and the scheduler's own two rows. */
public final class Schema {
    /** An attempt is lost only to a node that wins its own, so this many schedulers can first start at one moment. */
    private static final int REGISTRATION_ATTEMPTS = 100;

    private static final Set<Fault> LOST_RACE = Set.of(Fault.DUPLICATE_KEY, Fault.DEADLOCK);

    private final Connection connection;
    private final SqlDialect dialect;
    private final boolean migrates;

    /**
     * A scheduler's entry in a database.
     *
     * @param id stands for its name in every table
     * @param token random, to tell this database from another
     */
    public record Registration(int id, long token) {}

    /** On a connection at READ COMMITTED, without auto-commit. Unless it migrates, it only checks the version. */
    public Schema(Connection connection, SqlDialect dialect, boolean migrates) {
        this.connection = connection;
        this.dialect = dialect;
        this.migrates = migrates;
    }

    /** The scheduler's entry. If all is there already, it neither locks nor writes. */
    public Registration open(String scheduler) throws SQLException {
        if (usableVersion() < Scripts.VERSION) {
            dialect.changeSchema(connection, this::migrate);
        }
        for (int attempt = 1; ; attempt++) {
            try {
                Optional<Registration> known = find(scheduler);
                return known.isPresent() ? known.get() : register(scheduler);
            } catch (SQLException e) {
                if (attempt == REGISTRATION_ATTEMPTS || !LOST_RACE.contains(dialect.fault(e))) {
                    throw e;
                }
                connection.rollback();
            }
        }
    }

    private void migrate() throws SQLException {
        for (String statement : Scripts.statements(Scripts.after(usableVersion(), dialect))) {
            try {
                Statements.execute(connection, statement);
            } catch (SQLException e) {
                if (dialect.fault(e) != Fault.EXISTING_INDEX) {
                    throw e;
                }
            }
        }
        connection.commit();
    }

    /** The tables' keys decide between nodes that register at once, so this needs no named lock. */
    private Registration register(String scheduler) throws SQLException {
        long id = Statements.first(
                        connection,
                        Sql.of("SELECT id FROM rb_schedulers WHERE scheduler_name = ?", scheduler),
                        Row::number)
                .orElse(0L);
        if (id == 0) {
            id = Statements.number(connection, "SELECT MAX(id) FROM rb_schedulers") + 1;
            long token = UUID.randomUUID().getLeastSignificantBits();
            Statements.execute(
                    connection,
                    Sql.of(
                            "INSERT INTO rb_schedulers (id, scheduler_name, token) VALUES (?, ?, ?)",
                            id,
                            scheduler,
                            token));
        }
        Statements.execute(connection, Sql.of("INSERT INTO rb_group_pauses (scheduler, revision) VALUES (?, 0)", id));
        connection.commit();
        return find(scheduler).orElseThrow();
    }

    private Optional<Registration> find(String scheduler) throws SQLException {
        Sql query = Sql.of(
                "SELECT id, token FROM rb_schedulers JOIN rb_group_pauses ON scheduler = id WHERE scheduler_name = ?",
                scheduler);
        return Statements.first(connection, query, row -> new Registration(row.integer(), row.number()));
    }

    /** The database's version, 0 for none. One that this release can neither use nor migrate is refused. */
    private int usableVersion() throws SQLException {
        int version = storedVersion();
        if (version > Scripts.VERSION) {
            throw new SchedulerException(
                    "The database has version %d of Rubidium's schema, and this release knows only up to %d. Upgrade Rubidium"
                            .formatted(version, Scripts.VERSION));
        }
        if (version < Scripts.VERSION && !migrates) {
            throw new SchedulerException(
                    ("The database has %s, and version %d is needed. The schema mode is VERIFY, so apply the DDL"
                                    + " from JdbcStore.ddl or 'rubidium schema', or use the mode MIGRATE")
                            .formatted(
                                    version == 0 ? "no complete Rubidium schema" : "schema version " + version,
                                    Scripts.VERSION));
        }
        return version;
    }

    private int storedVersion() throws SQLException {
        try {
            int version = (int) Statements.number(connection, "SELECT MAX(version) FROM rb_schema_versions");
            // An open transaction would hold up the DDL of the node for which this one is about to wait.
            connection.rollback();
            return version;
        } catch (SQLException e) {
            if (dialect.fault(e) == Fault.MISSING_TABLE) {
                return 0;
            }
            throw e;
        }
    }
}
