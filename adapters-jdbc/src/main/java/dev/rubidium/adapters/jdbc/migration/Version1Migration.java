package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.SchedulerException;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.adapters.jdbc.table.Tables;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Migrates a database from schema version 1. It shuts 0.1.0 out, copies every scheduler page by page into new tables,
 * and drops the old ones. Each statement may be the last, since the next run repeats or skips it.
 */
public final class Version1Migration {
    /** What the migration needs besides the four data privileges. */
    private static final String PRIVILEGES = "CREATE, INDEX, ALTER and DROP";

    /** The class of SQL states for a statement that the account may not run. */
    private static final String ACCESS_STATE = "42";

    /** Five thousand smaller rows take no more than the larger ones may in all. */
    private static final long LARGE_ROW_BYTES = 4000;

    private static final long MANY_BYTES = 20_000_000;

    private final Connection connection;
    private final SqlDialect dialect;
    private final IntFunction<Tables> tablesOf;

    private record Scheduler(int id, String name) {}

    /** On a connection without auto-commit, given a way to the new tables of the scheduler with an id. */
    public Version1Migration(Connection connection, SqlDialect dialect, IntFunction<Tables> tablesOf) {
        this.connection = connection;
        this.dialect = dialect;
        this.tablesOf = tablesOf;
    }

    /** Throws, having changed nothing, if the account could not finish the migration or a node of 0.1.0 is alive. */
    public void requireReady(Supplier<Instant> clock) throws SQLException {
        try {
            // A server checks the privileges before it looks for the table.
            ifPresent("ALTER TABLE rb_v1_absent RENAME TO rb_v1_absent_too");
            ifPresent("CREATE INDEX rb_v1_absent_index ON rb_v1_absent (scheduler)");
        } catch (SQLException e) {
            if (!String.valueOf(e.getSQLState()).startsWith(ACCESS_STATE)) {
                throw e;
            }
            throw new SchedulerException(
                    "The database must be migrated from schema version 1, which needs the privileges " + PRIVILEGES
                            + ". Grant them, or run 'rubidium migrate' once with an account that has them: "
                            + e.getMessage(),
                    e);
        }
        try {
            LiveNodes.requireNone(connection, clock);
        } catch (SQLException e) {
            // The members' table is renamed first, and then no node is left.
            requireMissingTable(e);
        }
    }

    /**
     * Renames the old tables, once their open transactions have ended. From then on every statement of 0.1.0 fails,
     * also of a node that was frozen or a client that never checked in, so nothing is written behind the copy.
     */
    public void shutOutOldNodes() throws SQLException {
        for (OldTable table : OldTable.ALL) {
            ifPresent("ALTER TABLE " + table.originalName() + " RENAME TO " + table.name());
        }
        for (OldTable table : OldTable.ALL) {
            for (String statement : dialect.awaitWriters(table.name())) {
                ifPresent(statement);
            }
        }
    }

    /** The statement that creates the table in which the copy notes its progress, with the words of a script. */
    public static String progressTable() {
        return SchedulerCopy.CREATE_PROGRESS;
    }

    /** Whether a few thousand of the rows might not fit in a small heap together. */
    public boolean hasManyLargeRows() throws SQLException {
        long bytes = 0;
        for (OldTable table : List.of(OldTable.JOBS, OldTable.TRIGGERS, OldTable.FIRINGS, OldTable.HISTORY)) {
            bytes += Statements.number(
                    connection,
                    "SELECT SUM(%1$s) FROM %2$s WHERE %1$s > %3$d"
                            .formatted(table.size(), table.name(), LARGE_ROW_BYTES));
        }
        return bytes > MANY_BYTES;
    }

    /** Fills the new tables. It uses none of their secondary indexes, which are quicker to build afterwards. */
    public void copy() throws SQLException {
        addSchedulersTo(SchedulerCopy.PROGRESS, "step");
        addSchedulersTo("rb_group_pauses", "revision");
        connection.commit();
        for (Scheduler scheduler : Statements.list(
                connection,
                Sql.of("SELECT id, scheduler_name FROM rb_schedulers ORDER BY id"),
                row -> new Scheduler(row.integer(), row.text()))) {
            SchedulerCopy copy = new SchedulerCopy(
                    connection, dialect, scheduler.id(), scheduler.name(), tablesOf.apply(scheduler.id()));
            while (!copy.isDone()) {
                Patience.run(connection, dialect, copy::advance);
            }
        }
    }

    /** Drops what only version 1 and the copy needed. */
    public void dropOldTables() throws SQLException {
        List<String> names = Stream.concat(
                        OldTable.ALL.stream().map(OldTable::name), Stream.of("rb_lock_shares", SchedulerCopy.PROGRESS))
                .toList();
        for (String name : names) {
            ifPresent("DROP TABLE IF EXISTS " + name);
        }
    }

    private void addSchedulersTo(String table, String counter) throws SQLException {
        Statements.execute(
                connection,
                "INSERT INTO %s (scheduler, %s) SELECT id, 0 FROM rb_schedulers WHERE id NOT IN (SELECT scheduler FROM %s)"
                        .formatted(table, counter, table));
    }

    /** Runs a statement, unless its table is missing. */
    private void ifPresent(String statement) throws SQLException {
        try {
            Patience.run(connection, dialect, () -> Statements.execute(connection, statement));
        } catch (SQLException e) {
            requireMissingTable(e);
        }
    }

    private void requireMissingTable(SQLException error) throws SQLException {
        if (dialect.fault(error) != Fault.MISSING_TABLE) {
            throw error;
        }
    }
}
