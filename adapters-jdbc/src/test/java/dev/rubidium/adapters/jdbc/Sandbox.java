package dev.rubidium.adapters.jdbc;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.JobFactory;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.duty.ManualDriver;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.Transactor;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.testdb.DatabaseServer;
import dev.rubidium.testdb.Flavour;
import dev.rubidium.testdb.TcpProxy;
import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** An empty database, and stores and nodes on it that run by a manual clock. Closing it closes them all. */
final class Sandbox implements AutoCloseable {
    static final Instant START = Instant.parse("2030-01-07T00:00:00Z");
    static final String TYPE = "note";
    static final Set<String> TYPES = Set.of(TYPE);
    static final JobKey JOB = JobKey.jobKey("job");
    static final SchedulerSettings SETTINGS = SchedulerSettings.defaults().withZone(ZoneOffset.UTC);

    enum Product {
        H2,
        MYSQL_8_4,
        MYSQL_9_6,
        MARIADB
    }

    /** Stands for a job's class; the node's factory only notes the trigger. */
    public static final class Note implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    final List<String> fired = new CopyOnWriteArrayList<>();
    final ManualClock clock = new ManualClock(START);
    final ManualDriver driver = new ManualDriver(clock);
    final String url;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private TestDatabase database;

    Sandbox(Product product) throws SQLException {
        if (product == Product.H2) {
            url = "jdbc:h2:mem:" + UUID.randomUUID();
            connect();
        } else {
            database = closing(TestDatabases.fresh(Flavour.valueOf(product.name())));
            url = database.url();
        }
    }

    <T extends AutoCloseable> T closing(T resource) {
        synchronized (opened) {
            opened.push(resource);
        }
        return resource;
    }

    /** Changes a setting of the server for the sessions that begin from now on, until the sandbox is closed. */
    void setGlobal(String name, Object value) {
        DatabaseServer server = database.server();
        server.execute("SET GLOBAL " + name + " = " + value);
        closing(() -> server.execute("SET GLOBAL " + name + " = DEFAULT"));
    }

    TcpProxy proxy() {
        return closing(database.newProxy());
    }

    Connection connect() throws SQLException {
        return closing(DriverManager.getConnection(url));
    }

    JobStore open() {
        return open(JdbcStore.url(url), SETTINGS);
    }

    JobStore open(JdbcStore store, SchedulerSettings settings) {
        return closing(store.withTime(clock).create(settings));
    }

    Scheduler node() {
        return node(JdbcStore.url(url), SETTINGS);
    }

    Scheduler node(JdbcStore store, SchedulerSettings settings) {
        return node(store, settings, opened.size());
    }

    /** Nodes with one seed draw the same ids. */
    Scheduler node(JdbcStore store, SchedulerSettings settings, long seed) {
        JobTypes types = new JobTypes();
        types.register(TYPE, Note.class);
        JobFactory noting =
                (type, context) -> running -> fired.add(running.triggerKey().name());
        return closing(new SchedulerNode(new NodeParts(
                settings, store.withTime(clock).create(settings), types, noting, Runnable::run, clock, driver, seed)));
    }

    void execute(String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            execute(connection, statements);
        }
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    static long number(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }

    static void write(Transactor store, Consumer<ChangeSet> edit) {
        store.transact(transaction -> {
            ChangeSet changes = new ChangeSet();
            edit.accept(changes);
            transaction.apply(changes);
            return changes;
        });
    }

    static JobDetail job(String name) {
        return newJob(TYPE).withIdentity(name).storeDurably().build();
    }

    static Trigger trigger(String name, String job) {
        return newTrigger()
                .withIdentity(name)
                .forJob(JobKey.jobKey(job))
                .startAt(START)
                .build();
    }

    static StoredTrigger row(Trigger trigger) {
        return StoredTrigger.of(trigger, TYPE, 1, false, ZoneOffset.UTC, null, START);
    }

    static StoredTrigger row(String name) {
        return row(trigger(name, JOB.name()));
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start())
                .orTimeout(40, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
