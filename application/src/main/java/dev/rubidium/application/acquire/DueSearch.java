package dev.rubidium.application.acquire;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.run.Demand;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the due work that an acquisition locks. Live work goes first, then what is later than the misfire threshold,
 * and then backfills, so that catching up never makes a live schedule late.
 */
final class DueSearch {
    /** How far back a look past a crowd reaches. */
    private static final Duration JUST_DUE = Duration.ofSeconds(1);

    /** When live work alone has filled so many acquisitions in a row, late work gets one turn. */
    private static final int LIVE_TURNS = 8;

    private final NodeContext node;
    private int crowdBatch;
    private @Nullable Instant pastCrowd;
    private int liveTurns;

    DueSearch(NodeContext node) {
        this.node = node;
    }

    /** How much to lock, given the room for runs. */
    int batchSize(int room) {
        return pastCrowd != null ? room : Math.max(room, crowdBatch);
    }

    /** Whether the next search leaves out the head of the queue. */
    boolean looksPastCrowd() {
        return pastCrowd != null;
    }

    /** Locks at most so much of what is due, in the order in which it should start. */
    List<Queued> lock(StoreTransaction tx, RowReader.NextDue heads, Instant now, int count) {
        if (pastCrowd != null) {
            return lockRange(tx, heads, pastCrowd, now, count);
        }
        Instant liveFrom = now.minus(node.settings().misfireThreshold());
        boolean anyLate = isBy(heads.trigger(), liveFrom.minusMillis(1)) || isBy(heads.run(), liveFrom.minusMillis(1));
        boolean liveFirst = anyLate && liveTurns < LIVE_TURNS;
        List<Queued> due = lockRange(tx, heads, liveFirst ? liveFrom : null, now, count);
        liveTurns = liveFirst && due.size() == count ? liveTurns + 1 : 0;
        if (liveFirst && due.size() < count) {
            due.addAll(lockRange(tx, heads, null, liveFrom.minusMillis(1), count - due.size()));
        }
        if (due.size() < count && isBy(heads.backfill(), now)) {
            due.addAll(tx.lockDueRuns(node.jobTypes().get(), true, null, now, count - due.size()));
        }
        return due;
    }

    /** Whether live work is due that is not in this batch, as when the end of a run has released it meanwhile. */
    boolean findsLiveWorkBeside(StoreTransaction tx, List<Queued> batch, Instant now) {
        int known = (int) batch.stream().filter(each -> !each.isBackfill()).count();
        return lockRange(tx, tx.nextDue(node.jobTypes().get()), null, now, known + 1)
                        .size()
                > known;
    }

    /**
     * Learns what came of a batch. A crowd of due work that does not start, as behind a full limit or a pause, is taken
     * in ever larger batches, and between those one search looks past it for what has just come due.
     */
    void note(List<Queued> decided, boolean mayHaveMore, int started, Instant now) {
        if (pastCrowd != null) {
            pastCrowd = null;
        } else if (!mayHaveMore || started * 2 >= decided.size()) {
            crowdBatch = 0;
        } else {
            if (crowdBatch == Demand.MAX_BATCH) {
                pastCrowd =
                        Times.later(decided.get(decided.size() - 1).queuedAt().plusMillis(1), now.minus(JUST_DUE));
            }
            crowdBatch = Math.min(Demand.MAX_BATCH, decided.size() * 4);
        }
    }

    private List<Queued> lockRange(
            StoreTransaction tx, RowReader.NextDue heads, @Nullable Instant from, Instant until, int count) {
        Set<String> types = node.jobTypes().get();
        List<Queued> due = new ArrayList<>();
        if (isBy(heads.trigger(), until)) {
            due.addAll(tx.lockDueTriggers(types, from, until, count));
        }
        if (isBy(heads.run(), until)) {
            due.addAll(tx.lockDueRuns(types, false, from, until, count));
            due.sort(Queued.ORDER);
            due.subList(Math.min(count, due.size()), due.size()).clear();
        }
        return due;
    }

    private static boolean isBy(@Nullable Instant head, Instant time) {
        return head != null && !head.isAfter(time);
    }
}
