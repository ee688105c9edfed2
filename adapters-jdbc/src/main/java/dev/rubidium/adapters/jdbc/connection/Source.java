package dev.rubidium.adapters.jdbc.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Where connections come from, set up for the store's work at READ COMMITTED. Getting one has a deadline. */
public interface Source extends AutoCloseable {
    /** A connection for one transaction or, with auto-commit, for a few statements. */
    Link borrow(boolean autoCommit) throws SQLException;

    /**
     * A connection with auto-commit for a thread that holds one of the application's. It is empty if waiting for one
     * could mean waiting for that thread itself.
     */
    Optional<Link> borrowBesideCaller() throws SQLException;

    /** A connection with auto-commit to keep. */
    Link reserve() throws SQLException;

    /** Whether the application draws on the same connections, and so may use them all up. */
    boolean isShared();

    /** Gives a connection back as it was found, or ends it if that fails. */
    default void giveBack(Link link) {
        try {
            link.restore();
            link.lent().close();
        } catch (SQLException | RuntimeException broken) {
            discard(link.lent());
        }
    }

    /** Ends a connection, so that no pool hands it out again. */
    void discard(Connection lent);

    @Override
    void close();
}
