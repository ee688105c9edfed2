package dev.rubidium.adapters.jdbc.schema;

import dev.rubidium.SchedulerException;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/**
 * How far a database's schema has come. The rows of {@code rb_schema_versions} tell it: the highest is what every
 * release checks, and a lower one beside it means that the migration to it is unfinished.
 */
enum Version {
    /** No row: the database is empty, or its creation was cut off. */
    NONE,
    /** Only the row 1. */
    FIRST,
    /** The rows 1 and 2. Release 0.1.0 refuses the database, and the new tables are being filled. */
    COPYING,
    /** The rows 0 and 2. The new tables are whole, and the old ones are being dropped. */
    COPIED,
    /** Only the row 2. */
    CURRENT;

    /** The version that this release uses. */
    static final int NUMBER = 2;

    static final String BEGIN = "INSERT INTO rb_schema_versions (version) VALUES (" + NUMBER + ")";
    static final String END_COPY = "UPDATE rb_schema_versions SET version = 0 WHERE version = 1";
    static final String END = "DELETE FROM rb_schema_versions WHERE version = 0";

    /** Reads it, and refuses a newer schema. */
    static Version of(Connection connection, SqlDialect dialect) throws SQLException {
        List<Integer> rows;
        try {
            rows = Statements.list(connection, Sql.of("SELECT version FROM rb_schema_versions"), Row::integer);
        } catch (SQLException e) {
            if (dialect.fault(e) != Fault.MISSING_TABLE) {
                throw e;
            }
            rows = List.of();
        }
        // An open transaction would hold up the DDL of the node for which this one is about to wait.
        connection.rollback();
        if (rows.isEmpty()) {
            return NONE;
        }
        if (Collections.max(rows) > NUMBER) {
            throw new SchedulerException(
                    "The database has version %d of Rubidium's schema, and this release knows only up to %d. Upgrade Rubidium"
                            .formatted(Collections.max(rows), NUMBER));
        }
        if (!rows.contains(NUMBER)) {
            return FIRST;
        }
        if (rows.contains(1)) {
            return COPYING;
        }
        return rows.contains(0) ? COPIED : CURRENT;
    }

    /** What a store that changes no table says to a schema that is not current. */
    SchedulerException refusal() {
        String migrate = "run 'rubidium migrate' or JdbcStore.migrate()";
        return new SchedulerException(
                "The database has %s, and version %d is needed. The schema mode is VERIFY, so %s, or use the mode MIGRATE"
                        .formatted(
                                switch (this) {
                                    case NONE -> "no complete Rubidium schema";
                                    case FIRST -> "schema version 1";
                                    default -> "an unfinished migration from schema version 1";
                                },
                                NUMBER,
                                switch (this) {
                                    case NONE -> "apply the DDL from JdbcStore.ddl or 'rubidium schema', or " + migrate;
                                    case FIRST -> "stop every 0.1.0 node and " + migrate;
                                    default -> "wait for it if it is running, or else " + migrate + " to finish it";
                                }));
    }
}
