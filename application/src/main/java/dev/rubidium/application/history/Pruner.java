package dev.rubidium.application.history;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.run.Demand;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.query.HistoryQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Bounds the history by age and size, in small batches. Each outcome has its own bound, so none pushes out another. It
 * gives way to a burst, as far as the history stays bounded.
 */
public final class Pruner implements Duty {
    static final Duration INTERVAL = Duration.ofMinutes(1);

    private static final int POLLS_BETWEEN_STEPS = 120;
    private static final int BATCH = 1000;
    private static final Duration WHILE_GIVING_WAY = Duration.ofSeconds(1);
    private static final Duration COUNT_INTERVAL = Duration.ofHours(1);

    private final NodeContext node;
    private final Transactions transactions;
    private final Membership membership;
    private final Tally tally;
    private final Demand demand;
    private final Map<Outcome, RunId> deleteThrough = new EnumMap<>(Outcome.class);
    private long countedAt;
    private long prunedAt;
    private boolean begun;

    /** Prunes for this node. */
    public Pruner(NodeContext node, Transactions transactions, Membership membership, Tally tally, Demand demand) {
        this.node = node;
        this.transactions = transactions;
        this.membership = membership;
        this.tally = tally;
        this.demand = demand;
        this.prunedAt = node.time().monotonicMicros();
        this.countedAt =
                node.time().monotonicMicros() - COUNT_INTERVAL.minus(INTERVAL).toMillis() * 1000;
    }

    @Override
    public Duration step() {
        // A node that is starting has more urgent work.
        if (node.historySize() == 0 || !begun) {
            begun = true;
            return node.polls(POLLS_BETWEEN_STEPS);
        }
        if (demand.isBehind()
                && !tally.isFarAheadOfPruning()
                && node.since(prunedAt).compareTo(INTERVAL) < 0) {
            return WHILE_GIVING_WAY;
        }
        return membership.asMember(member -> {
            if (deleteThrough.isEmpty()) {
                findBounds();
            }
            prunedAt = node.time().monotonicMicros();
            deleteThrough.values().removeIf(last -> deleteBatch(member, last) < BATCH);
            boolean more =
                    !deleteThrough.isEmpty() || Arrays.stream(Outcome.values()).anyMatch(tally::hasGrown);
            if (more) {
                return node.since(prunedAt);
            }
            tally.pruned(Long.MAX_VALUE);
            return node.polls(POLLS_BETWEEN_STEPS);
        });
    }

    private int deleteBatch(long member, RunId last) {
        int deleted = transactions.call(work -> {
            work.fence(member, LockMode.SHARE);
            return work.tx().deleteEntriesThrough(last, BATCH);
        });
        tally.pruned(deleted);
        return deleted;
    }

    private void findBounds() {
        boolean countAll = node.since(countedAt).compareTo(COUNT_INTERVAL) >= 0;
        Instant oldest =
                node.store().read(StoreReader::now).minus(node.settings().historyAge());
        for (Outcome outcome : Outcome.values()) {
            RunId cutOff = new RunId(outcome, oldest, new FiringId(0, 0));
            node.store()
                    .read(reader -> reader.history(outcome, HistoryQuery.all(), cutOff, 1))
                    .forEach(expired -> deleteThrough.put(outcome, expired.id()));
            if (countAll || tally.hasGrown(outcome)) {
                tally.counted(outcome);
                node.store()
                        .read(reader -> reader.entryBehind(outcome, node.historySize()))
                        .ifPresent(surplus ->
                                deleteThrough.merge(outcome, surplus, BinaryOperator.maxBy(Comparator.naturalOrder())));
            }
        }
        countedAt = countAll ? node.time().monotonicMicros() : countedAt;
    }
}
