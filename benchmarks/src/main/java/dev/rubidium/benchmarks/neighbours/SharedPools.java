package dev.rubidium.benchmarks.neighbours;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import com.zaxxer.hikari.HikariDataSource;
import dev.rubidium.Scheduler;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javax.sql.DataSource;

/** The store and the application share the application's pool. */
final class SharedPools {
    /** One for the check-ins, and one for everything else. */
    private static final int SMALLEST_POOL = 2;

    private static final Duration SLOW_TRANSACTION = Duration.ofSeconds(1);

    private SharedPools() {}

    static void twoConnections(Stage stage) throws Exception {
        DataSource pool = pool(stage, SMALLEST_POOL);
        Scheduler node = stage.start(stage.builder(JdbcStore.dataSource(pool)).build());
        for (int n = 0; n < stage.size(); n++) {
            node.scheduleJob(
                    newJob(Stage.JOB_TYPE).build(),
                    newTrigger()
                            .withSchedule(Schedules.every(Duration.ofMillis(100)))
                            .build());
        }
        stage.repeat(
                Duration.ofMillis(50),
                () -> stage.calls.bystander(
                        "the application's getConnection",
                        () -> pool.getConnection().close()));
    }

    /** The callers all replace one trigger, so each call waits for the transactions before it. */
    static void slowCallers(Stage stage) throws Exception {
        DataSource pool = pool(stage, SMALLEST_POOL + stage.size());
        Scheduler node = stage.builder(JdbcStore.dataSource(pool)).build();
        node.scheduleJob(newJob(Stage.JOB_TYPE).withIdentity(Crowd.JOB).build(), contested());
        stage.start(node);
        List<Long> members = members(node);
        for (int n = 0; n < stage.size(); n++) {
            stage.inBackground(() -> stage.repeat(Duration.ZERO, () -> callSlowly(stage, node, pool)));
        }
        stage.awaitEnd();
        stage.require(members(node).equals(members), "the node lost its membership");
    }

    private static void callSlowly(Stage stage, Scheduler node, DataSource pool) throws Exception {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            try {
                stage.calls.own("within", () -> node.within(connection).scheduleJobs(List.of(contested()), true));
                Thread.sleep(SLOW_TRANSACTION.toMillis());
                connection.commit();
            } catch (StoreException waitedTooLong) {
                connection.rollback();
            }
        }
    }

    private static Trigger contested() {
        return newTrigger()
                .withIdentity(Crowd.ORIGINAL)
                .forJob(Crowd.JOB)
                .startAt(Instant.now().plus(Duration.ofDays(1)))
                .build();
    }

    private static List<Long> members(Scheduler node) {
        return node.nodes().stream().map(Member::id).toList();
    }

    private static DataSource pool(Stage stage, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(stage.url());
        pool.setMaximumPoolSize(size);
        return pool;
    }
}
