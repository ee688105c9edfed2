package dev.rubidium.application.misfire;

import dev.rubidium.application.acquire.DueBatch;
import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.run.Demand;
import dev.rubidium.application.run.Workers;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Applies and reports misfire policies while acquisition, which otherwise does so, is behind. */
public final class MisfireHandler implements Duty {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    /** A search through a long queue is repeated only after this many times its own duration. */
    private static final int REST_FACTOR = 100;

    private final NodeContext node;
    private final Transactions transactions;
    private final Membership membership;
    private final Workers workers;
    private final Demand demand;
    private long searchedAt;
    private Duration rest = Duration.ZERO;

    /** Stands in for the acquisition that feeds these workers. */
    public MisfireHandler(
            NodeContext node, Transactions transactions, Membership membership, Workers workers, Demand demand) {
        this.node = node;
        this.transactions = transactions;
        this.membership = membership;
        this.workers = workers;
        this.demand = demand;
        this.searchedAt = node.time().monotonicMicros();
    }

    @Override
    public Duration step() {
        if (!workers.isOpen() || !demand.isBehind()) {
            return UNTIL_WOKEN;
        }
        Duration restLeft = rest.minus(node.since(searchedAt));
        return restLeft.compareTo(Duration.ZERO) > 0 ? restLeft : membership.asMember(this::handle);
    }

    private Duration handle(long member) {
        Duration threshold = node.settings().misfireThreshold();
        searchedAt = node.time().monotonicMicros();
        List<TriggerKey> keys = node.store()
                .read(reader -> reader.misfired(node.jobTypes().get(), reader.now(), threshold, Demand.MAX_BATCH));
        Duration searchTime = node.since(searchedAt);
        boolean more = !keys.isEmpty()
                && transactions.call(work -> {
                    Instant now = work.fence(member, LockMode.SHARE);
                    List<StoredTrigger> late =
                            work.tx().lockTriggers(Set.copyOf(keys), LockMode.TRY).rows().values().stream()
                                    .filter(trigger -> trigger.acquirableAt() != null
                                            && node.jobTypes().get().contains(trigger.jobType()))
                                    .filter(trigger -> trigger.defect() != null
                                            || trigger.hasMisfired(trigger.nextFireTime(), now, threshold))
                                    .sorted(Queued.ORDER)
                                    .toList();
                    return !late.isEmpty()
                            && (!new DueBatch(work, late, now).handleMisfires() || keys.size() == Demand.MAX_BATCH);
                });
        rest = more ? Duration.ZERO : Collections.min(List.of(searchTime.multipliedBy(REST_FACTOR), threshold));
        return more ? Duration.ZERO : INTERVAL;
    }
}
