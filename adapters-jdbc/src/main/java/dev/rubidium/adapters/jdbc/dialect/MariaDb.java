package dev.rubidium.adapters.jdbc.dialect;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/** MariaDB. */
final class MariaDb extends InnoDb {
    private static final int UNKNOWN_VARIABLE = 1193;
    private static final String SNAPSHOT_ISOLATION = "innodb_snapshot_isolation";
    private static final String TRANSACTION_ISOLATION = "transaction_isolation";

    private final boolean hasSnapshotIsolation;
    private final String isolationVariable;

    /** With the variables of the oldest version. */
    MariaDb() {
        this(false, "tx_isolation");
    }

    private MariaDb(boolean hasSnapshotIsolation, String isolationVariable) {
        this.hasSnapshotIsolation = hasSnapshotIsolation;
        this.isolationVariable = isolationVariable;
    }

    /** The variables came with different versions in each series of releases, so the server is asked. */
    @Override
    public SqlDialect forServer(Connection connection) throws SQLException {
        return new MariaDb(
                has(connection, SNAPSHOT_ISOLATION),
                has(connection, TRANSACTION_ISOLATION) ? TRANSACTION_ISOLATION : isolationVariable);
    }

    private static boolean has(Connection connection, String variable) throws SQLException {
        try {
            return Statements.first(connection, Sql.of("SELECT @@session." + variable + " LIMIT 1"), row -> true)
                    .isPresent();
        } catch (SQLException e) {
            if (e.getErrorCode() == UNKNOWN_VARIABLE) {
                return false;
            }
            throw e;
        }
    }

    @Override
    String isolationVariable() {
        return isolationVariable;
    }

    @Override
    public String name() {
        return "MariaDB";
    }

    @Override
    public String leastVersion() {
        return "10.11";
    }

    @Override
    public String urlPrefix() {
        return "jdbc:mariadb:";
    }

    @Override
    public boolean hasVersion(String version) {
        return version.contains("MariaDB");
    }

    @Override
    String statementTimeVariable() {
        return "max_statement_time";
    }

    @Override
    Number statementTime(Duration time) {
        return time.toMillis() / 1000.0;
    }

    @Override
    String share() {
        return "LOCK IN SHARE MODE";
    }

    /** With snapshot isolation, locking a row that is newer than a caller's snapshot rolls back the caller's work. */
    @Override
    Map<String, Object> productVariables() {
        return hasSnapshotIsolation ? Map.of(SNAPSHOT_ISOLATION, 0) : Map.of();
    }

    @Override
    public String rowStart() {
        return "(";
    }

    @Override
    public Sql derivedTable(Sql rows, Sql columns) {
        return Sql.of("(WITH v (?) AS (VALUES ?) SELECT * FROM v) k", columns, rows);
    }

    @Override
    public boolean keepsToListedKeys() {
        return false;
    }

    @Override
    public String primaryKeyHint(String table) {
        return "";
    }

    @Override
    public String scriptSuffix() {
        return "mariadb";
    }
}
