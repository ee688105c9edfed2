package dev.rubidium.cluster;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.cluster.TestCluster.job;
import static dev.rubidium.cluster.TestCluster.settings;
import static dev.rubidium.cluster.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerQuery;
import dev.rubidium.testdb.TcpProxy;
import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Nodes on one real database, whose jobs do what the test says. Closing it checks that they kept the lock order. */
final class TestCluster implements AutoCloseable {
    static final String JOB_TYPE = "scripted";

    /** For a node that is to be taken for dead. */
    static final Duration SHORT_LEASE = Duration.ofSeconds(2);

    /** For the others, which a busy machine must not make look dead. */
    private static final Duration LEASE = Duration.ofSeconds(10);

    /** A run that has begun. */
    record Started(String job, String node, Occurrence occurrence, Instant at) {}

    final TestDatabase database;

    /** A scheduler that is never started. */
    final Scheduler client;

    private final List<TestNode> nodes = new CopyOnWriteArrayList<>();
    private final List<Latch> latches = new CopyOnWriteArrayList<>();
    private final Map<String, Job> scripts = new ConcurrentHashMap<>();
    private final Queue<Started> started = new ConcurrentLinkedQueue<>();
    private final AtomicInteger others = new AtomicInteger();

    TestCluster() {
        this(TestDatabases.fresh());
    }

    TestCluster(TestDatabase database) {
        this.database = database;
        this.client = node(settings("client"), JdbcStore.url(database.url())).scheduler;
    }

    static JobBuilder job(String name) {
        return newJob(JOB_TYPE).withIdentity(name);
    }

    static SchedulerSettings settings(String node) {
        return SchedulerSettings.defaults()
                .withNodeName(node)
                .withLease(LEASE)
                .withPollInterval(Duration.ofMillis(100));
    }

    TestNode node(String name) {
        return node(settings(name));
    }

    TestNode node(String name, Duration lease) {
        return node(settings(name).withLease(lease));
    }

    TestNode node(SchedulerSettings settings) {
        return node(settings, TimeSource.SYSTEM);
    }

    /** A node that reaches the database through a proxy of its own. */
    TestNode node(SchedulerSettings settings, TimeSource time) {
        TcpProxy network = database.newProxy();
        return add(new TestNode(settings, JdbcStore.url(network.url()), network, time, this::run));
    }

    TestNode node(SchedulerSettings settings, JobStoreFactory stores) {
        return add(new TestNode(settings, stores, null, TimeSource.SYSTEM, this::run));
    }

    private TestNode add(TestNode node) {
        nodes.add(node);
        return node;
    }

    /** A latch that opens at the end of the test, at the latest. */
    Latch latch() {
        Latch latch = new Latch();
        latches.add(latch);
        return latch;
    }

    /** Says what a job does. Without a script it returns at once. */
    void script(String job, Job script) {
        scripts.put(job, script);
    }

    /** Makes a job's runs on one node stop at the latch that is returned. */
    Latch hold(String job, String node) {
        Latch latch = latch();
        script(job, context -> {
            if (context.nodeName().equals(node)) {
                latch.pass();
            }
        });
        return latch;
    }

    void runNow(JobBuilder job) {
        client.scheduleJob(job.build(), newTrigger().build());
    }

    /** Runs a job that has nothing to do with the others, and waits until its end is stored. */
    void runOther() {
        String name = "other-" + others.incrementAndGet();
        runNow(job(name));
        eventually(() -> assertThat(outcomes(name)).containsExactly(Outcome.SUCCEEDED));
    }

    private void run(JobExecutionContext context) throws Exception {
        String job = context.jobKey().name();
        started.add(new Started(job, context.nodeName(), context.occurrence(), Instant.now()));
        scripts.getOrDefault(job, nothing -> {}).execute(context);
    }

    List<Started> started() {
        return List.copyOf(started);
    }

    List<Started> started(String job) {
        return started.stream().filter(run -> run.job().equals(job)).toList();
    }

    List<Run> history(String job) {
        return client.history(HistoryQuery.all().ofJob(JobKey.jobKey(job)).limit(Page.MAX_SIZE))
                .items();
    }

    List<Outcome> outcomes(String job) {
        return history(job).stream().map(Run::outcome).toList();
    }

    /** How many entries of the history, of any job, have this outcome. */
    int count(Outcome outcome) {
        int count = 0;
        for (HistoryQuery query = HistoryQuery.all().withOutcome(outcome).limit(Page.MAX_SIZE); ; ) {
            Page<Run> page = client.history(query);
            count += page.items().size();
            if (!page.hasMore()) {
                return count;
            }
            query = query.after(page.items().get(page.items().size() - 1).id());
        }
    }

    Member member(String node) {
        List<Member> named = client.nodes().stream()
                .filter(member -> member.name().equals(node))
                .toList();
        assertThat(named).as("members named " + node).hasSize(1);
        return named.get(0);
    }

    /** Waits until a node, as one and the same member, has checked in for so many more leases. */
    void awaitLeasesOf(String node, int leases) {
        Member before = member(node);
        Instant until = before.checkedInAt().plus(before.lease().multipliedBy(leases));
        eventually(() -> assertThat(member(node).checkedInAt()).isAfter(until));
        assertThat(member(node).id()).isEqualTo(before.id());
    }

    /** The first page of the runs that are owed in this state. */
    List<OwedRun> owed(OwedRun.State state) {
        return client.owedRuns(OwedRunQuery.all().limit(Page.MAX_SIZE)).items().stream()
                .filter(run -> run.state() == state)
                .toList();
    }

    void awaitStoreTime(Instant time) {
        eventually(() -> assertThat(client.now()).isAfter(time));
    }

    void awaitBlockedTriggers(int count) {
        eventually(() -> assertThat(client.triggers(TriggerQuery.all().inState(TriggerState.BLOCKED))
                        .items())
                .hasSize(count));
    }

    /** Waits until no trigger is left and no run is owed, so that nothing more can happen. */
    void awaitDrained() {
        eventually(() -> {
            assertThat(client.triggers(TriggerQuery.all().limit(3)).items()).isEmpty();
            assertThat(client.owedRuns(OwedRunQuery.all().limit(3)).items()).isEmpty();
        });
    }

    @Override
    public void close() {
        latches.forEach(Latch::open);
        nodes.stream().filter(node -> node.network != null).forEach(node -> node.network.heal());
        try (database) {
            nodes.stream()
                    .map(node -> Waits.inBackground(() -> node.scheduler.shutdown(Duration.ofSeconds(5))))
                    .toList()
                    .forEach(Waits::resultOf);
        } finally {
            nodes.stream().filter(node -> node.network != null).forEach(node -> node.network.close());
        }
        assertThat(nodes).flatMap(TestNode::lockOrderBreaches).isEmpty();
    }
}
