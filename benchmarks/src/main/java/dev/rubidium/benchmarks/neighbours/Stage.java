package dev.rubidium.benchmarks.neighbours;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.monitoring.HealthProbe;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One node with default settings, on which the steady job is watched while a neighbour's script plays. */
final class Stage {
    static final String JOB_TYPE = "neighbour";

    /** What a script sets off goes on after its last call, so no watch is shorter than this unless it is told to be. */
    private static final Duration SHORTEST_WATCH = Duration.ofSeconds(8);

    /** How long the steady job's last occurrences and the script's last checks get after the watch. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final Duration LONGEST_START = Duration.ofMinutes(1);

    /** What a node is started with. */
    record Orders(Neighbour neighbour, int size, String url, long watchMillis) {}

    final Calls calls = new Calls();
    final SteadyJob steady = new SteadyJob();

    private final Orders orders;
    private final AtomicLong runs = new AtomicLong();
    private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
    private final CompletableFuture<Scheduler> started = new CompletableFuture<>();
    private volatile Instant end = Instant.MAX;
    private volatile Job work = context -> {};

    Stage(Orders orders) {
        this.orders = orders;
    }

    int size() {
        return orders.size();
    }

    String url() {
        return orders.url();
    }

    /** Runs one job under another scheduler's name, so that loading classes does not count as lateness. */
    void warmUp() throws InterruptedException {
        CountDownLatch ran = new CountDownLatch(1);
        try (Scheduler scheduler = builder(JdbcStore.url(url()))
                .name("warm-up")
                .jobFactory((type, context) -> any -> ran.countDown())
                .build()) {
            scheduler.scheduleJob(newJob(JOB_TYPE).build(), newTrigger().build());
            scheduler.start();
            require(ran.await(LONGEST_START.toSeconds(), TimeUnit.SECONDS), "the warm-up job did not run");
        }
    }

    SchedulerBuilder builder(JdbcStore store) {
        return SchedulerBuilder.newScheduler()
                .store(store)
                .jobType(SteadyJob.TYPE, SteadyJob.class)
                .jobType(JOB_TYPE, NeighbourJob.class)
                .jobFactory((type, context) -> type == SteadyJob.class ? steady : new NeighbourJob());
    }

    /** A node that is not started yet. */
    Scheduler newNode() {
        return builder(JdbcStore.url(url())).build();
    }

    /** Sets what the neighbour's jobs do once their time has passed. */
    void endRunsWith(Job lastStep) {
        work = lastStep;
    }

    /** Starts the node with the steady job, and with it the watch. Returns when the job is first due. */
    Scheduler start(Scheduler node) throws InterruptedException {
        return start(node, null);
    }

    /** The same, with the steady job under a limit. */
    Scheduler start(Scheduler node, @Nullable String limit) throws InterruptedException {
        node.start();
        Instant first = steady.schedule(node, limit);
        end = first.plusMillis(orders.watchMillis());
        started.complete(node);
        sleepUntil(first);
        return node;
    }

    boolean isWatched() {
        return Instant.now().isBefore(end);
    }

    /** Lets this share of the longest watch pass. */
    void pass(double share) throws InterruptedException {
        Thread.sleep((long) (orders.watchMillis() * share));
    }

    void awaitEnd() throws InterruptedException {
        sleepUntil(end);
    }

    /** Does this again and again, with a rest between, until the watch ends. */
    void repeat(Duration rest, Calls.Action action) throws Exception {
        while (isWatched()) {
            action.run();
            Thread.sleep(rest.toMillis());
        }
    }

    /** Does this on a thread of its own. If it throws, the neighbour has failed. */
    Thread inBackground(Calls.Action action) {
        Thread thread = new Thread(() -> {
            try {
                action.run();
            } catch (Exception | Error problem) {
                LoggerFactory.getLogger(Stage.class).error("{} failed", orders.neighbour(), problem);
                failure.compareAndSet(null, problem.toString());
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    void require(boolean condition, String otherwise) {
        if (!condition) {
            failure.compareAndSet(null, otherwise);
        }
    }

    /** Plays the script, and watches until it has ended or the time is up. The node is left running. */
    Observation watch() throws InterruptedException {
        Thread script = inBackground(() -> {
            try {
                orders.neighbour().script.play(this);
            } finally {
                started.complete(null);
            }
        });
        Scheduler node = started.completeOnTimeout(null, LONGEST_START.toSeconds(), TimeUnit.SECONDS)
                .join();
        if (node == null) {
            script.join(GRACE.toMillis());
            require(false, "the node did not start");
            return Observation.failed(orders.neighbour(), size(), String.valueOf(failure.get()));
        }
        Instant began = end.minusMillis(orders.watchMillis());
        script.join(Math.max(1, Duration.between(Instant.now(), end).toMillis()));
        end = earlier(end, Instant.now().plus(SHORTEST_WATCH));
        awaitEnd();

        Instant giveUp = end.plus(GRACE);
        while ((script.isAlive() || steady.missedUntil(end) > 0)
                && Instant.now().isBefore(giveUp)) {
            Thread.sleep(20);
        }
        return new Observation(
                orders.neighbour(),
                size(),
                Duration.between(began, end).toMillis(),
                steady.owedUntil(end).size(),
                steady.missedUntil(end),
                steady.worstLateness(end, Instant.now()).toMillis(),
                runs.get(),
                calls.longestOfEachName(),
                new HealthProbe(node::health, Duration.ZERO, System::nanoTime)
                        .get()
                        .status()
                        .name(),
                failure.get());
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }

    private static void sleepUntil(Instant time) throws InterruptedException {
        Thread.sleep(Math.max(0, Duration.between(Instant.now(), time).toMillis()));
    }

    private final class NeighbourJob implements Job {
        @Override
        public void execute(JobExecutionContext context) throws Exception {
            runs.incrementAndGet();
            Thread.sleep(orders.neighbour().runMillis);
            work.execute(context);
        }
    }
}
