package dev.rubidium.adapters.jdbc.sql;

import java.sql.SQLException;

/** The kinds of database error that the store tells apart. Each {@link SqlDialect} knows its own codes for them. */
public enum Fault {
    DUPLICATE_KEY,
    /** The server has rolled back the whole transaction. */
    DEADLOCK,
    LOCK_TIMEOUT,
    MISSING_TABLE,
    EXISTING_INDEX,
    READ_ONLY,
    /** A value or a statement is larger than the database takes. */
    TOO_LARGE,
    CONNECTION,
    OTHER;

    /** The SQL standard's state for a value that does not fit. */
    static final String TOO_LARGE_STATE = "22001";

    /** The kind of an error, as far as the SQL standard tells it. */
    public static Fault bySqlState(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        if (state.equals(TOO_LARGE_STATE)) {
            return TOO_LARGE;
        }
        return state.startsWith("08") ? CONNECTION : OTHER;
    }
}
