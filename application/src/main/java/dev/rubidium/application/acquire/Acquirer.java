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
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.TooLargeException;
import dev.rubidium.domain.internal.decision.Decision;
import dev.rubidium.domain.internal.stored.Queued;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Claims due work, in one transaction with a constant number of statements, and hands it to the workers after the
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
    private final DueSearch search;
    private final BusyRows busyRows;
    private final SizeLimit sizeLimit = new SizeLimit();
    private volatile boolean working;
    private volatile Transactions.@Nullable Attempt<Round> inDoubt;
    private long doubtedSince;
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
        this.search = new DueSearch(node);
        this.busyRows = new BusyRows(node);
    }

    /** Whether it holds no run that the workers have yet to hear of. */
    public boolean isIdle() {
        return !working && inDoubt == null;
    }

    @Override
    public Duration step() {
        working = true;
        try {
            resolveDoubt();
            return workers.isOpen() ? membership.asMember(this::acquire) : UNTIL_WOKEN;
        } catch (TooLargeException | OutOfMemoryError failure) {
            sizeLimit.exceeded(failure);
            throw failure;
        } finally {
            working = false;
        }
    }

    private Duration acquire(long member) {
        if (demand.plan(!backlog.holdsHandBacks()) <= 0 || backlog.isFull()) {
            demand.fellBehind(!backlog.isFull());
            return node.settings().pollInterval();
        }
        // Clocks are read in whole milliseconds, so this node's estimate can be one behind the store's.
        if (expectedDue == null
                || expectedDue.isAfter(
                        node.clock().horizon(node.clock().now()).plus(node.batchingDelay(Duration.ofMillis(1))))) {
            Duration wait = poll(null);
            if (wait.compareTo(Duration.ZERO) > 0) {
                return wait;
            }
        }
        workers.expectDispatch();
        long beganAt = node.time().monotonicMicros();
        Transactions.Attempt<Round> attempt = transactions.attempt(work -> lockAndClaim(work, member));
        OutcomeUnknownException doubt = attempt.doubt();
        if (doubt != null) {
            doubtedSince = beganAt;
            inDoubt = attempt;
            throw doubt;
        }
        Round round = attempt.result();
        workers.dispatch(round.assignments(), Duration.ZERO);
        transactions.publishWithoutWaking(attempt);
        sizeLimit.kept();

        boolean lookedPast = search.looksPastCrowd();
        search.note(round.decided(), round.mayHaveMore(), round.assignments(), round.now());
        if (round.mayHaveMore() || lookedPast) {
            expectedDue = round.now();
            demand.fellBehind(true);
            return node.settings().pollInterval();
        }
        return poll(round.decided().isEmpty() ? round.now() : null);
    }

    private Round lockAndClaim(UnitOfWork work, long member) {
        Instant now = node.clock().horizon(work.fence(member, LockMode.SHARE));
        RowReader.NextDue heads = work.tx().nextDue(node.jobTypes().get());
        // Counted as late as possible, when the last batch of quick jobs has had time to end.
        int room = Math.max(1, demand.room());
        int count = sizeLimit.cap(search.batchSize(room));
        List<Queued> due = search.lock(work.tx(), heads, now, count);
        sizeLimit.trying(due);
        if (due.isEmpty()) {
            return new Round(now, due, List.of(), false);
        }
        DueBatch batch = new DueBatch(work, due, now);
        List<Decision> decisions = batch.decide(
                room, backlog, busyRows, sizeLimit::refusal, () -> search.findsLiveWorkBeside(work.tx(), due, now));
        List<Assignment> assignments = batch.write(decisions, member, demand.freeWorkers());
        return new Round(
                now,
                due.subList(0, decisions.size()),
                assignments,
                due.size() == count || decisions.size() < due.size());
    }

    /**
     * Asks when work is next due, and returns the wait.
     *
     * @param foundNothingAt the time of an acquisition that has just come back empty
     */
    private Duration poll(@Nullable Instant foundNothingAt) {
        long askedAt = node.time().monotonicMicros();
        RowReader.NextDue next =
                node.store().read(reader -> reader.nextDue(node.jobTypes().get()));
        node.clock().sync(next.now(), askedAt);
        demand.caughtUp();
        Instant dueAt = next.earliest().orElse(null);
        expectedDue = dueAt;
        Duration interval = node.settings().pollInterval();
        if (dueAt == null) {
            return interval;
        }
        if (foundNothingAt != null && !dueAt.isAfter(foundNothingAt)) {
            return WHILE_OTHERS_HOLD_IT;
        }
        Duration wait = Duration.between(node.clock().horizon(next.now()), dueAt);
        return wait.compareTo(interval) < 0 ? wait : interval;
    }

    /** Finds out whether an acquisition whose commit got no answer took place, and if so starts its runs. */
    private void resolveDoubt() {
        Transactions.Attempt<Round> attempt = inDoubt;
        if (attempt == null) {
            return;
        }
        List<Assignment> assignments = attempt.result().assignments();
        try {
            if (!assignments.isEmpty()
                    && transactions.hasClaim(assignments.get(0).run())) {
                // A pause may have returned on another node at any time since the commit.
                workers.dispatch(assignments, node.since(doubtedSince));
                transactions.publish(attempt);
            }
        } catch (FencedException fenced) {
            membership.lose(fenced.member());
        }
        inDoubt = null;
    }

    private record Round(Instant now, List<Queued> decided, List<Assignment> assignments, boolean mayHaveMore) {}
}
