package dev.rubidium.quartz.importer;

import dev.rubidium.StoreException;
import dev.rubidium.domain.internal.value.Names;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Where Quartz keeps its tables. They are only ever read, in one read-only transaction.
 *
 * @param url the JDBC URL
 * @param user the user, unless the URL names one
 * @param password that user's password
 * @param tablePrefix what each table's name starts with, which may include a schema
 */
public record QuartzDatabase(
        String url, @Nullable String user, @Nullable String password, String tablePrefix) {
    /** Quartz's own default. */
    public static final String DEFAULT_PREFIX = "QRTZ_";

    /** Checks the prefix, which becomes part of each query. */
    public QuartzDatabase {
        if (!tablePrefix.matches("[\\p{L}\\d_$.]{0,200}")) {
            throw new IllegalArgumentException("A table prefix can have letters, digits, '_', '$' and '.', unlike '"
                    + Names.shorten(tablePrefix, 60) + "'");
        }
    }

    QuartzTables read(Optional<String> scheduler) {
        try (Connection connection = connect()) {
            connection.setReadOnly(true);
            if (connection.getMetaData().supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ)) {
                connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            }
            connection.setAutoCommit(false);
            try {
                return QuartzTables.read(connection, tablePrefix, scheduler);
            } finally {
                connection.rollback();
            }
        } catch (SQLException e) {
            // The cause stays behind, since a driver's message can repeat the URL.
            String reason = String.valueOf(e.getMessage())
                    .replace(url, withoutCredentials(url))
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new StoreException(
                    "Cannot read Quartz's tables " + this + ": "
                            + (password == null || password.isEmpty() ? reason : reason.replace(password, "***")),
                    null);
        }
    }

    private Connection connect() throws SQLException {
        Properties settings = new Properties();
        if (user != null) {
            settings.setProperty("user", user);
        }
        if (password != null) {
            settings.setProperty("password", password);
        }
        String target = forOurDriver(url);
        if (target.startsWith("jdbc:mysql:")) {
            // By default this driver waits for ever.
            settings.setProperty("connectTimeout", "10000");
            settings.setProperty("socketTimeout", "120000");
        }
        return DriverManager.getConnection(target, settings);
    }

    /** MySQL's driver serves MariaDB too. */
    static String forOurDriver(String url) {
        return url.replaceFirst("^jdbc:mariadb:", "jdbc:mysql:");
    }

    /** The URL without its settings, or anything else in it that can hold a password. */
    static String withoutCredentials(String url) {
        return url.replaceFirst("(?is)[?;(].*password.*", "")
                .replaceFirst("(?s)(//|:thin:|:oci:).*@", "$1")
                .replaceFirst("(?s)[?;(].*", "");
    }

    @Override
    public String toString() {
        return tablePrefix + "* in " + withoutCredentials(url);
    }
}
