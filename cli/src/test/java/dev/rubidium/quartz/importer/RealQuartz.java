package dev.rubidium.quartz.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.quartz.Calendar;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.JobKey;
import org.quartz.PersistJobDataAfterExecution;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.TriggerKey;
import org.quartz.impl.DirectSchedulerFactory;
import org.quartz.impl.jdbcjobstore.JobStoreTX;
import org.quartz.impl.matchers.GroupMatcher;
import org.quartz.simpl.SimpleThreadPool;
import org.quartz.spi.OperableTrigger;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/** A process with whichever Quartz is on its class path. It either runs a schedule and crashes, or lists its times. */
public final class RealQuartz {
    private static final CountDownLatch TICKS = new CountDownLatch(5);
    private static final CountDownLatch STUCK = new CountDownLatch(2);

    private RealQuartz() {}

    @DisallowConcurrentExecution
    @PersistJobDataAfterExecution
    public static final class Counting implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            var data = context.getJobDetail().getJobDataMap();
            data.put("runs", data.getInt("runs") + 1);
            TICKS.countDown();
        }
    }

    @DisallowConcurrentExecution
    public static final class Stuck implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            STUCK.countDown();
            new CompletableFuture<>().join();
        }
    }

    public static final class Idle implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    /** Takes {@code run} or {@code times}, the JDBC URL, and whether to be clustered. */
    public static void main(String[] args) {
        try {
            DBConnectionManager.getInstance().addConnectionProvider("quartz", new Connections(args[1]));
            JobStoreTX store = store(Boolean.parseBoolean(args[2]));
            Scheduler scheduler = scheduler("billing", store);
            if (args[0].equals("run")) {
                run(scheduler, store);
            } else {
                times(scheduler);
            }
        } catch (Exception | LinkageError e) {
            org.slf4j.LoggerFactory.getLogger(RealQuartz.class).error("Quartz failed", e);
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void run(Scheduler scheduler, JobStoreTX store) throws Exception {
        JobStoreTX textStore = store(false);
        textStore.setUseProperties("true");
        scheduler("reports", textStore)
                .addJob(
                        JobBuilder.newJob(Idle.class)
                                .withIdentity(new JobKey("text"))
                                .storeDurably()
                                .usingJobData("city", "Zürich 東京\n=:")
                                .build(),
                        false);
        QuartzSchedule.fill(scheduler);
        RandomTriggers.fill(scheduler, store);
        scheduler.start();
        TICKS.await();
        STUCK.await();
    }

    private static void times(Scheduler scheduler) throws SchedulerException {
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        out.println("version " + scheduler.getMetaData().getVersion());
        for (TriggerKey key : scheduler.getTriggerKeys(GroupMatcher.anyTriggerGroup())) {
            if (key.getName().equals("blob")) {
                // Quartz 2.5.2 stores such a trigger but cannot read it back.
                out.println("times " + key);
                continue;
            }
            OperableTrigger trigger = (OperableTrigger) scheduler.getTrigger(key);
            Calendar calendar =
                    trigger.getCalendarName() == null ? null : scheduler.getCalendar(trigger.getCalendarName());
            StringBuilder line = new StringBuilder("times " + key);
            for (int i = 0; i < 20 && trigger.getNextFireTime() != null; i++) {
                line.append(' ').append(trigger.getNextFireTime().toInstant());
                trigger.triggered(calendar);
            }
            out.println(line);
        }
    }

    private static JobStoreTX store(boolean clustered) {
        JobStoreTX store = new JobStoreTX();
        store.setDataSource("quartz");
        store.setIsClustered(clustered);
        store.setClusterCheckinInterval(600_000);
        return store;
    }

    private static Scheduler scheduler(String name, JobStoreTX store) throws SchedulerException {
        store.setInstanceName(name);
        store.setInstanceId("node-1");
        DirectSchedulerFactory.getInstance()
                .createScheduler(name, "node-1", new SimpleThreadPool(5, Thread.NORM_PRIORITY), store);
        return DirectSchedulerFactory.getInstance().getScheduler(name);
    }

    private static final class Connections implements ConnectionProvider {
        private final com.zaxxer.hikari.HikariDataSource pool = new com.zaxxer.hikari.HikariDataSource();

        Connections(String url) {
            pool.setJdbcUrl(url);
            pool.setMinimumIdle(1);
        }

        @Override
        public Connection getConnection() throws SQLException {
            return pool.getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {
            pool.close();
        }
    }
}
