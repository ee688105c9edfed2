package dev.rubidium.application.acquire;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.complete.Backlog;
import dev.rubidium.application.context.FencedException;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.run.Assignment;
import dev.rubidium.application.run.Demand;
import dev.rubidium.application.run.Workers;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes due triggers, in one transaction with a constant number of statements, and hands them to the workers after the
 * commit. It waits for no lock but its own member's.
 */
public final class Acquirer implements Duty {
    /** The pause when what is due is in other nodes' hands. */
    private static final Duration WHILE_OTHERS_HOLD_IT = Duration.ofMillis(20);

    private final NodeContext node;
    private final Transactions transactions;
    private final Membership membership;
    private final Workers workers;
    private final Demand demand;
    private final Backlog backlog;
    private final HeadStart headStart;
    private final Jam jam = new Jam();
    private volatile boolean working;
    private volatile Transactions.@Nullable Attempt<Round> inDoubt;
    private @Nullable Instant expectedDue;

    /** Feeds these workers. */
    public Acquirer(
            NodeContext node,
            Transactions transactions,
            Membership membership,
            Workers workers,
            Demand demand,
            Backlog backlog) {
        this.node = node;
        this.transactions = transactions;
        this.membership = membership;
        this.workers = workers;
        this.demand = demand;
        this.backlog = backlog;
        this.headStart = new HeadStart(node);
    }

    /** Whether it holds no firing that the workers have yet to hear of. */
    public boolean isIdle() {
        return !working && inDoubt == null;
    }

    @Override
    public Duration step() {
        working = true;
        try {
            resolveDoubt();
            return workers.isOpen() ? membership.asMember(this::acquire) : UNTIL_WOKEN;
        } catch (HeadStart.NotYetDue early) {
            expectedDue = null;
            return HeadStart.TICK;
        } finally {
            working = false;
        }
    }

    private Duration acquire(long member) {
        if (demand.plan(!backlog.holdsHandBacks()) <= 0 || backlog.isFull()) {
            demand.fellBehind(!backlog.isFull());
            return node.settings().pollInterval();
        }
        Instant expected = expectedDue;
        if (expected == null
                || !headStart.isNear(expected, node.clock().horizon(node.clock().now()))) {
            Duration wait = poll(null);
            if (wait.compareTo(Duration.ZERO) > 0) {
                return wait;
            }
        }
        Transactions.Attempt<Round> attempt = transactions.attempt(work -> lockAndFire(work, member));
        OutcomeUnknownException doubt = attempt.doubt();
        if (doubt != null) {
            inDoubt = attempt;
            throw doubt;
        }
        Round round = attempt.result();
        workers.dispatch(round.fired().assignments());
        transactions.publishWithoutWaking(attempt);

        boolean lookedPast = jam.from() != null;
        jam.note(round.due(), round.mayHaveMore(), round.fired().assignments().size(), round.now());
        if (round.mayHaveMore() || lookedPast) {
            expectedDue = round.now();
            demand.fellBehind(true);
            return node.settings().pollInterval();
        }
        return poll(round.due().isEmpty() ? round.now() : null);
    }

    private Round lockAndFire(UnitOfWork work, long member) {
        Instant began = node.clock().horizon(work.fence(member, LockMode.SHARE));
        Instant now = headStart.reach(began);
        // Counted after the fence, when the last batch of quick jobs has had time to end.
        int room = Math.max(1, demand.room());
        int count = jam.batchSize(room);
        List<StoredTrigger> due = work.tx().lockDue(node.jobTypes().get(), jam.from(), now, count);
        DueBatch.Fired fired = new DueBatch(work, due, now).fire(member, room, demand.freeWorkers());
        if (now.isAfter(began) && !due.isEmpty()) {
            headStart.holdUntilDue(work);
        }
        return new Round(now, due, fired, due.size() == count || fired.decided() < due.size());
    }

    /**
     * Asks when the next trigger is due, and returns the wait.
     *
     * @param foundNothingAt the time of an acquisition that has just come back empty
     */
    private Duration poll(@Nullable Instant foundNothingAt) {
        StoreReader.NextDue next =
                node.store().read(reader -> reader.nextDue(node.jobTypes().get()));
        node.clock().sync(next.now());
        demand.caughtUp();
        Instant dueAt = next.dueAt();
        expectedDue = dueAt;
        Duration interval = node.settings().pollInterval();
        if (dueAt == null) {
            return interval;
        }
        if (foundNothingAt != null && !dueAt.isAfter(foundNothingAt)) {
            return WHILE_OTHERS_HOLD_IT;
        }
        Duration wait = headStart.aimAt(dueAt, node.clock().horizon(next.now()));
        return wait.compareTo(interval) < 0 ? wait : interval;
    }

    /** Finds out whether an acquisition whose commit got no answer took place, and if so runs its firings. */
    private void resolveDoubt() {
        Transactions.Attempt<Round> attempt = inDoubt;
        if (attempt == null) {
            return;
        }
        List<Assignment> assignments = attempt.result().fired().assignments();
        try {
            if (!assignments.isEmpty()
                    && transactions.settledOwnership(assignments.get(0).firing().id())) {
                workers.dispatch(assignments);
                transactions.publish(attempt);
            }
        } catch (FencedException fenced) {
            membership.lose(fenced.member());
        }
        inDoubt = null;
    }

    private record Round(Instant now, List<StoredTrigger> due, DueBatch.Fired fired, boolean mayHaveMore) {}
}
