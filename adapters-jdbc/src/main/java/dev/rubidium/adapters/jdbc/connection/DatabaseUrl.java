package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.adapters.jdbc.dialect.Dialects;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JDBC URL with its credentials. Neither its text nor its errors show a password. */
public final class DatabaseUrl implements Connector {
    private static final Pattern PLAIN =
            Pattern.compile("(jdbc:\\w+://)(?:[^@/?]*@)?([\\w.:,\\[\\]-]+/[\\w$-]*)(?:\\?[^@]*)?");
    private static final Pattern SCHEME = Pattern.compile("jdbc:\\w+:");
    private static final Pattern SECRETS = Pattern.compile("(?i)(?:password\\d?|pwd)=([^&;]+)|//[^:/?]*:([^=]+)@");

    private final String url;
    private final @Nullable String user;
    private final @Nullable String password;

    /** Throws an {@link IllegalArgumentException} if it is no JDBC URL. */
    public DatabaseUrl(String url, @Nullable String user, @Nullable String password) {
        this.url = url.strip();
        this.user = user;
        this.password = password;
        if (!SCHEME.matcher(this.url).lookingAt()) {
            throw new IllegalArgumentException("A JDBC URL looks like jdbc:mysql://host:3306/database");
        }
    }

    /** With credentials apart from the URL. */
    public DatabaseUrl withCredentials(String newUser, String newPassword) {
        return new DatabaseUrl(url, newUser, newPassword);
    }

    @Override
    public Connection connect(Duration deadline) throws SQLException {
        Properties settings = new Properties();
        if (user != null && password != null) {
            settings.setProperty("user", user);
            settings.setProperty("password", password);
        }
        settings.putAll(Dialects.driverSettings(url, deadline));
        Driver driver = driver();
        try {
            return driver.connect(url, settings);
        } catch (SQLException e) {
            throw withoutSecrets(e, e.getSQLState(), e.getErrorCode());
        } catch (RuntimeException e) {
            throw withoutSecrets(e, null, 0);
        }
    }

    private Driver driver() throws SQLException {
        try {
            return DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw new SQLException(
                    "No JDBC driver on the class path takes " + this
                            + ". com.mysql:mysql-connector-j takes jdbc:mysql: URLs,"
                            + " also for MariaDB, and com.h2database:h2 takes jdbc:h2: URLs",
                    e);
        }
    }

    /** Drivers quote the URL, or parts of it, when they cannot parse it. So the causes are told, not attached. */
    private SQLException withoutSecrets(Exception error, @Nullable String state, int code) {
        Throwable root = error;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String message = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
        if (root.getMessage() != null && !message.contains(root.getMessage())) {
            message += " (" + root.getMessage() + ")";
        }
        for (String secret : secrets()) {
            message = message.replace(secret, "***");
        }
        return new SQLException(message, state, code);
    }

    /** Longest first, each also as a driver may cut it at a delimiter that should have been escaped. */
    private List<String> secrets() {
        Stream<String> inUrl = SECRETS.matcher(url)
                .results()
                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
                .flatMap(secret -> Stream.concat(Stream.of(secret), Stream.of(secret.split("[@/?#:,()%]"))));
        return Stream.concat(inUrl, Stream.ofNullable(password))
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    /** The host and database if the URL is plain enough to be sure where they are, and else only its scheme. */
    @Override
    public String toString() {
        var plain = PLAIN.matcher(url);
        return plain.matches() ? plain.group(1) + plain.group(2) : url.substring(0, url.indexOf(':', 5) + 1) + "...";
    }
}
