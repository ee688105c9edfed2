package dev.rubidium.adapters.jdbc.dialect;

import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/** A dialect, with what it takes to connect to its database and to recognise it. */
interface Product extends SqlDialect {
    String name();

    String leastVersion();

    /** How the URLs of the product's own driver start. */
    String urlPrefix();

    /** The driver's properties for connections that the store opens. */
    Map<String, String> driverSettings(Duration deadline);

    /** The version of the database behind a connection whose driver {@link #answersTo} this product. */
    String version(Connection connection) throws SQLException;

    /** Whether this is a version of this product, and not of another that has the same driver. */
    boolean hasVersion(String version);

    /** The dialect for the server behind a connection, where servers of this product differ. */
    default SqlDialect forServer(Connection connection) throws SQLException {
        return this;
    }
}
