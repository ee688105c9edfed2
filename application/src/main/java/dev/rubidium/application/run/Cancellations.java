package dev.rubidium.application.run;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.complete.Settlement;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Cancels runs on any node. As a duty it follows others' requests, and flags the runs that ignore an interrupt. */
public final class Cancellations implements Duty {
    /** How long an interrupted run may go on before it is flagged. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    private final NodeContext node;
    private final Transactions transactions;
    private final Membership membership;
    private final Workers workers;
    private final BegunRuns begun;

    /** For these workers. */
    public Cancellations(
            NodeContext node, Transactions transactions, Membership membership, Workers workers, BegunRuns begun) {
        this.node = node;
        this.transactions = transactions;
        this.membership = membership;
        this.workers = workers;
        this.begun = begun;
    }

    /** Cancels the runs of a job that have begun, has the reserved ones handed back, and says whether any had begun. */
    public boolean interrupt(JobKey job) {
        workers.recall(run -> run.jobKey().equals(job));
        List<StoredRun> claimed =
                node.store().read(reader -> reader.claimed(new ClaimSelection.Of(Set.of(job), Set.of())));
        boolean anyBegun =
                !node.store().read(reader -> begun.among(reader, claimed)).isEmpty();
        return request(claimed, RunState.Stop.INTERRUPT) && anyBegun;
    }

    /** Cancels one attempt, and says whether a node had it. */
    public boolean interrupt(FiringId attempt) {
        List<StoredRun> claimed =
                node.store().read(reader -> reader.claimed(new ClaimSelection.OfMember(attempt.node())));
        return request(
                claimed.stream().filter(run -> run.claim().id().equals(attempt)).toList(), RunState.Stop.CANCEL);
    }

    /** Cancels a run wherever it stands, and says whether it was owed. */
    public boolean cancel(String id) {
        List<StoredRun> asked = new ArrayList<>();
        boolean owed = transactions.call(work -> {
            asked.clear();
            StoredRun seen = work.tx().runs(Set.of(id)).get(id);
            if (seen != null) {
                Collection<StoredTrigger> unused = work.lockTriggers(Set.of(seen.triggerKey()));
            }
            StoredRun run = work.tx().lockRuns(Set.of(id), LockMode.WAIT).rows().get(id);
            if (run != null && run.isClaimed()) {
                asked.add(ask(work, run, RunState.Stop.CANCEL));
            } else if (run != null) {
                Instant now = work.now();
                Ending ending =
                        Settlement.endingWithoutAttempt(work, run, Outcome.CANCELLED, "cancelled before it began", now);
                BlockedQueues.sweepSoon(work, run);
                if (!Settlement.settle(work, List.of(ending), now).isEmpty()) {
                    throw new StaleReadException("run " + id);
                }
            }
            return run != null;
        });
        follow(asked);
        return owed;
    }

    /** Marks those that still have the same claim, and says whether there was any. */
    private boolean request(List<StoredRun> runs, RunState.Stop stop) {
        List<StoredRun> asked = new ArrayList<>();
        Map<String, StoredRun> byId = runs.stream().collect(Collectors.toMap(StoredRun::id, run -> run));
        BiFunction<Set<String>, LockMode, Set<String>> mark = (ids, mode) -> {
            Locked<String, StoredRun> marked = transactions.call(work -> {
                Locked<String, StoredRun> locked = work.tx().lockRuns(ids, mode);
                Map<String, StoredRun> rows = new HashMap<>(locked.rows());
                rows.values().removeIf(run -> !run.isAtSameAttemptAs(Objects.requireNonNull(byId.get(run.id()))));
                rows.replaceAll((id, run) -> ask(work, run, stop));
                return new Locked<>(rows, locked.busy());
            });
            asked.addAll(marked.rows().values());
            return marked.busy();
        };
        if (!byId.isEmpty()) {
            // It waits for one row at a time, so that it cannot deadlock with the completion of several.
            for (String busy : new TreeSet<>(mark.apply(byId.keySet(), LockMode.TRY))) {
                Set<String> unused = mark.apply(Set.of(busy), LockMode.WAIT);
            }
        }
        follow(asked);
        return !asked.isEmpty();
    }

    private static StoredRun ask(UnitOfWork work, StoredRun run, RunState.Stop stop) {
        StoredRun asked = run.with(run.claim().askedTo(stop));
        work.update(run, asked);
        return asked;
    }

    @Override
    public Duration step() {
        if (workers.snapshot(true).isEmpty()) {
            return UNTIL_WOKEN;
        }
        return membership.asMember(member -> {
            follow(node.store().read(reader -> reader.claimed(new ClaimSelection.ToStop(member))));
            Duration wait = node.settings().pollInterval();
            for (Execution run : workers.snapshot(false)) {
                if (run.interruptedAt() != Long.MAX_VALUE) {
                    Duration left = PATIENCE.minus(node.since(run.interruptedAt()));
                    if (left.compareTo(Duration.ZERO) <= 0) {
                        flag(member, run);
                    } else if (left.compareTo(wait) < 0) {
                        wait = left;
                    }
                }
            }
            return wait;
        });
    }

    /** Hands back those of the runs that have not begun here, and interrupts those that have and are to stop. */
    private void follow(List<StoredRun> runs) {
        Set<FiringId> unwanted = new HashSet<>();
        Set<FiringId> toStop = new HashSet<>();
        for (StoredRun run : runs) {
            if (run.claim().stop() != RunState.Stop.NONE) {
                toStop.add(run.claim().id());
            } else if (run.callOff().dropsUnbegun()) {
                unwanted.add(run.claim().id());
            }
        }
        unwanted.addAll(toStop);
        if (!unwanted.isEmpty()) {
            workers.recall(run -> unwanted.contains(run.claim().id()));
            workers.cancel(toStop);
        }
    }

    private void flag(long member, Execution execution) {
        StoredRun run = execution.run();
        boolean free = transactions.call(work -> {
            work.fence(member, LockMode.SHARE);
            Locked<String, StoredRun> locked = work.tx().lockRuns(Set.of(run.id()), LockMode.TRY);
            StoredRun stored = locked.rows().get(run.id());
            if (stored != null && stored.isAtSameAttemptAs(run)) {
                work.update(stored, stored.with(stored.claim().ignoringInterrupt()));
                work.report("Job " + run.jobKey() + " ignores its interrupt. It still counts as running");
            }
            return locked.busy().isEmpty();
        });
        if (free) {
            execution.flagged();
        }
    }
}
