package dev.rubidium.adapters.jdbc.dialect;

import dev.rubidium.SchedulerException;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the dialect of a database. A new product is one more entry in the list here. */
public final class Dialects {
    private static final List<Product> PRODUCTS = List.of(new MySql(), new MariaDb(), new H2());

    /** MariaDB may put 5.5.5 before its version, for the sake of old clients. */
    private static final Pattern VERSION = Pattern.compile("(?:5\\.5\\.5-)?(\\d+)\\.(\\d+)(?:\\.(\\d+))?");

    private Dialects() {}

    /** The dialect of the product with this name, in any case. */
    public static SqlDialect named(String name) {
        return PRODUCTS.stream()
                .filter(product -> product.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow();
    }

    /** The dialect of the database behind a connection. A database that lacks what the store needs is refused. */
    public static SqlDialect of(Connection connection) throws SQLException {
        String name = connection.getMetaData().getDatabaseProductName();
        for (Product product : PRODUCTS) {
            if (product.answersTo(name)) {
                return of(name, product.version(connection)).forServer(connection);
            }
        }
        throw unsupported(name, connection.getMetaData().getDatabaseProductVersion());
    }

    static Product of(String name, String version) {
        return PRODUCTS.stream()
                .filter(product -> product.answersTo(name) && product.hasVersion(version))
                .filter(product -> Arrays.compare(numbers(version), numbers(product.leastVersion())) >= 0)
                .findFirst()
                .orElseThrow(() -> unsupported(name, version));
    }

    /** What the driver for a URL needs to be told, so that no wait for the network outlasts the deadline. */
    public static Map<String, String> driverSettings(String url, Duration deadline) {
        return PRODUCTS.stream()
                .filter(product -> url.startsWith(product.urlPrefix()))
                .findFirst()
                .map(product -> product.driverSettings(deadline))
                .orElse(Map.of());
    }

    private static int[] numbers(String version) {
        Matcher parts = VERSION.matcher(version);
        return parts.lookingAt()
                ? IntStream.rangeClosed(1, 3)
                        .map(i -> parts.group(i) == null ? 0 : Integer.parseInt(parts.group(i)))
                        .toArray()
                : new int[0];
    }

    private static SchedulerException unsupported(String name, String version) {
        return new SchedulerException("The database is " + name + " " + version + ". Rubidium needs at least "
                + PRODUCTS.stream()
                        .map(product -> product.name() + " " + product.leastVersion())
                        .collect(Collectors.joining(" or ")));
    }
}
