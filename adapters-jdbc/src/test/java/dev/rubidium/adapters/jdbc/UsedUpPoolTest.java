package dev.rubidium.adapters.jdbc;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.adapters.jdbc.Sandbox.JOB;
import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPE;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.execute;
import static dev.rubidium.adapters.jdbc.Sandbox.inBackground;
import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static dev.rubidium.adapters.jdbc.Sandbox.trigger;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.rubidium.JobFactory;
import dev.rubidium.Scheduler;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.adapters.jdbc.connection.Deadlines;
import dev.rubidium.adapters.jdbc.connection.DetectedDialect;
import dev.rubidium.adapters.jdbc.connection.ReservedConnection;
import dev.rubidium.adapters.jdbc.connection.Source;
import dev.rubidium.adapters.jdbc.connection.UsersDataSource;
import dev.rubidium.adapters.jdbc.sql.SessionSettings;
import dev.rubidium.application.duty.ManualDriver;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.trigger.Trigger;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Callers at REPEATABLE READ hold every connection of the pool that they share with the store. */
class UsedUpPoolTest {
    private static final List<String> RUNNING = List.of("moved", "unscheduled", "deleted");

    @ParameterizedTest
    @CsvSource({"MYSQL_8_4, HIKARI", "MYSQL_9_6, TOMCAT", "MARIADB, MARIADB_DRIVER"})
    void callersCallOffRunsThatBeganAfterTheirSnapshotsWhileAnotherNodeGoesOnFiring(Product product, Pool kind)
            throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            DataSource pool = kind.dataSource(box, box.url, 4);
            Scheduler node = box.node(JdbcStore.dataSource(pool), SETTINGS);
            RUNNING.forEach(name -> node.scheduleJob(job(name), trigger(name, name)));
            node.setLimit("shared", 5);
            node.addJob(job("job"), false);
            List<Connection> callers = List.of(begin(box, pool), begin(box, pool), begin(box, pool));
            keepRunning(box);
            Trigger later = newTrigger()
                    .withIdentity("moved")
                    .forJob(jobKey("moved"))
                    .startAt(START.plusSeconds(60))
                    .build();

            assertThat(node.within(callers.get(0)).rescheduleJob(later.key(), later))
                    .isPresent();
            assertThat(node.within(callers.get(1)).unscheduleJob(triggerKey("unscheduled")))
                    .isTrue();
            assertThat(node.within(callers.get(2)).deleteJob(jobKey("deleted"))).isTrue();
            // With a gap locked, these would wait for each other.
            for (int i = 0; i < callers.size(); i++) {
                node.within(callers.get(i)).scheduleJob(limited("own" + i));
                node.within(callers.get(i)).triggerJob(JOB);
            }
            Scheduler other = box.node();
            other.scheduleJob(limited("beside"));
            other.triggerJob(JOB);
            other.start();
            box.driver.runDue();

            assertThat(box.fired).hasSize(2).contains("beside");
            for (Connection caller : callers) {
                caller.commit();
            }
            List<StoredRun> claims = box.open().read(reader -> reader.claimed(new ClaimSelection.All()));
            assertThat(claims)
                    .extracting(run -> run.triggerKey().name(), StoredRun::callOff)
                    .containsExactlyInAnyOrder(
                            tuple("moved", CallOff.REPLACED),
                            tuple("unscheduled", CallOff.UNSCHEDULED),
                            tuple("deleted", CallOff.UNSCHEDULED));
        }
    }

    @ParameterizedTest
    @CsvSource({"MYSQL_8_4, HIKARI", "MARIADB, MARIADB_DRIVER"})
    void aSlowQueryFailsOnlyItsCallAndLeavesTheCheckInsTheirConnection(Product product, Pool kind) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            DataSource pool = kind.dataSource(box, box.url, 2);
            JobStore store = box.open(JdbcStore.dataSource(pool), SETTINGS);
            store.checkIn(1, TYPES, false);
            Connection caller = begin(box, pool);
            Connection holder = box.connect();
            execute(holder, "LOCK TABLES rb_calendar_rules WRITE");

            var call = inBackground(() -> store.within(caller).transact(tx -> tx.calendarNames()));

            assertThatThrownBy(call::join)
                    .cause()
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("The pool has no free connection");
            // The request that the pool left unanswered would take the place of a connection that was dropped.
            assertThat(store.checkIn(1, TYPES, false).members()).isEmpty();
            execute(holder, "UNLOCK TABLES");
            List<String> names = store.within(caller).transact(tx -> tx.calendarNames());
            assertThat(names).isEmpty();
        }
    }

    @Test
    void aQueryLeavesTheConnectionToACheckInThatIsAboutToComeDue() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            Duration minute = Duration.ofMinutes(1);
            // The next check-in is always due within the time that a query may take.
            Deadlines dueSoon = new Deadlines(minute, minute, minute, minute, minute.dividedBy(2), minute);
            DetectedDialect dialect = new DetectedDialect();
            Source source = box.closing(new UsersDataSource(Pool.HIKARI.dataSource(box, box.url, 1), dialect, dueSoon));
            ReservedConnection reserved = box.closing(new ReservedConnection(source, dialect, dueSoon));
            SessionSettings limit =
                    reserved.checkIn(link -> dialect.of(link.connection())).queryTimeLimit(minute);
            List<String> order = new CopyOnWriteArrayList<>();
            FutureTask<Boolean> query = new FutureTask<>(() -> reserved.lend(limit, link -> order.add("query")));
            Thread borrower = new Thread(query);

            borrower.start();
            await().until(() -> borrower.getState() == Thread.State.TIMED_WAITING);
            reserved.checkIn(link -> order.add("check-in"));
            query.cancel(true);

            assertThat(order).containsExactly("check-in");
        }
    }

    private static Trigger limited(String name) {
        return newTrigger()
                .withIdentity(name)
                .forJob(JOB)
                .limitedBy("shared")
                .startAt(START)
                .build();
    }

    /** Starts a node whose runs last until the sandbox is closed, and waits until the due ones have begun. */
    private static void keepRunning(Sandbox box) {
        CountDownLatch begun = new CountDownLatch(RUNNING.size());
        CountDownLatch end = new CountDownLatch(1);
        JobFactory lasting = (type, context) -> running -> {
            begun.countDown();
            end.await();
        };
        JobTypes types = new JobTypes();
        types.register(TYPE, Sandbox.Note.class);
        ManualDriver driver = new ManualDriver(box.clock);
        JobStore store = JdbcStore.url(box.url).withTime(box.clock).create(SETTINGS);
        box.closing(new SchedulerNode(new NodeParts(SETTINGS, store, types, lasting, null, box.clock, driver, -1)))
                .start();
        box.closing(end::countDown);
        await().pollInSameThread().until(() -> {
            driver.runDue();
            return begun.getCount() == 0;
        });
    }

    /** Takes a connection from the pool, begins a transaction and takes its snapshot. */
    private static Connection begin(Sandbox box, DataSource pool) throws SQLException {
        Connection connection = box.closing(pool.getConnection());
        connection.setAutoCommit(false);
        box.closing(connection::rollback);
        assertThat(number(connection, "SELECT COUNT(*) FROM rb_schedulers")).isOne();
        return connection;
    }
}
