package dev.rubidium.adapters.jdbc.dialect;

import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.SessionSettings;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.application.store.LockMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** What MySQL and MariaDB have in common. */
abstract class InnoDb implements Product {
    private static final int MEDIUMBLOB_BYTES = (1 << 24) - 1;

    /** A longer list of ranges costs the optimizer more than the round trip that it saves. */
    private static final int MOST_ALTERNATIVES = 200;

    /** The largest unsigned number, which is the default of {@code sql_select_limit} unless a server sets another. */
    private static final String NO_LIMIT = Long.toUnsignedString(-1);

    private static final String SCHEMA_LOCK = "LEFT(CONCAT('rubidium:', DATABASE()), 64)";
    private static final int SCHEMA_REPORT_SECONDS = 30;

    /** The silence after which a node loses the schema's lock. It outlasts any pause of a JVM that is at work. */
    private static final Duration SCHEMA_IDLE = Duration.ofSeconds(60);

    /** The name of the session variable that limits a statement's time. */
    abstract String statementTimeVariable();

    /** A time in the unit of that variable. */
    abstract Number statementTime(Duration time);

    /** The clause for a shared lock. */
    abstract String share();

    /** The session variables that only this product has, with the values that the store's statements need. */
    abstract Map<String, Object> productVariables();

    /** The name of the session variable for the isolation level. */
    abstract String isolationVariable();

    /** Connector/J calls MariaDB "MySQL", and MariaDB's driver also connects to MySQL. */
    @Override
    public boolean answersTo(String productName) {
        return productName.equals("MySQL") || productName.equals("MariaDB");
    }

    /** The driver knows only the greeting, in which a proxy announces a version of its own. */
    @Override
    public String version(Connection connection) throws SQLException {
        return Statements.first(connection, Sql.of("SELECT CAST(VERSION() AS BINARY) LIMIT 1"), Row::text)
                .orElseThrow();
    }

    @Override
    public Map<String, String> driverSettings(Duration deadline) {
        String millis = Long.toString(deadline.toMillis());
        return Map.ofEntries(
                Map.entry("connectTimeout", millis),
                Map.entry("socketTimeout", millis),
                // Or the driver asks the server whether the session is read-only before each write.
                Map.entry("useLocalSessionState", "true"),
                // Or it searches every insert for that clause, which is a quarter of the client's work in a burst.
                Map.entry("dontCheckOnDuplicateKeyUpdateInSQL", "true"));
    }

    @Override
    public Fault fault(SQLException error) {
        return switch (error.getErrorCode()) {
            case 1062 -> Fault.DUPLICATE_KEY;
            case 1213 -> Fault.DEADLOCK;
            case 1205 -> Fault.LOCK_TIMEOUT;
            case 1146 -> Fault.MISSING_TABLE;
            case 1061 -> Fault.EXISTING_INDEX;
            case 1290, 1792, 1836 -> Fault.READ_ONLY;
            case 1153 -> Fault.TOO_LARGE;
            case 1053, 1927, 4031 -> Fault.CONNECTION;
            // Connector/J has a limit of its own, and no code for it.
            default ->
                error.getClass().getSimpleName().equals("PacketTooBigException")
                        ? Fault.TOO_LARGE
                        : Fault.bySqlState(error);
        };
    }

    @Override
    public long largestStatement(Connection connection) throws SQLException {
        return Statements.number(connection, "SELECT @@session.max_allowed_packet LIMIT 1");
    }

    @Override
    public int largestValue() {
        return MEDIUMBLOB_BYTES;
    }

    @Override
    public SessionSettings ownSession(Duration lockWait, Duration idle, boolean autoCommit) {
        Map<String, Object> variables = statementVariables(lockWait);
        // With useLocalSessionState, the driver believes that auto-commit is on, whatever the server's default.
        variables.put("autocommit", autoCommit ? 1 : 0);
        // At REPEATABLE READ an acquisition would lock gaps, and so block inserts.
        variables.put(isolationVariable(), "'READ-COMMITTED'");
        // Otherwise a commit may begin the next transaction, or end the session.
        variables.put("completion_type", "'NO_CHAIN'");
        variables.put("lock_wait_timeout", lockWait.toSeconds());
        variables.put("wait_timeout", idle.toSeconds());
        variables.put("net_read_timeout", idle.toSeconds());
        variables.put("net_write_timeout", idle.toSeconds());
        return settings(variables, true);
    }

    @Override
    public SessionSettings callersSession(Duration lockWait) {
        return settings(statementVariables(lockWait), false);
    }

    @Override
    public SessionSettings queryTimeLimit(Duration limit) {
        return settings(Map.of(statementTimeVariable(), statementTime(limit)), false);
    }

    private Map<String, Object> statementVariables(Duration lockWait) {
        Map<String, Object> variables = new TreeMap<>(productVariables());
        variables.put("innodb_lock_wait_timeout", lockWait.toSeconds());
        // These guards are meant for people. They would drop rows from a result, or refuse a batch.
        variables.put("sql_select_limit", NO_LIMIT);
        variables.put("sql_safe_updates", 0);
        variables.put("sql_big_selects", 1);
        // Other modes change the grammar, turn empty values into NULL, or cut long ones short.
        variables.put("sql_mode", "'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'");
        variables.put("unique_checks", 1);
        return variables;
    }

    private static SessionSettings settings(Map<String, Object> variables, boolean setsIsolation) {
        List<String> set = new ArrayList<>();
        List<String> restore = new ArrayList<>();
        variables.forEach((name, value) -> {
            set.add("@rb_" + name + " = @@session." + name + ", @@session." + name + " = " + value);
            restore.add("@@session." + name + " = @rb_" + name);
        });
        return new SessionSettings("SET " + String.join(", ", set), "SET " + String.join(", ", restore), setsIsolation);
    }

    @Override
    public boolean hasClock() {
        return true;
    }

    @Override
    public String nowMicros() {
        return "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6))";
    }

    @Override
    public String nowMillis() {
        return nowMicros() + " DIV 1000";
    }

    @Override
    public boolean takesTurns() {
        return false;
    }

    @Override
    public Sql lock(LockMode mode) {
        return Sql.of(
                switch (mode) {
                    case SHARE -> share();
                    case TRY_SHARE -> share() + " SKIP LOCKED";
                    case WAIT -> "FOR UPDATE";
                    case TRY -> "FOR UPDATE SKIP LOCKED";
                });
    }

    @Override
    public Sql lockPatiently(Duration wait) {
        return lock(LockMode.WAIT);
    }

    @Override
    public String insertIgnoring() {
        return "INSERT IGNORE";
    }

    /** Left alone, the server scans or sorts a small table, and so locks all of it. */
    @Override
    public String useIndex(String name) {
        return "FORCE INDEX (" + name + ")";
    }

    @Override
    public String join() {
        return "STRAIGHT_JOIN";
    }

    @Override
    public String joinToMany() {
        return join();
    }

    @Override
    public int mostAlternatives() {
        return MOST_ALTERNATIVES;
    }

    @Override
    public boolean hasRoundTrips() {
        return true;
    }

    /**
     * A server guesses the type of such a column. MariaDB silently cuts the values modulo 65,536, or to nothing if it
     * prepares the statement, and MySQL then takes them for text. So each value states its type and its length.
     */
    @Override
    public String bytesInRow(int length) {
        return "CAST(? AS BINARY(" + length + "))";
    }

    /** Connector/J does by default. Leaving the casts out then saves a tenth of the work of a burst. */
    @Override
    public boolean sendsLiterals(Connection connection) throws SQLException {
        try (PreparedStatement sample = connection.prepareStatement("DO ?")) {
            return sample.unwrap(PreparedStatement.class)
                    .getClass()
                    .getName()
                    .equals("com.mysql.cj.jdbc.ClientPreparedStatement");
        }
    }

    /** With {@code WHERE key IN} the server would scan a nearly empty table, and wait for the other rows' locks. */
    @Override
    public Sql updateMatching(String table, Sql rows, Sql match, Sql changes) {
        return Sql.of("UPDATE ? STRAIGHT_JOIN " + table + " t FORCE INDEX (PRIMARY) ON ? SET ?", rows, match, changes);
    }

    @Override
    public Sql deleteMatching(String table, Sql keys, Sql match) {
        return Sql.of("DELETE t FROM ? STRAIGHT_JOIN " + table + " t FORCE INDEX (PRIMARY) ON ?", keys, match);
    }

    @Override
    public Map<String, String> scriptWords() {
        return Map.of("bytes", "MEDIUMBLOB", "options", " ENGINE=InnoDB ROW_FORMAT=DYNAMIC");
    }

    /** The user variables have names of their own, since those of the session beneath are in use. */
    @Override
    public SessionSettings schemaSession() {
        Map<String, Object> variables = new TreeMap<>(Map.of(statementTimeVariable(), 0));
        Stream.of("wait_timeout", "net_read_timeout", "net_write_timeout")
                .forEach(name -> variables.put(name, SCHEMA_IDLE.toSeconds()));
        SessionSettings plain = settings(variables, false);
        return new SessionSettings(
                plain.set().replace("@rb_", "@rb_schema_"), plain.restore().replace("@rb_", "@rb_schema_"), false);
    }

    @Override
    public boolean buildsIndexesInHeap() {
        return false;
    }

    /** A rename waits for them by itself. */
    @Override
    public List<String> awaitWriters(String table) {
        return List.of();
    }

    /** The wait has no end of its own: the server takes the lock from a node that has died or gone silent. */
    @Override
    public void changeSchema(Connection connection, SchemaChange change) throws SQLException {
        for (int waited = 0; Statements.number(connection, "SELECT GET_LOCK(" + SCHEMA_LOCK + ", 1)") != 1; waited++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new SQLException("Interrupted while waiting for another node to change the schema");
            }
            if (waited % SCHEMA_REPORT_SECONDS == 0) {
                LoggerFactory.getLogger(InnoDb.class).info("Waiting for another node to change the schema");
            }
        }
        try {
            change.run();
        } finally {
            Statements.execute(connection, "DO RELEASE_LOCK(" + SCHEMA_LOCK + ")");
        }
    }
}
