package dev.rubidium.application.complete;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Stores the results whose rows are never free when tried, by queueing for the locks: one job at a time. */
public final class ContendedCompleter implements Duty {
    private final NodeContext node;
    private final ResultWriter writer;
    private volatile List<Ending> batch = List.of();

    /** With nothing to do yet. */
    public ContendedCompleter(NodeContext node, Transactions transactions, Membership membership, Backlog backlog) {
        this.node = node;
        this.writer = new ResultWriter(transactions, membership, backlog, true);
    }

    /** Takes over the results of the first job in the queue, unless it is still busy with others. */
    void takeOneJobFrom(Deque<Ending> endings) {
        if (batch.isEmpty() && !endings.isEmpty()) {
            JobKey job = endings.element().firing().job();
            Predicate<Ending> ofJob = ending -> ending.firing().job().equals(job);
            batch = endings.stream().filter(ofJob).toList();
            endings.removeIf(ofJob);
            node.alarms().completeContended().ring();
        }
    }

    @Override
    public Duration step() {
        if (batch.isEmpty()) {
            return UNTIL_WOKEN;
        }
        batch = writer.write(batch);
        return Duration.ofMillis(1);
    }
}
