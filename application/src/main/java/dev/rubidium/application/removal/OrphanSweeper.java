package dev.rubidium.application.removal;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.JobQuery;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the jobs that were busy when they lost their last trigger. A node that dies forgets which those were, so it
 * also walks slowly through all jobs.
 */
public final class OrphanSweeper implements Duty {
    private static final int POLLS_BETWEEN_PAGES = 60;
    private static final Duration WHILE_STILL_BUSY = Duration.ofMillis(200);

    private final NodeContext node;
    private final Transactions transactions;
    private final Membership membership;
    private @Nullable JobKey walkedTo;
    private long walkedAt;
    private long triedAt;

    /** Sweeps for this node. */
    public OrphanSweeper(NodeContext node, Transactions transactions, Membership membership) {
        this.node = node;
        this.transactions = transactions;
        this.membership = membership;
        this.walkedAt = node.time().monotonicMicros();
        this.triedAt = walkedAt - WHILE_STILL_BUSY.toMillis() * 1000;
    }

    @Override
    public Duration step() {
        return membership.asMember(member -> {
            Duration interval = node.polls(POLLS_BETWEEN_PAGES);
            if (node.since(walkedAt).compareTo(interval) >= 0) {
                node.store().read(this::nextOrphans).forEach(node.jobsToCheck()::add);
                walkedAt = node.time().monotonicMicros();
            }
            Duration rest = WHILE_STILL_BUSY.minus(node.since(triedAt));
            if (!node.jobsToCheck().isEmpty() && rest.compareTo(Duration.ZERO) <= 0) {
                removeSome(member);
                rest = WHILE_STILL_BUSY;
            }
            return node.jobsToCheck().isEmpty() ? interval.minus(node.since(walkedAt)) : rest;
        });
    }

    private void removeSome(long member) {
        Set<JobKey> keys = node.jobsToCheck().stream().limit(Pages.SIZE).collect(Collectors.toCollection(TreeSet::new));
        // Removed first, so that a job which is added again meanwhile is looked at again.
        node.jobsToCheck().removeAll(keys);
        try {
            Set<JobKey> busy = transactions.call(work -> {
                work.fence(member, LockMode.SHARE);
                return Removals.removeOrphans(work, work.tx().jobs(keys).values());
            });
            if (!busy.isEmpty()) {
                triedAt = node.time().monotonicMicros();
            }
        } catch (RuntimeException failure) {
            node.jobsToCheck().addAll(keys);
            throw failure;
        }
    }

    private Set<JobKey> nextOrphans(StoreReader reader) {
        List<StoredJob> page = reader.findJobs(
                walkedTo == null ? JobQuery.all() : JobQuery.all().after(walkedTo), Pages.SIZE);
        walkedTo = page.size() < Pages.SIZE ? null : page.get(page.size() - 1).key();
        Set<JobKey> orphans = page.stream()
                .filter(StoredJob::goesWithLastTrigger)
                .map(StoredJob::key)
                .collect(Collectors.toCollection(HashSet::new));
        orphans.removeAll(reader.jobsInUse(orphans));
        return orphans;
    }
}
