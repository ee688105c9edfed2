package dev.rubidium.benchmarks.chaos;

import com.zaxxer.hikari.HikariDataSource;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerException;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.SchedulerState;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.benchmarks.jvm.Parent;
import java.nio.file.Path;
import java.time.Duration;

/** A node's JVM. It joins as soon as the database lets it, and stops gracefully when it is told a deadline. */
public final class NodeMain {
    private static final int WORKERS = 30;

    /** What a node is started with. */
    record Orders(String name, String url, long leaseMillis, boolean smallPool, String ledger) {}

    private NodeMain() {}

    public static void main(String[] arguments) {
        Parent.serve(parent -> {
            parent.reply(ProcessHandle.current().pid());
            Orders orders = parent.receive(Orders.class);
            try (Ledger ledger = new Ledger(Path.of(orders.ledger()))) {
                SchedulerSettings settings = SchedulerSettings.defaults()
                        .withNodeName(orders.name())
                        .withWorkers(WORKERS)
                        .withLease(Duration.ofMillis(orders.leaseMillis()));
                JobTypes types = new JobTypes();
                types.register(Kind.JOB_TYPE, LedgerJob.class);
                Scheduler scheduler = new SchedulerNode(NodeParts.onThreads(
                        settings,
                        store(orders).create(settings),
                        types,
                        (type, context) -> new LedgerJob(ledger),
                        null));
                scheduler.listenerManager().addSchedulerListener(new BlockingListener());
                scheduler.listenerManager().addTriggerListener(new BlockingListener());
                start(scheduler);
                parent.reply("started");
                scheduler.shutdown(Duration.ofMillis(parent.receive(Long.class)));
                parent.reply("stopped");
            }
        });
    }

    private static JdbcStore store(Orders orders) {
        if (!orders.smallPool()) {
            return JdbcStore.url(orders.url());
        }
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(orders.url());
        pool.setMaximumPoolSize(2);
        return JdbcStore.dataSource(pool);
    }

    private static void start(Scheduler scheduler) throws InterruptedException {
        while (scheduler.state() != SchedulerState.STARTED) {
            try {
                scheduler.start();
            } catch (SchedulerException databaseIsAway) {
                Thread.sleep(250);
            }
        }
    }
}
