package dev.rubidium.application.run;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.complete.Backlog;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.domain.firing.FiringId;
import java.time.Duration;

/**
 * Lets ordinary firings that were taken ahead start, never more than there are free workers. It first commits how far
 * this member has come, so that a recovery can tell the runs that may have begun from those that are safe to hand back.
 * So each round of the workers costs the store one small write.
 */
public final class Starter implements Duty {
    private static final Duration WHILE_HAND_BACKS_ARE_STORED = Duration.ofMillis(5);

    private final NodeContext node;
    private final Membership membership;
    private final Workers workers;
    private final Backlog backlog;

    /** Starts runs on these workers. */
    public Starter(NodeContext node, Membership membership, Workers workers, Backlog backlog) {
        this.node = node;
        this.membership = membership;
        this.workers = workers;
        this.backlog = backlog;
    }

    @Override
    public Duration step() {
        FiringId last = workers.nextMark();
        if (last == null) {
            return UNTIL_WOKEN;
        }
        // The mark covers every earlier firing, so a crash would report those as lost too.
        if (backlog.holdsHandBacks()) {
            return WHILE_HAND_BACKS_ARE_STORED;
        }
        if (!node.store().markStarted(last.node(), last.sequence())) {
            membership.lose(last.node());
        }
        workers.admitThrough(last);
        return UNTIL_WOKEN;
    }
}
