package dev.rubidium.adapters.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.adapters.jdbc.dialect.Dialects;
import dev.rubidium.adapters.jdbc.schema.Upgrade;
import dev.rubidium.adapters.jdbc.sql.SizeLimit;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.table.Tables;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

class MigrationKillTest {
    /** Nothing catches an error, so nothing is tidied up after it, as after a real kill. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    private final Set<String> killedAt = new HashSet<>();
    private String previous = "";
    private boolean dead;

    @OnEveryDatabase
    void aMigrationThatIsKilledAtEachStatementInTurnEndsAsOneThatWasNot(Product product) throws SQLException {
        try (Sandbox undisturbed = new Sandbox(product);
                Sandbox box = new Sandbox(product)) {
            Version1Fixture.load(undisturbed, product, Version1Fixture.OWED);
            JdbcStore.url(undisturbed.url).withTime(undisturbed.clock).migrate();
            Version1Fixture.load(box, product, Version1Fixture.OWED);
            Connection observer = box.connect();
            SqlDialect dialect = Dialects.of(observer);
            SizeLimit limit = new SizeLimit(dialect, observer);
            Map<Integer, Tables> tables = new HashMap<>();
            IntFunction<Tables> tablesOf =
                    id -> tables.computeIfAbsent(id, absent -> new Tables(dialect, limit, id, box.clock));

            while (!survives(box, dialect, tablesOf)) {
                if (Sandbox.number(observer, "SELECT MAX(version) FROM rb_schema_versions") == 1) {
                    assertThat(Version1Fixture.tables(observer))
                            .as("the tables, for as long as 0.1.0 would open them")
                            .noneMatch(name -> name.regionMatches(true, 0, "rb_v1_", 0, 6));
                }
            }

            assertThat(killedAt).hasSizeGreaterThan(100);
            assertThat(Version1Fixture.dump(observer)).isEqualTo(Version1Fixture.dump(undisturbed.connect()));
        }
    }

    private boolean survives(Sandbox box, SqlDialect dialect, IntFunction<Tables> tablesOf) throws SQLException {
        dead = false;
        previous = "";
        try (Connection connection = DriverManager.getConnection(box.url)) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            connection.setAutoCommit(false);
            new Upgrade(mortal(Connection.class, connection, ""), dialect, box.clock, tablesOf).run();
            return true;
        } catch (Killed killed) {
            return false;
        }
    }

    private <T> T mortal(Class<T> type, Object real, String prepared) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    String sql = arguments != null && arguments[0] instanceof String given ? given : prepared;
                    if (method.getName().matches("execute.*|commit")) {
                        dieUnlessKilledHereBefore(method.getName() + " " + sql);
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return method.getName().endsWith("Statement")
                                ? mortal(method.getReturnType(), result, sql)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    /** A place is a statement with the one before it, without their times and random numbers. */
    private void dieUnlessKilledHereBefore(String statement) {
        String place = (previous + statement).replaceAll("-?\\d{10,}", "");
        previous = statement;
        dead = dead || killedAt.add(place);
        if (dead) {
            throw new Killed();
        }
    }
}
