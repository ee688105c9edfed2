package dev.rubidium.adapters.jdbc;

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
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mysql.cj.jdbc.MysqlXADataSource;
import com.mysql.cj.jdbc.MysqlXid;
import dev.rubidium.AlreadyExistsException;
import dev.rubidium.JobBuilder;
import dev.rubidium.Scheduler;
import dev.rubidium.Scheduling;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls in callers' transactions at REPEATABLE READ, where the server or the pool makes them difficult. */
class BusyCallersTest {
    private static final TriggerKey REMINDER = TriggerKey.triggerKey("reminder");

    @OnEveryServer
    void callersWhoHoldEveryConnectionNeitherDeadlockNorBlockAnotherNode(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            DataSource pool = Pool.HIKARI.dataSource(box, box.url, 4);
            Scheduler node = box.node(JdbcStore.dataSource(pool), SETTINGS);
            node.addJob(job("job"), false);
            List<Connection> callers = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                callers.add(begin(box.closing(pool.getConnection())));
            }

            // All these keys are missing and lie in one gap, so one gap lock would block every later insert.
            for (int i = 0; i < callers.size(); i++) {
                node.within(callers.get(i)).scheduleJobs(List.of(trigger("t" + i, "job")), true);
                node.within(callers.get(i)).addJob(job("j" + i), true);
            }
            Scheduler other = box.node();
            other.scheduleJob(job("beside"), trigger("t1-beside", "beside"));
            other.start();
            box.driver.runDue();

            assertThat(box.fired).containsExactly("t1-beside");
            for (Connection caller : callers) {
                caller.commit();
            }
            assertThat(other.triggers(TriggerQuery.all().ofJob(JOB)).items()).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({"MYSQL_8_4, 2", "MYSQL_8_4, 3", "MARIADB, 2", "MARIADB, 3"})
    void withOrWithoutASpareConnectionItSeesItsOwnCallsOnTopOfTheLatestData(Product product, int poolSize)
            throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            if (product == Product.MARIADB) {
                box.setGlobal("innodb_snapshot_isolation", "ON");
            }
            DataSource pool = Pool.HIKARI.dataSource(box, box.url, poolSize);
            Scheduler node = box.node(JdbcStore.dataSource(pool), SETTINGS);
            Scheduler other = box.node();
            node.scheduleJob(job("job"), trigger("old", "job"));
            other.scheduleJob(JobBuilder.newJob(TYPE).withIdentity("brief").build(), trigger("gone", "brief"));
            box.execute("CREATE TABLE orders (id INT PRIMARY KEY)");
            Connection caller = begin(box.closing(pool.getConnection()));
            execute(caller, "INSERT INTO orders VALUES (1)");
            other.scheduleJob(trigger("newer", "job"));
            other.scheduleJob(trigger("last", "brief"));
            other.unscheduleJob(TriggerKey.triggerKey("gone"));
            other.addJob(job("later"), false);
            Scheduling joined = node.within(caller);

            joined.scheduleJob(trigger("reminder", "later"));
            joined.scheduleJob(trigger("own", "job"));
            assertThat(joined.unscheduleJob(TriggerKey.triggerKey("gone"))).isFalse();
            assertThat(joined.unscheduleJob(TriggerKey.triggerKey("last"))).isTrue();
            assertThat(joined.deleteJob(JOB)).isTrue();
            caller.commit();

            assertThat(other.triggers(TriggerQuery.all()).items())
                    .extracting(TriggerInfo::key)
                    .containsExactly(REMINDER);
            assertThat(other.checkExists(JobKey.jobKey("brief"))).isFalse();
            assertThat(number(caller, "SELECT COUNT(*) FROM orders")).isOne();
        }
    }

    @OnEveryServer
    void lockingRowsThatWereDeletedAfterTheSnapshotLeavesTheGapsAroundThemFree(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            node.addJob(job("job"), false);
            node.scheduleJobs(List.of(trigger("b", "job"), trigger("d", "job"), trigger("f", "job")), false);
            Connection caller = begin(box.connect());
            List<TriggerKey> gone =
                    Stream.of("b", "d", "f").map(TriggerKey::triggerKey).toList();
            node.unscheduleJobs(gone);

            assertThat(node.within(caller).unscheduleJobs(gone.subList(0, 1))).isFalse();
            assertThat(node.within(caller).unscheduleJobs(gone.subList(1, 3))).isFalse();
            Stream.of("a", "c", "e", "g").forEach(name -> node.scheduleJob(trigger(name, "job")));

            assertThat(node.triggers(TriggerQuery.all()).items()).hasSize(4);
        }
    }

    @Test
    void aCheckInWaitsNeitherForASlowSideReadNorForAMark() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            JobStore store = box.open(Pool.HIKARI.store(box, box.url, 4), SETTINGS);
            write(
                    store,
                    changes -> Stream.of(1, 2)
                            .forEach(id -> changes.members()
                                    .insert(new Member(id, "n" + id, SETTINGS.lease(), START, START, TYPES, false))));
            Connection tableHolder = box.connect();
            execute(tableHolder, "LOCK TABLES rb_calendar_rules WRITE");
            Connection rowHolder = begin(box.connect());
            execute(rowHolder, "SELECT * FROM rb_member_check_ins WHERE scheduler = 1 AND node = 2 FOR UPDATE");
            Connection caller = begin(box.connect());

            var sideRead = inBackground(() -> store.within(caller).transact(tx -> tx.calendarNames()));
            var mark = inBackground(() -> store.markStarted(2, 1));
            String waiting = "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE()"
                    + " AND (info LIKE 'SELECT calendar_name%' OR info LIKE 'UPDATE rb_member_check_ins%')";
            Connection observer = box.connect();
            await().until(() -> number(observer, waiting) == 2);

            assertThat(store.checkIn(1, TYPES, false).members()).hasSize(2);
            assertThat(List.of(sideRead, mark)).noneMatch(CompletableFuture::isDone);
            rowHolder.rollback();
            execute(tableHolder, "UNLOCK TABLES");
            assertThat(sideRead.join()).isEmpty();
            assertThat(mark.join()).isTrue();
        }
    }

    @OnEveryServer
    void inAnXaTransactionARefusedCallUndoesOnlyItselfAndTheRestCommitsInTwoPhases(Product product) throws Exception {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            node.addJob(job("job"), false);
            MysqlXADataSource source = new MysqlXADataSource();
            source.setUrl(box.url);
            XAConnection xa = source.getXAConnection();
            box.closing(xa::close);
            Scheduling joined = node.within(xa.getConnection());
            Xid id = new MysqlXid(new byte[] {1}, new byte[] {2}, 3);

            xa.getXAResource().start(id, XAResource.TMNOFLAGS);
            joined.scheduleJob(trigger("reminder", "job"));
            assertThatThrownBy(() -> joined.scheduleJob(job("second"), trigger("reminder", "second")))
                    .isInstanceOf(AlreadyExistsException.class);
            xa.getXAResource().end(id, XAResource.TMSUCCESS);
            xa.getXAResource().prepare(id);
            boolean visibleEarly = node.checkExists(REMINDER);
            xa.getXAResource().commit(id, false);

            assertThat(visibleEarly).isFalse();
            assertThat(node.checkExists(REMINDER)).isTrue();
            assertThat(node.checkExists(JobKey.jobKey("second"))).isFalse();
        }
    }

    /** Begins a transaction, and takes its snapshot. */
    private static Connection begin(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        assertThat(number(connection, "SELECT COUNT(*) FROM rb_schedulers")).isOne();
        return connection;
    }
}
