package dev.rubidium.adapters.jdbc.dialect;

import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.SessionSettings;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.LockMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** H2, in this process or in another on the same machine. */
final class H2 implements Product {
    /** While one of the store's transactions waits for a row, every other waits for its turn. So it soon tries anew. */
    private static final Duration OWN_LOCK_WAIT = Duration.ofMillis(10);

    private static final int VARBINARY_BYTES = 1_000_000_000;
    /** Shorter than the wait of another process for an answer. The change of the schema then tries again. */
    private static final Duration SCHEMA_LOCK_WAIT = Duration.ofSeconds(5);

    private static final int SCHEMA_ATTEMPTS = 5;

    @Override
    public String name() {
        return "H2";
    }

    @Override
    public String leastVersion() {
        return "2.2";
    }

    @Override
    public String urlPrefix() {
        return "jdbc:h2:";
    }

    @Override
    public Map<String, String> driverSettings(Duration deadline) {
        return Map.of();
    }

    @Override
    public boolean answersTo(String productName) {
        return productName.equals("H2");
    }

    @Override
    public String version(Connection connection) throws SQLException {
        return connection.getMetaData().getDatabaseProductVersion();
    }

    @Override
    public boolean hasVersion(String version) {
        return true;
    }

    @Override
    public Fault fault(SQLException error) {
        return switch (error.getErrorCode()) {
            case 23505 -> Fault.DUPLICATE_KEY;
            case 40001 -> Fault.DEADLOCK;
            case 50200, 90131 -> Fault.LOCK_TIMEOUT;
            case 42102, 42103, 42104 -> Fault.MISSING_TABLE;
            case 42111 -> Fault.EXISTING_INDEX;
            case 90097 -> Fault.READ_ONLY;
            case 90007, 90067, 90098, 90121 -> Fault.CONNECTION;
            default -> Fault.bySqlState(error);
        };
    }

    @Override
    public long largestStatement(Connection connection) {
        return Long.MAX_VALUE;
    }

    @Override
    public int largestValue() {
        return VARBINARY_BYTES;
    }

    @Override
    public SessionSettings ownSession(Duration lockWait, Duration idle, boolean autoCommit) {
        return callersSession(OWN_LOCK_WAIT);
    }

    @Override
    public SessionSettings callersSession(Duration lockWait) {
        return new SessionSettings(
                "SET @rb_lock_timeout = LOCK_TIMEOUT(); SET LOCK_TIMEOUT " + lockWait.toMillis(),
                "SET LOCK_TIMEOUT @rb_lock_timeout",
                false);
    }

    @Override
    public SessionSettings queryTimeLimit(Duration limit) {
        return new SessionSettings("SET QUERY_TIMEOUT " + limit.toMillis(), "SET QUERY_TIMEOUT 0", false);
    }

    @Override
    public boolean hasClock() {
        return false;
    }

    @Override
    public String nowMicros() {
        return "0";
    }

    @Override
    public String nowMillis() {
        return "0";
    }

    @Override
    public boolean takesTurns() {
        return true;
    }

    @Override
    public Sql lock(LockMode mode) {
        return Sql.of(mode == LockMode.TRY || mode == LockMode.TRY_SHARE ? "FOR UPDATE SKIP LOCKED" : "FOR UPDATE");
    }

    @Override
    public Sql lockPatiently(Duration wait) {
        return Sql.of("FOR UPDATE WAIT ?", wait.toSeconds());
    }

    @Override
    public String insertIgnoring() {
        throw new UnsupportedOperationException("H2 locks no gaps");
    }

    @Override
    public String useIndex(String name) {
        return name.equals("PRIMARY") ? "" : "USE INDEX (" + name + ")";
    }

    @Override
    public String join() {
        return "JOIN";
    }

    /** Only an outer join holds H2 to an order. */
    @Override
    public String joinToMany() {
        return "LEFT JOIN";
    }

    /** H2 seeks neither by alternatives nor by a list in the middle of an index. */
    @Override
    public int mostAlternatives() {
        return 1;
    }

    @Override
    public boolean hasRoundTrips() {
        return false;
    }

    @Override
    public String rowStart() {
        return "ROW(";
    }

    @Override
    public String bytesInRow(int length) {
        return "CAST(? AS VARBINARY)";
    }

    @Override
    public boolean sendsLiterals(Connection connection) {
        return false;
    }

    @Override
    public Sql derivedTable(Sql rows, Sql columns) {
        return Sql.of("(VALUES ?) k (?)", rows, columns);
    }

    @Override
    public Sql updateMatching(String table, Sql rows, Sql match, Sql changes) {
        return Sql.of("MERGE INTO " + table + " t USING ? ON ? WHEN MATCHED THEN UPDATE SET ?", rows, match, changes);
    }

    @Override
    public Sql deleteMatching(String table, Sql keys, Sql match) {
        return Sql.of("MERGE INTO " + table + " t USING ? ON ? WHEN MATCHED THEN DELETE", keys, match);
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
        return "h2";
    }

    @Override
    public Map<String, String> scriptWords() {
        return Map.of("bytes", "VARBINARY", "options", "");
    }

    @Override
    public SessionSettings schemaSession() {
        return new SessionSettings(
                "SET @rb_schema_lock_timeout = LOCK_TIMEOUT(); SET LOCK_TIMEOUT " + SCHEMA_LOCK_WAIT.toMillis(),
                "SET LOCK_TIMEOUT @rb_schema_lock_timeout",
                false);
    }

    @Override
    public boolean buildsIndexesInHeap() {
        return true;
    }

    /** H2 renames a table without locking it. This changes nothing, but takes the table's exclusive lock. */
    @Override
    public List<String> awaitWriters(String table) {
        return List.of("ALTER TABLE " + table + " SET REFERENTIAL_INTEGRITY TRUE NOCHECK");
    }

    /** H2 has no named locks. Threads take turns here, and a process that loses a race makes the change again. */
    @Override
    public void changeSchema(Connection connection, SchemaChange change) throws SQLException {
        synchronized (H2.class) {
            for (int attempt = 1; ; attempt++) {
                try {
                    change.run();
                    return;
                } catch (SQLException e) {
                    if (attempt == SCHEMA_ATTEMPTS) {
                        throw e;
                    }
                    connection.rollback();
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100L * attempt));
                }
            }
        }
    }
}
