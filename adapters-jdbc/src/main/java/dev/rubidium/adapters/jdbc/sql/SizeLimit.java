package dev.rubidium.adapters.jdbc.sql;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * How large a statement may be. One that is too large is refused before it is sent, because a server may answer it by
 * dropping the connection, or by silently cutting a value short.
 */
public final class SizeLimit {
    /** A larger batch is no faster, and takes more memory on both sides. */
    private static final long LARGEST_BATCH = 2_000_000;

    private final SqlDialect dialect;
    private final long batchBytes;

    /** Asks the database for its limit. */
    public SizeLimit(SqlDialect dialect, Connection connection) throws SQLException {
        this.dialect = dialect;
        // The other half is room for the statement's own words.
        this.batchBytes = Math.min(LARGEST_BATCH, dialect.largestStatement(connection) / 2);
    }

    /** The most bytes for the rows of one statement, unless it has only one row. */
    long batchBytes() {
        return batchBytes;
    }

    /** Refuses a statement that is too large. It asks again for the limit, which may have been changed meanwhile. */
    void check(Sql statement, Connection connection) throws SQLException {
        long bytes = statement.sentBytes();
        if (bytes <= batchBytes) {
            return;
        }
        int value = statement.longestParameter();
        if (value > dialect.largestValue()) {
            throw new SQLException(
                    "A value has %d bytes, and a column holds at most %d".formatted(value, dialect.largestValue()),
                    Fault.TOO_LARGE_STATE);
        }
        long limit = dialect.largestStatement(connection);
        if (bytes >= limit) {
            throw new SQLException(
                    "A value of %d bytes needs a statement of %d bytes, and the server's max_allowed_packet is %d"
                            .formatted(value, bytes, limit),
                    Fault.TOO_LARGE_STATE);
        }
    }
}
