package dev.rubidium.benchmarks.chaos;

import static java.util.stream.Collectors.groupingBy;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.query.RunningJob;
import dev.rubidium.testdb.PrivateServer;
import dev.rubidium.testdb.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Three nodes under load: first some kills in peace, then random faults, then time to finish. */
final class ChaosRun implements AutoCloseable {
    /** It takes any data of the run, but not what {@link Kind#OVERSIZED} saves. */
    static final String SERVER_OPTION = "--max-allowed-packet=4M";

    private static final Duration WARM_UP = Duration.ofSeconds(3);

    private final ChaosOptions options;
    private final PrivateServer server;
    private final Path folder;
    private final Consumer<String> progress;
    private final List<Host> hosts;
    private final Scheduler client;
    private final TestDatabase database;
    private final Promises promises = new Promises();
    private final Load load;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Timeline.Episode> inflicted = new ConcurrentLinkedQueue<>();

    /** The ledgers and logs go to the folder. */
    ChaosRun(ChaosOptions options, PrivateServer server, Path folder, Consumer<String> progress) {
        this.options = options;
        this.server = server;
        this.folder = folder;
        this.progress = progress;
        this.database = server.newDatabase();
        this.hosts = Timeline.HOSTS.stream()
                .map(name -> new Host(name, database, options.lease(), folder))
                .toList();
        SchedulerSettings settings = SchedulerSettings.defaults().withNodeName("client");
        this.client = new SchedulerNode(NodeParts.onThreads(
                settings,
                JdbcStore.url(database.url()).create(settings),
                new JobTypes(),
                (type, context) -> {
                    throw new IllegalStateException("The client runs no jobs");
                },
                null));
        this.load = new Load(client, promises);
    }

    ChaosReport run() throws IOException, InterruptedException, ExecutionException {
        awaitAll(hosts.stream()
                .<Future<?>>map(host -> threads.submit(host::start))
                .toList());
        Instant start = client.now().plusSeconds(1);
        Instant end = start.plus(options.duration());
        load.schedule(start, end);
        List<Future<?>> tasks = new ArrayList<>();
        for (Caller caller : callers()) {
            tasks.add(threads.submit(() -> {
                caller.callUntil(end);
                return true;
            }));
        }

        List<Kill> kills = new ArrayList<>();
        Instant next = start.plus(WARM_UP);
        for (int n = 0; n < options.calmKills(); n++) {
            sleepUntil(next);
            kills.add(killBusyNode());
            next = next.plus(options.timePerCalmKill());
        }

        Instant first = next;
        List<Blow> plan = Blow.plan(
                options.seed(), Duration.between(first, end), options.faultInterval(), options.lease(), hosts.size());
        // Each node and the database suffer one fault at a time, but those of different victims overlap.
        plan.stream()
                .collect(groupingBy(blow -> blow.fault().hitsDatabase() ? -1 : blow.host()))
                .values()
                .forEach(blows -> tasks.add(threads.submit(() -> inflict(blows, first))));
        awaitAll(tasks);

        progress.accept("Letting the cluster finish");
        List<String> leftOver = awaitDrained();
        awaitAll(hosts.stream()
                .<Future<?>>map(host -> threads.submit(host::stopGracefully))
                .toList());
        Timeline timeline = new Timeline(new Span(start, end), options.lease(), List.copyOf(inflicted));
        return ChaosReport.of(
                options,
                kills,
                new Evidence(promises, timeline, Ledger.readAll(folder), load.history(), leftOver, outOfMemory()));
    }

    private List<Caller> callers() {
        Random seeds = new Random(options.seed());
        // Longer than a node waits for a row lock.
        Duration open = options.lease().multipliedBy(2).plusSeconds(4);
        return List.of(
                load,
                new DataCaller(client, promises, new Random(seeds.nextLong())),
                new TransactionCaller(client, promises, new Random(seeds.nextLong()), database.dataSource(), open),
                new TransactionCaller(client, promises, new Random(seeds.nextLong()), database.dataSource(), open),
                new KeyCaller(client, promises, new Random(seeds.nextLong())),
                new PauseCaller(client, promises, new Random(seeds.nextLong())),
                new GroupCaller(client));
    }

    /** A node survives some of these errors, so only its log tells. */
    private List<String> outOfMemory() throws IOException {
        List<String> found = new ArrayList<>();
        try (var logs = Files.newDirectoryStream(folder, "*.log")) {
            for (Path log : logs) {
                if (Files.readString(log, StandardCharsets.ISO_8859_1).contains(OutOfMemoryError.class.getName())) {
                    found.add("see " + log);
                }
            }
        }
        return found;
    }

    /** The victim has just begun a slow recoverable job, so there is work to resume. */
    private Kill killBusyNode() throws InterruptedException {
        String busy =
                load.newestRunOf(Kind.SLOW_RECOVERABLE).map(RunningJob::node).orElse("");
        Host victim = hosts.stream()
                .filter(host -> host.nodeName().equals(busy))
                .findAny()
                .orElse(hosts.get(0));
        Kill kill = new Kill(victim.nodeName(), Instant.now());
        inflict(Fault.KILL, victim, Duration.ZERO);
        return kill;
    }

    private int inflict(List<Blow> blows, Instant first) throws InterruptedException {
        for (Blow blow : blows) {
            sleepUntil(first.plus(blow.at()));
            inflict(blow.fault(), hosts.get(blow.host()), blow.length());
        }
        return blows.size();
    }

    private void inflict(Fault fault, Host host, Duration length) throws InterruptedException {
        progress.accept(fault + (fault.hitsDatabase() ? "" : " (" + host.nodeName() + ")"));
        Instant from = Instant.now();
        fault.inflict(host, server, length);
        inflicted.add(new Timeline.Episode(fault, host.name(), new Span(from, Instant.now())));
    }

    /** Waits for the store to empty, and returns what is left if nothing has moved for long enough to recover a node. */
    private List<String> awaitDrained() throws InterruptedException {
        Duration patience = options.lease().multipliedBy(3).plusSeconds(15);
        List<String> left = List.of("the store did not answer");
        Instant giveUp = Instant.now().plus(patience);
        while (!left.isEmpty() && Instant.now().isBefore(giveUp)) {
            Thread.sleep(500);
            try {
                List<String> now = load.leftOver();
                if (!now.equals(left)) {
                    left = now;
                    giveUp = Instant.now().plus(patience);
                }
            } catch (StoreException staleConnection) {
                progress.accept(String.valueOf(staleConnection.getMessage()));
            }
        }
        return left;
    }

    private static void sleepUntil(Instant time) throws InterruptedException {
        Thread.sleep(Math.max(0, Duration.between(Instant.now(), time).toMillis()));
    }

    private static void awaitAll(List<Future<?>> tasks) throws InterruptedException, ExecutionException {
        for (Future<?> task : tasks) {
            task.get();
        }
    }

    /** Ends every node, a frozen one too. It may be called from a shutdown hook. */
    @Override
    public void close() {
        threads.shutdownNow();
        hosts.forEach(Host::close);
        client.close();
    }
}
