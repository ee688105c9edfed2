package dev.rubidium.application.recover;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.complete.Settlement;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.TooLargeException;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.decision.Ending;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Recovers silent members: ends their runs and deletes their rows, which fences them. Where some rows are busy, or the
 * data is too much for one transaction, it expels the member instead and comes back for the rest.
 */
public final class Recoverer implements Duty {
    private static final Logger LOG = LoggerFactory.getLogger(Recoverer.class);

    private final Transactions transactions;
    private final Membership membership;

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
            boolean more = false;
            for (Member peer : peers) {
                try {
                    more |= transactions.call(work -> recover(work, self, peer.id(), ending -> ending));
                } catch (TooLargeException refusal) {
                    String cause = String.valueOf(refusal.getMessage());
                    more |= transactions.call(work -> recover(work, self, peer.id(), ending -> ending.tooLarge(cause)));
                }
            }
            return more ? Duration.ZERO : UNTIL_WOKEN;
        });
    }

    /** Says whether it ended some runs and left others. */
    private boolean recover(UnitOfWork work, long self, long silent, UnaryOperator<Ending> trim) {
        Instant now = work.fence(self, LockMode.SHARE);
        Member peer = work.tx().tryLockMember(silent).orElse(null);
        if (peer == null || peer.isLive(now)) {
            return false;
        }
        long mark = work.tx().startedThrough(silent);
        List<Ending> endings = work.tx().claimed(new ClaimSelection.OfMember(silent)).stream()
                .map(run -> trim.apply(Ending.cutOff(run, peer.name(), mark, now)))
                .toList();
        int left = Settlement.settle(work, endings, now).size();
        if (left > 0) {
            work.changes().members().update(peer);
            return left < endings.size();
        }
        work.changes().members().delete(silent);
        work.afterCommit(() -> LOG.warn("Recovered node {}, silent since {}", peer.name(), peer.checkedInAt()));
        return false;
    }
}
