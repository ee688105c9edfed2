package dev.rubidium.adapters.jdbc;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.adapters.jdbc.Sandbox.JOB;
import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPE;
import static dev.rubidium.adapters.jdbc.Sandbox.execute;
import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static dev.rubidium.adapters.jdbc.Sandbox.trigger;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.rubidium.AlreadyExistsException;
import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.Scheduling;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.ibatis.datasource.unpooled.UnpooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.Test;

/** The callers' connections are at each database's default isolation, which on the servers is REPEATABLE READ. */
class CallerTransactionTest {
    private static final TriggerKey REMINDER = TriggerKey.triggerKey("reminder");

    @OnEveryDatabase
    void anOrderAndItsReminderAreBothStoredOrNeither(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            Connection caller = begin(box, node);

            execute(caller, "INSERT INTO orders VALUES (1)");
            node.within(caller).scheduleJob(job("remind"), trigger("reminder", "remind"));
            assertThat(node.checkExists(REMINDER)).isFalse();
            caller.rollback();
            assertThat(node.checkExists(JobKey.jobKey("remind"))).isFalse();

            execute(caller, "INSERT INTO orders VALUES (2)");
            node.within(caller).scheduleJob(job("remind"), trigger("reminder", "remind"));
            caller.commit();
            assertThat(node.checkExists(REMINDER)).isTrue();
            assertThat(number(box.connect(), "SELECT SUM(id) FROM orders")).isEqualTo(2);
        }
    }

    @OnEveryDatabase
    void aRefusedCallUndoesOnlyItself(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            Connection caller = begin(box, node);
            execute(caller, "INSERT INTO orders VALUES (1)");
            node.within(caller).scheduleJob(trigger("reminder", "job"));

            assertThatThrownBy(() -> node.within(caller).scheduleJob(job("second"), trigger("reminder", "second")))
                    .isInstanceOf(AlreadyExistsException.class);
            caller.commit();

            assertThat(node.checkExists(JobKey.jobKey("second"))).isFalse();
            assertThat(node.checkExists(REMINDER)).isTrue();
            assertThat(number(box.connect(), "SELECT COUNT(*) FROM orders")).isOne();
        }
    }

    @OnEveryDatabase
    void itSeesWhatOthersCommittedAfterItsSnapshot(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            Connection caller = begin(box, node);
            node.scheduleJob(job("later"), trigger("unseen", "later"));
            node.pauseTriggers(GroupMatcher.groupEquals(Key.DEFAULT_GROUP));
            node.deleteJob(JobKey.jobKey("other"));

            node.within(caller).scheduleJob(trigger("reminder", "job"));
            assertThat(node.within(caller).deleteJob(JobKey.jobKey("later"))).isTrue();
            assertThatThrownBy(() -> node.within(caller).scheduleJob(trigger("orphan", "other")))
                    .isInstanceOf(NotFoundException.class);
            caller.commit();

            assertThat(node.triggers(TriggerQuery.all()).items())
                    .extracting(TriggerInfo::key)
                    .containsExactly(REMINDER);
            assertThat(node.getTriggerState(REMINDER)).contains(TriggerState.PAUSED);
        }
    }

    @OnEveryDatabase
    void itSeesItsOwnEarlierWrites(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            Connection caller = begin(box, node);
            Scheduling joined = node.within(caller);
            JobDetail brief = newJob(TYPE).withIdentity("brief").build();

            joined.scheduleJob(brief, trigger("first", "brief"));
            joined.scheduleJob(trigger("second", "brief"));
            assertThat(joined.unscheduleJob(TriggerKey.triggerKey("first"))).isTrue();
            assertThat(joined.unscheduleJob(TriggerKey.triggerKey("first"))).isFalse();
            assertThat(joined.rescheduleJob(TriggerKey.triggerKey("second"), trigger("reminder", "brief")))
                    .isPresent();
            joined.scheduleJob(trigger("doomed", "job"));
            assertThat(joined.deleteJob(JOB)).isTrue();
            caller.commit();

            assertThat(node.triggers(TriggerQuery.all()).items())
                    .extracting(TriggerInfo::key)
                    .containsExactly(REMINDER);
            assertThat(node.checkExists(brief.key())).isTrue();
        }
    }

    @OnEveryDatabase
    void whileItIsOpenOtherJobsAreScheduledFiredAndRemoved(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            Connection caller = begin(box, node);
            node.scheduleJob(trigger("held", "job"));
            Scheduling joined = node.within(caller);
            joined.declare(newJob(TYPE).withIdentity("mine").concurrent(false).build(), trigger("reminder", "mine"));
            joined.unscheduleJob(TriggerKey.triggerKey("held"));
            assertThat(joined.unscheduleJob(TriggerKey.triggerKey("missing"))).isFalse();
            assertThat(joined.deleteJob(JobKey.jobKey("missing"))).isFalse();

            node.start();
            for (String name : List.of("a", "missing2", "mine2", "z")) {
                node.scheduleJob(
                        newJob(TYPE).withIdentity(name).concurrent(false).build(), trigger(name, name));
            }
            Connection second = box.connect();
            second.setAutoCommit(false);
            node.within(second).scheduleJob(trigger("beside", "other"));
            second.commit();
            box.driver.advance(Duration.ofSeconds(1));

            assertThat(box.fired).containsExactlyInAnyOrder("a", "missing2", "mine2", "z", "beside");
            assertThat(node.runningJobs()).isEmpty();
            caller.commit();
            box.driver.advance(Duration.ofSeconds(1));
            assertThat(box.fired).hasSize(6).endsWith("reminder");
        }
    }

    @OnEveryDatabase
    void aPauseCoversTheTriggerOfAnOpenTransactionWithoutWaitingForIt(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            Connection caller = begin(box, node);
            node.within(caller).scheduleJob(trigger("reminder", "job"));

            node.pauseAll();
            caller.commit();
            node.start();
            box.driver.advance(Duration.ofSeconds(1));

            assertThat(box.fired).isEmpty();
            assertThat(node.getTriggerState(REMINDER)).contains(TriggerState.PAUSED);
        }
    }

    @OnEveryDatabase
    void autoCommitAndAnotherDatabaseAreRefused(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product);
                Sandbox elsewhere = new Sandbox(product)) {
            Scheduler node = box.node();
            assertThatThrownBy(() -> node.within(box.connect()).addJob(job("job"), false))
                    .hasMessageContaining("auto-commit on");

            Connection foreign = elsewhere.connect();
            foreign.setAutoCommit(false);
            assertThatThrownBy(() -> node.within(foreign).addJob(job("job"), false))
                    .hasMessageContaining("not to the scheduler's database");
            foreign.rollback();
            assertThat(elsewhere.node().checkExists(JOB)).isFalse();
            assertThatThrownBy(() -> node.within(foreign).addJob(job("job"), false))
                    .hasMessageContaining("not to the scheduler's database");
        }
    }

    @OnEveryDatabase
    void aMyBatisSessionThatWroteNothingItselfStillCommitsAndRollsBack(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = box.node();
            assertThat(node.checkExists(JOB)).isFalse();
            String driver = DriverManager.getDriver(box.url).getClass().getName();
            Environment environment = new Environment(
                    "shop", new JdbcTransactionFactory(), new UnpooledDataSource(driver, box.url, new Properties()));

            try (SqlSession session = new SqlSessionFactoryBuilder()
                    .build(new Configuration(environment))
                    .openSession()) {
                Scheduling joined = MyBatisSessions.within(node, session);
                joined.addJob(job("committed"), false);
                session.commit();
                assertThat(node.checkExists(JobKey.jobKey("committed"))).isTrue();
                assertThatThrownBy(() -> joined.addJob(job("committed"), false))
                        .isInstanceOf(AlreadyExistsException.class);
                session.commit();
                joined.addJob(job("abandoned"), false);
            }

            assertThat(node.checkExists(JobKey.jobKey("abandoned"))).isFalse();
        }
    }

    @Test
    void itWorksWhenTheCallerHoldsTheLastConnectionOfTheSharedPool() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            HikariDataSource pool = box.closing(new HikariDataSource());
            pool.setJdbcUrl(box.url);
            pool.setMaximumPoolSize(2);
            Scheduler node = box.node(JdbcStore.dataSource(pool), SETTINGS);
            node.addJob(job("job"), false);

            try (Connection caller = pool.getConnection()) {
                caller.setAutoCommit(false);
                execute(caller, "SET innodb_lock_wait_timeout = 77");
                node.within(caller).scheduleJob(trigger("reminder", "job"));
                caller.commit();
                assertThat(number(caller, "SELECT @@innodb_lock_wait_timeout")).isEqualTo(77);
                assertThat(caller.getNetworkTimeout()).isZero();
            }

            assertThat(node.checkExists(REMINDER)).isTrue();
        }
    }

    /** A transaction that has taken its snapshot, in a database with two jobs and a table of orders. */
    private static Connection begin(Sandbox box, Scheduler node) throws SQLException {
        node.addJob(job("job"), false);
        node.addJob(job("other"), false);
        box.execute("CREATE TABLE orders (id INT PRIMARY KEY)");
        Connection caller = box.connect();
        caller.setAutoCommit(false);
        assertThat(number(caller, "SELECT COUNT(*) FROM orders")).isZero();
        return caller;
    }
}
