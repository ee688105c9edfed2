package dev.rubidium.application.queue;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.pause.Pause;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Releases the work that waits behind a limit with room or a lifted pause, so that a lost wake-up heals itself. */
public final class QueueSweeper implements Duty {
    private static final int POLLS_BETWEEN_SWEEPS = 10;

    /** Sweeps that follow each other this closely and keep finding room mean that what they release does not start. */
    private static final Duration BACK_TO_BACK = Duration.ofSeconds(1);

    private final NodeContext node;
    private final Transactions transactions;
    private final Membership membership;
    private long releasedAt;
    private int surplus;

    /** Sweeps for this node. */
    public QueueSweeper(NodeContext node, Transactions transactions, Membership membership) {
        this.node = node;
        this.transactions = transactions;
        this.membership = membership;
    }

    @Override
    public Duration step() {
        return membership.asMember(member -> {
            Map<Blocker, Integer> releasable = node.store().read(QueueSweeper::releasable);
            if (releasable.isEmpty()) {
                return node.polls(POLLS_BETWEEN_SWEEPS);
            }
            // Paused or misfired work at the head of a queue uses up turns. Releasing too much is harmless, since an
            // acquisition counts again, so ever larger releases get through such a crowd quickly.
            surplus = node.since(releasedAt).compareTo(BACK_TO_BACK) < 0 ? Math.min(Pages.SIZE, surplus * 4 + 1) : 0;
            releasable.replaceAll((blocker, room) -> Math.min(room, Pages.SIZE) + surplus);
            List<Blocker> more = transactions.call(work -> {
                work.fence(member, LockMode.SHARE);
                return BlockedQueues.release(work, releasable);
            });
            releasedAt = node.time().monotonicMicros();
            // It goes on at once only for a lifted pause or a limit with much room. A limit with little is full again
            // once the released work starts, and if that does not start, the acquisition asks for another sweep.
            boolean muchRoom =
                    more.stream().anyMatch(blocker -> releasable.getOrDefault(blocker, 0) - surplus >= Pages.SIZE);
            return muchRoom ? Duration.ZERO : node.polls(POLLS_BETWEEN_SWEEPS);
        });
    }

    private static Map<Blocker, Integer> releasable(RowReader reader) {
        Set<LimitKey> limits = new HashSet<>();
        List<Pause> pauses = new ArrayList<>();
        for (Blocker blocker : reader.blockers()) {
            if (blocker instanceof Blocker.ByLimit by) {
                limits.add(by.limit());
            } else {
                pauses.add(((Blocker.ByPause) blocker).pause());
            }
        }
        Map<Blocker, Integer> counts = BlockedQueues.room(reader, limits, reader.limits(limits));
        BlockedQueues.lifted(reader, pauses).forEach(pause -> counts.put(new Blocker.ByPause(pause), Pages.SIZE));
        return counts;
    }
}
