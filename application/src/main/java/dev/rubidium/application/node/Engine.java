package dev.rubidium.application.node;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerException;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.ShutdownReport;
import dev.rubidium.application.acquire.Acquirer;
import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.complete.Backlog;
import dev.rubidium.application.complete.Completer;
import dev.rubidium.application.context.Alarms;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Alarm;
import dev.rubidium.application.duty.Driver;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.duty.SupervisedDuty;
import dev.rubidium.application.history.ActivityWriter;
import dev.rubidium.application.history.Pruner;
import dev.rubidium.application.history.Tally;
import dev.rubidium.application.inspect.HealthCheck;
import dev.rubidium.application.inspect.StallReporter;
import dev.rubidium.application.misfire.MisfireHandler;
import dev.rubidium.application.queue.QueueSweeper;
import dev.rubidium.application.recover.ClockRepair;
import dev.rubidium.application.recover.Recoverer;
import dev.rubidium.application.removal.OrphanSweeper;
import dev.rubidium.application.run.BegunRuns;
import dev.rubidium.application.run.Cancellations;
import dev.rubidium.application.run.Demand;
import dev.rubidium.application.run.JobRunner;
import dev.rubidium.application.run.Starter;
import dev.rubidium.application.run.Watchdog;
import dev.rubidium.application.run.Workers;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.query.Health;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Wires a node's background duties together, and starts and stops them in the right order. */
final class Engine {
    private static final Duration MAX_BACK_OFF = Duration.ofSeconds(1);

    /** What interrupted runs, and then the store, each get after a shutdown's deadline. */
    private static final Duration LAST_WAIT = Duration.ofSeconds(3);

    private final NodeContext node;
    private final Driver driver;
    private final @Nullable ExecutorService ownExecutor;
    private final Membership membership;
    private final Backlog backlog;
    private final Demand demand;
    private final JobRunner runner;
    private final Workers workers;
    private final Acquirer acquirer;
    private final BegunRuns begunRuns;
    private final Cancellations cancellations;
    private final HealthCheck healthCheck;
    private final ActivityWriter activity;
    private final List<SupervisedDuty> duties = new ArrayList<>();
    private volatile boolean started;

    Engine(NodeContext node, NodeParts parts, Scheduler scheduler, Transactions transactions, Tally tally) {
        this.node = node;
        this.driver = parts.driver();
        this.ownExecutor = parts.executor() == null ? newPool(node.settings()) : null;
        this.membership = new Membership(node, transactions);
        this.backlog = new Backlog(node);
        this.demand = new Demand(node);
        this.runner = new JobRunner(node, scheduler, parts.jobTypes(), parts.jobFactory());
        Executor executor = Objects.requireNonNull(ownExecutor != null ? ownExecutor : parts.executor());
        this.workers = new Workers(node, executor, runner, membership, backlog, demand);
        this.acquirer = new Acquirer(node, transactions, membership, workers, demand, backlog);
        this.begunRuns = new BegunRuns(workers, backlog);
        this.cancellations = new Cancellations(node, transactions, membership, workers, begunRuns);
        this.healthCheck = new HealthCheck(node, begunRuns);
        this.activity = new ActivityWriter(node, transactions, tally);
        membership.onLoss(workers::abandon);

        Alarms alarms = node.alarms();

        supervise("check in", membership, alarms.checkIn());
        supervise("recover nodes", new Recoverer(transactions, membership), alarms.recover());
        supervise("watch runs", new Watchdog(node, workers), alarms.watch());
        supervise("store results", new Completer(transactions, membership, backlog), alarms.complete());
        supervise("remove jobs", new OrphanSweeper(node, transactions, membership), alarms.removeJobs());
        supervise("start runs", new Starter(node, membership, workers, backlog), alarms.start());
        supervise("acquire triggers", acquirer, alarms.acquire());
        supervise(
                "handle misfires",
                new MisfireHandler(node, transactions, membership, workers, demand),
                alarms.misfire());
        supervise("cancel runs", cancellations, alarms.cancel());
        supervise("release blocked work", new QueueSweeper(node, transactions, membership), alarms.release());
        supervise("prune the history", new Pruner(node, transactions, membership, tally, demand), alarms.prune());
        supervise("store activity", activity, alarms.activity());
        supervise("follow the clock", new ClockRepair(node, transactions), new Alarm(node.time()));
        supervise("report stalls", new StallReporter(node), new Alarm(node.time()));
        node.listeners().keepOffThreads(this::runsDutyOnCurrentThread);
    }

    BegunRuns begunRuns() {
        return begunRuns;
    }

    Cancellations cancellations() {
        return cancellations;
    }

    Workers workers() {
        return workers;
    }

    /** Whether the calling thread does this node's work, for which a stop would wait. */
    boolean runsCurrentThread() {
        return workers.runsCurrentThread()
                || runsDutyOnCurrentThread()
                || node.listeners().runsCurrentThread();
    }

    private boolean runsDutyOnCurrentThread() {
        for (SupervisedDuty duty : duties) {
            if (duty.runsCurrentThread()) {
                return true;
            }
        }
        return false;
    }

    void runAside(String purpose, Runnable task) {
        driver.runAside("rubidium-" + node.settings().name() + "-" + purpose, task);
    }

    void start() {
        membership.setStandby(false);
        if (!started) {
            membership.join();
            started = true;
            driver.start(List.copyOf(duties));
        }
        workers.open();
    }

    void standby() {
        workers.close();
        membership.setStandby(true);
    }

    /** Check-ins stop last, so that no peer takes a slow stop for a death. */
    ShutdownReport stop(Duration deadline) {
        if (!started) {
            return ShutdownReport.CLEAN;
        }
        membership.prepareToLeave();
        standby();
        runner.signalShutdown();
        node.alarms().complete().ring();
        BooleanSupplier runsEnded = () -> acquirer.isIdle() && demand.isIdle();
        List<Firing> interrupted = List.of();
        if (!driver.await(() -> runsEnded.getAsBoolean() && backlog.isEmpty(), deadline)) {
            interrupted = workers.running();
            workers.interruptAll();
        }
        // A caller that was interrupted has given up the wait for jobs, but their results are still worth storing.
        boolean callerInterrupted = Thread.interrupted();
        driver.await(runsEnded, LAST_WAIT);
        driver.await(backlog::isEmpty, LAST_WAIT);
        driver.stop();
        driver.await(node.listeners()::isIdle, LAST_WAIT);
        List<Firing> unfinished = Stream.concat(
                        demand.isIdle() ? Stream.empty() : workers.running().stream(),
                        backlog.waitingFor(Duration.ZERO).stream())
                .distinct()
                .toList();
        leave(unfinished);
        if (callerInterrupted) {
            Thread.currentThread().interrupt();
        }
        return new ShutdownReport(interrupted, unfinished);
    }

    Health health() {
        List<String> problems = new ArrayList<>(node.listeners().problems());
        duties.stream()
                .filter(SupervisedDuty::keepsFailing)
                .forEach(duty -> problems.add("This node keeps failing to " + duty.name()));
        backlog.waitingFor(HealthCheck.PATIENCE).stream()
                .map(Firing::job)
                .distinct()
                .limit(3)
                .forEach(job -> problems.add("This node cannot store the end of a run of job " + job
                        + ": the store is failing, or an open transaction has changed that job or its trigger"));
        return healthCheck.check(
                !started || membership.member().isPresent(), workers.running().size(), problems);
    }

    private void leave(List<Firing> unfinished) {
        if (ownExecutor != null) {
            ownExecutor.shutdown();
        }
        unfinished.stream()
                .map(Firing::job)
                .distinct()
                .limit(20)
                .forEach(job -> node.listeners()
                        .report(
                                "A run of job " + job + " was unfinished at shutdown. It is recovered after one lease",
                                null));
        try {
            membership.leave();
            activity.step();
        } catch (SchedulerException failure) {
            node.listeners().report("The node could not sign off. Others recover it after one lease", failure);
        }
    }

    private void supervise(String name, Duty duty, Alarm alarm) {
        Duration backOff =
                Collections.min(List.of(MAX_BACK_OFF, membership.interval().dividedBy(2)));
        duties.add(new SupervisedDuty(name, duty, alarm, node.time(), backOff, node.listeners()::report));
    }

    /** Workers are daemons, so that a job that ignores its interrupt cannot keep a stopped program alive. */
    private static ExecutorService newPool(SchedulerSettings settings) {
        AtomicInteger count = new AtomicInteger();
        return Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "rubidium-" + settings.name() + "-worker-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        });
    }
}
