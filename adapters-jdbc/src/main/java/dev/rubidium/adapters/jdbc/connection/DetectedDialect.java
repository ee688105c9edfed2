package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.dialect.Dialects;
import dev.rubidium.adapters.jdbc.sql.Fault;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The dialect of one store's database, which the first connection finds out. */
public final class DetectedDialect {
    private volatile @Nullable SqlDialect known;

    /** The dialect, for which only the first call asks the database. */
    public SqlDialect of(Connection connection) throws SQLException {
        SqlDialect dialect = known;
        if (dialect == null) {
            dialect = Dialects.of(connection);
            known = dialect;
        }
        return dialect;
    }

    /** Sets a connection up for the store's own work. The server ends its session after so long a silence. */
    void setUp(Link link, Duration lockWait, Duration idle, boolean autoCommit) throws SQLException {
        link.setUp(of(link.connection()).ownSession(lockWait, idle, autoCommit), autoCommit);
    }

    /** The kind of an error, which may have come before any connection was made. */
    public Fault fault(SQLException error) {
        SqlDialect dialect = known;
        return dialect == null ? Fault.bySqlState(error) : dialect.fault(error);
    }
}
