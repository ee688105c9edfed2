package dev.rubidium.application.run;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.complete.Backlog;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The bounded pool. Each runner takes runs from one queue until it is empty, and starts one more runner as it takes
 * one. So slow jobs spread over all the workers at once, and quick ones do not pay for waking them.
 */
public final class Workers {
    /** A run that has waited this long for a worker goes back to the store, where another node can have it. */
    static final long MAX_WAIT_MICROS = 1_000_000;

    /** The mark follows a recoverable run this soon after it begins. Until then, other nodes list the run as reserved. */
    private static final Duration MARK_DELAY = Duration.ofMillis(200);

    private final NodeContext node;
    private final Executor executor;
    private final JobRunner runner;
    private final Membership membership;
    private final Backlog backlog;
    private final Demand demand;
    private final ReentrantLock lock = new ReentrantLock();
    private final RunQueue queue = new RunQueue();
    private final PendingRecalls pendingRecalls = new PendingRecalls();
    private final Set<Execution> running = new LinkedHashSet<>();
    private @Nullable FiringId begunBeyondMark;
    private int runners;
    private boolean runnerIsStarting;
    private volatile boolean accepting;

    /** A pool that takes no work until it is opened. */
    public Workers(
            NodeContext node,
            Executor executor,
            JobRunner runner,
            Membership membership,
            Backlog backlog,
            Demand demand) {
        this.node = node;
        this.executor = executor;
        this.runner = runner;
        this.membership = membership;
        this.backlog = backlog;
        this.demand = demand;
    }

    /** Takes work from now on. */
    public void open() {
        accepting = true;
        node.alarms().acquire().ring();
    }

    /** Takes no more work, and hands back what has not started. */
    public void close() {
        accepting = false;
        handBack(run -> true);
    }

    /** Whether it takes work. */
    public boolean isOpen() {
        return accepting;
    }

    /** Notes that an acquisition is beginning, so that a recall from now on reaches its runs. */
    public void expectDispatch() {
        lock.lock();
        try {
            pendingRecalls.begin();
        } finally {
            lock.unlock();
        }
    }

    /** Hands back the chosen runs that have not begun, so that they are decided on anew. */
    public void recall(Predicate<StoredRun> which) {
        lock.lock();
        try {
            pendingRecalls.add(which);
        } finally {
            lock.unlock();
        }
        handBack(run -> which.test(run.run()));
    }

    /** Queues committed claims, in order. They have been waiting for so long already, which counts against their second. */
    public void dispatch(List<Assignment> assignments, Duration waited) {
        long queuedAt = node.time().monotonicMicros() - waited.toNanos() / 1000;
        Duration left = Duration.of(MAX_WAIT_MICROS, ChronoUnit.MICROS).minus(waited);
        demand.taken(assignments);
        boolean start;
        lock.lock();
        try {
            Predicate<StoredRun> recalled = pendingRecalls.end().orElse(run -> false);
            if (assignments.isEmpty()) {
                return;
            }
            for (Assignment assignment : assignments) {
                Execution run = new Execution(assignment, runner, queuedAt);
                if (accepting && !left.isNegative() && !recalled.test(assignment.run())) {
                    queue.add(run);
                } else {
                    finish(run, unstarted(run));
                }
            }
            start = claimRunner();
            askToAdmit();
        } finally {
            lock.unlock();
        }
        node.alarms().watch().ringWithin(left);
        node.alarms().cancel().ringWithin(node.settings().pollInterval());
        if (start) {
            startRunner(false);
        }
    }

    /** The runs that have started and not ended. */
    public List<Firing> running() {
        return snapshot(false).stream().map(run -> run.run().firing()).toList();
    }

    /** Whether the calling thread is inside a job or one of its listeners. */
    public boolean runsCurrentThread() {
        return snapshot(false).stream().anyMatch(run -> run.runsOn(Thread.currentThread()));
    }

    /** Cancels these runs, as far as they are on this node and have not been cancelled yet. */
    public void cancel(Set<FiringId> ids) {
        interrupt(
                run -> ids.contains(run.firingId()) && run.interruption() != Interruption.CANCELLED,
                Interruption.CANCELLED);
    }

    /** Interrupts every run, at a shutdown's deadline. */
    public void interruptAll() {
        interrupt(run -> true, Interruption.SHUTDOWN);
    }

    /** Interrupts the runs of a member that others have recovered. */
    public void abandon(long member) {
        interrupt(run -> run.firingId().node() == member, Interruption.LEASE_LOST);
    }

    void interrupt(Predicate<Execution> which, Interruption reason) {
        long now = node.time().monotonicMicros();
        for (Execution run : snapshot(true)) {
            if (which.test(run)) {
                run.interrupt(reason, now);
                node.alarms().cancel().ringWithin(Cancellations.PATIENCE);
            }
        }
    }

    List<Execution> snapshot(boolean withQueued) {
        lock.lock();
        try {
            List<Execution> runs = new ArrayList<>(running);
            if (withQueued) {
                queue.copyTo(runs);
            }
            return runs;
        } finally {
            lock.unlock();
        }
    }

    /** For each run that is queued or running, whether it is running. */
    Map<FiringId, Boolean> whetherBegun() {
        lock.lock();
        try {
            return snapshot(true).stream().collect(Collectors.toMap(Execution::firingId, running::contains));
        } finally {
            lock.unlock();
        }
    }

    /** Hands back the chosen runs of the queue, and returns when the first of the rest was queued. */
    long handBack(Predicate<Execution> which) {
        long oldest;
        boolean start;
        lock.lock();
        try {
            // Under the lock, so that the starter sees each run either in the queue or in the backlog.
            queue.remove(which).forEach(run -> finish(run, unstarted(run)));
            oldest = queue.oldestQueuedAt();
            start = queue.releaseFreeHead() && claimRunner();
            askToAdmit();
        } finally {
            lock.unlock();
        }
        if (start) {
            startRunner(false);
        }
        return oldest;
    }

    /** Where the mark should move: to the last held run for which a worker is free, or to one that began without it. */
    @Nullable
    FiringId nextMark() {
        lock.lock();
        try {
            FiringId held = queue.lastOfFirstHeld(node.settings().workers() - running.size() - queue.readyCount());
            return held != null ? held : begunBeyondMark;
        } finally {
            lock.unlock();
        }
    }

    /** Lets the held runs up to this one start. */
    void admitThrough(FiringId last) {
        boolean start;
        lock.lock();
        try {
            queue.admitThrough(last);
            if (begunBeyondMark != null && begunBeyondMark.sequence() <= last.sequence()) {
                begunBeyondMark = null;
            }
            start = claimRunner();
            askToAdmit();
        } finally {
            lock.unlock();
        }
        if (start) {
            startRunner(false);
        }
    }

    private void askToAdmit() {
        if (queue.holdsAny()) {
            demand.wakeGivenRoom(node.alarms().start(), running.size() + queue.readyCount());
        }
    }

    private boolean claimRunner() {
        if (queue.readyCount() == 0
                || runnerIsStarting
                || runners >= node.settings().workers()) {
            return false;
        }
        runners++;
        runnerIsStarting = true;
        return true;
    }

    private void startRunner(boolean fromRunner) {
        // An executor may run the task on the calling thread. A runner inside a runner would reverse the order.
        AtomicReference<@Nullable Thread> caller = new AtomicReference<>(fromRunner ? Thread.currentThread() : null);
        try {
            executor.execute(() -> {
                if (Thread.currentThread().equals(caller.get())) {
                    giveUpRunner();
                } else {
                    drain();
                }
            });
        } catch (RuntimeException | OutOfMemoryError refused) {
            giveUpRunner();
            if (!fromRunner) {
                node.listeners().report("The executor refused a job, which is tried again", refused);
            }
        } finally {
            caller.set(null);
        }
    }

    private void giveUpRunner() {
        lock.lock();
        try {
            runners--;
            runnerIsStarting = false;
        } finally {
            lock.unlock();
        }
    }

    private void drain() {
        for (Execution run = next(null); run != null; run = next(run)) {
            Ending ending;
            try {
                // Once the lease has lapsed, another node may be running this occurrence already.
                ending = membership.holds(run.firingId().node()) ? runner.run(run) : unstarted(run);
            } catch (Throwable failure) {
                ending = runner.broken(run, failure);
            }
            finish(run, ending);
        }
    }

    private @Nullable Execution next(@Nullable Execution finished) {
        Execution next;
        boolean another;
        lock.lock();
        try {
            if (finished == null) {
                runnerIsStarting = false;
            } else {
                running.remove(finished);
                askToAdmit();
            }
            next = queue.poll();
            if (next == null) {
                runners--;
                return null;
            }
            running.add(next);
            if (next.claim().reserved() && next.claim().recoverable()) {
                begunBeyondMark = next.firingId();
                node.alarms().start().ringWithin(MARK_DELAY);
            }
            another = claimRunner();
        } finally {
            lock.unlock();
        }
        if (another) {
            startRunner(true);
        }
        return next;
    }

    private Ending unstarted(Execution run) {
        run.end();
        return Ending.handedBack(run.run());
    }

    private void finish(Execution run, Ending ending) {
        RunState.Claimed claim = run.claim();
        // Other work may wait for the limits that this run frees. In a burst, results are stored so often that a
        // non-concurrent job need not ask for a commit of its own.
        boolean limited = claim.limit() != null || (!claim.concurrent() && !demand.isRushing());
        boolean ran = ending.entry() != null;
        backlog.add(ending, limited || run.assignment().awaited() || !ran || !accepting);
        demand.finished(run.assignment(), ran);
    }
}
