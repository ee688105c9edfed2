package dev.rubidium.application.complete;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.FencedException;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.decision.Ending;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Commits endings exactly once, through lost replies and lost leases. One thread uses each instance. */
final class ResultWriter {
    private final Transactions transactions;
    private final Membership membership;
    private final Backlog backlog;

    private Transactions.@Nullable Attempt<List<Ending>> inDoubt;

    ResultWriter(Transactions transactions, Membership membership, Backlog backlog) {
        this.transactions = transactions;
        this.membership = membership;
        this.backlog = backlog;
    }

    /** Whether the last batch must be passed to {@link #write} again, unchanged, before any other. */
    boolean isInDoubt() {
        return inDoubt != null;
    }

    /** Writes a batch, and returns the endings that are still to be written. If it throws, all of them are. */
    List<Ending> write(List<Ending> batch) {
        List<Ending> left;
        try {
            left = inDoubt != null ? resolve(inDoubt, batch) : commit(batch);
        } catch (FencedException fenced) {
            inDoubt = null;
            membership.lose(fenced.member());
            left = owned(batch);
        }
        backlog.done(batch, left);
        return left;
    }

    private List<Ending> commit(List<Ending> batch) {
        List<Ending> owned = owned(batch);
        if (owned.isEmpty()) {
            return owned;
        }
        Transactions.Attempt<List<Ending>> attempt = transactions.attempt(work -> {
            Instant now = work.fence(Backlog.idOf(owned.get(0)).node(), LockMode.SHARE);
            return Settlement.settle(work, owned, now);
        });
        OutcomeUnknownException doubt = attempt.doubt();
        if (doubt != null) {
            inDoubt = attempt;
            throw doubt;
        }
        transactions.publish(attempt);
        return attempt.result();
    }

    private List<Ending> resolve(Transactions.Attempt<List<Ending>> attempt, List<Ending> batch) {
        Set<FiringId> deferred = attempt.result().stream().map(Backlog::idOf).collect(Collectors.toSet());
        Optional<Ending> written = owned(batch).stream()
                .filter(ending -> !deferred.contains(Backlog.idOf(ending)))
                .findFirst();
        boolean committed =
                written.isPresent() && !transactions.hasClaim(written.get().run());
        inDoubt = null;
        if (!committed) {
            return owned(batch);
        }
        transactions.publish(attempt);
        return attempt.result();
    }

    /** The results of a member that was recovered are dropped: its runs are on record as lost. */
    private List<Ending> owned(List<Ending> batch) {
        long member = membership.lastKnown();
        return batch.stream()
                .filter(ending -> Backlog.idOf(ending).node() == member)
                .toList();
    }
}
