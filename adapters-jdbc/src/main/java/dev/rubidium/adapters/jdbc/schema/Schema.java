package dev.rubidium.adapters.jdbc.schema;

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

/** Checks a database's version, and gives a scheduler its own two rows in it. */
public final class Schema {
    /** An attempt is lost only to a node that wins its own, so this many schedulers can first start at one moment. */
    private static final int REGISTRATION_ATTEMPTS = 100;

    private static final Set<Fault> LOST_RACE = Set.of(Fault.DUPLICATE_KEY, Fault.DEADLOCK);

    private final Connection connection;
    private final SqlDialect dialect;

    /**
     * A scheduler's entry in a database.
     *
     * @param id stands for its name in every table
     * @param token random, to tell this database from another
     */
    public record Registration(int id, long token) {}

    /** On a connection at READ COMMITTED, without auto-commit. */
    public Schema(Connection connection, SqlDialect dialect) {
        this.connection = connection;
        this.dialect = dialect;
    }

    /** The scheduler's entry. If all is there already, it neither locks nor writes. */
    public Registration open(String scheduler) throws SQLException {
        Version version = Version.of(connection, dialect);
        if (version != Version.CURRENT) {
            throw version.refusal();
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
}
