package dev.rubidium.adapters.jdbc;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.contract.RowLockingStoreContract;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract under hostile settings and on other pools: a sample, or with {@code -Drubidium.matrix=full} all. */
@ParameterizedClass
@MethodSource("combinations")
class HostileContractTest extends RowLockingStoreContract {
    /** Each node of a test keeps one connection. */
    private static final int POOL_SIZE = 12;

    private static final Set<HostileSetting> ALL = EnumSet.allOf(HostileSetting.class);

    private static Sandbox box;
    private static JdbcStore store;

    @Parameter
    Combination combination;

    record Combination(Product product, Pool pool, Set<HostileSetting> settings) {}

    static List<Combination> combinations() {
        if (!"full".equals(System.getProperty("rubidium.matrix"))) {
            return List.of(
                    new Combination(Product.MYSQL_8_4, Pool.HIKARI, ALL),
                    new Combination(Product.MARIADB, Pool.TOMCAT, ALL),
                    new Combination(Product.MARIADB, Pool.XA, Set.of(HostileSetting.NO_AUTO_COMMIT)));
        }
        List<Combination> combinations = new ArrayList<>();
        Pool[] pools = Pool.values();
        for (Product product : List.of(Product.MYSQL_8_4, Product.MARIADB)) {
            for (Pool pool : pools) {
                combinations.add(new Combination(product, pool, ALL));
            }
            // One setting can hide another's harm, so each is also tried alone, with the pools taking turns.
            for (HostileSetting setting : ALL) {
                combinations.add(new Combination(product, pools[combinations.size() % pools.length], Set.of(setting)));
            }
        }
        return combinations;
    }

    @BeforeParameterizedClassInvocation
    static void setUpServer(Combination combination) throws SQLException {
        box = new Sandbox(combination.product());
        String url = HostileSetting.apply(combination.settings(), box, combination.product());
        store = combination.pool().store(box, url, POOL_SIZE);
    }

    @AfterParameterizedClassInvocation
    static void restoreServer() {
        if (box != null) {
            box.close();
        }
    }

    @Override
    protected JobStoreFactory newStore(TimeSource time) {
        return store.withTime(time);
    }
}
