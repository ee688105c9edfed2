package dev.rubidium.application.limit;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.store.FiringSelection;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.limit.Slots;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Releases the triggers that wait for a limit with room, so that a lost wake-up heals itself. */
public final class QueueSweeper implements Duty {
    private static final int POLLS_BETWEEN_SWEEPS = 10;

    private final NodeContext node;
    private final Transactions transactions;
    private final Membership membership;

    /** Sweeps for this node. */
    public QueueSweeper(NodeContext node, Transactions transactions, Membership membership) {
        this.node = node;
        this.transactions = transactions;
        this.membership = membership;
    }

    @Override
    public Duration step() {
        return membership.asMember(member -> {
            Set<LimitKey> withRoom = node.store().read(QueueSweeper::awaitedWithRoom);
            if (!withRoom.isEmpty()) {
                transactions.run(work -> {
                    work.fence(member, LockMode.SHARE);
                    Locked<LimitKey, Limit> locked = work.tx().lockLimits(withRoom, LockMode.TRY);
                    Set<LimitKey> held = new HashSet<>(withRoom);
                    held.removeAll(locked.busy());
                    LimitQueues.release(work, held, locked.rows());
                });
            }
            return node.polls(POLLS_BETWEEN_SWEEPS);
        });
    }

    private static Set<LimitKey> awaitedWithRoom(StoreReader reader) {
        Set<LimitKey> awaited = reader.awaitedLimits();
        if (awaited.isEmpty()) {
            return awaited;
        }
        Slots slots = LimitQueues.slots(awaited, reader.limits(awaited), reader.firings(new FiringSelection.All()));
        return LimitQueues.room(awaited, slots).keySet();
    }
}
