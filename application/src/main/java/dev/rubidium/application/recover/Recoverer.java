package dev.rubidium.application.recover;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.complete.Settlement;
import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.store.FiringSelection;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.decision.Ending;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Recovers silent members, each in one transaction that ends its runs and deletes its row, which fences it. */
public final class Recoverer implements Duty {
    private static final Logger LOG = LoggerFactory.getLogger(Recoverer.class);

    private final Transactions transactions;
    private final Membership membership;
    private int attempts;
    private int steps;

    /** Recovers the peers that the check-ins have found silent. */
    public Recoverer(Transactions transactions, Membership membership) {
        this.transactions = transactions;
        this.membership = membership;
    }

    @Override
    public Duration step() {
        return membership.asMember(self -> {
            // Each step begins with another peer, so that one whose recovery keeps failing holds up no other.
            List<Member> peers = new ArrayList<>(membership.silentPeers());
            Collections.rotate(peers, steps++);
            peers.forEach(peer -> transactions.run(work -> recover(work, self, peer.id())));
            return UNTIL_WOKEN;
        });
    }

    private void recover(UnitOfWork work, long self, long silent) {
        Instant now = work.fence(self, LockMode.SHARE);
        Member peer = work.tx().tryLockMember(silent).orElse(null);
        if (peer == null || peer.isLive(now)) {
            return;
        }
        long startedThrough = work.tx().startedThrough(silent);
        List<Ending> endings = work.tx().firings(new FiringSelection.OfMember(silent)).stream()
                .map(firing -> Ending.cutOff(firing, peer.name(), startedThrough, now))
                .toList();
        Settlement.awaitLocks(work, endings, attempts++ & 1);
        List<Ending> left = Settlement.settle(work, endings, now);
        if (!left.isEmpty()) {
            throw new StaleReadException(left.get(0).firing().job());
        }
        work.changes().members().delete(silent);
        work.afterCommit(() -> LOG.warn(
                "Recovered node {}, silent since {}: firings ended: {}",
                peer.name(),
                peer.checkedInAt(),
                endings.size()));
    }
}
