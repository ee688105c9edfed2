package dev.rubidium.application.acquire;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.run.Assignment;
import dev.rubidium.application.run.Demand;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the due work that an acquisition locks. Live work goes first, then what is later than the misfire threshold,
 * and then backfills, so that catching up never makes a live schedule late. Within each part the earliest goes first,
 * except that other jobs go past one job's burst.
 */
final class DueSearch {
    /** A search that skips the head of the queue covers what has come due within this time. */
    private static final Duration JUST_DUE = Duration.ofSeconds(1);

    /** When live work alone has filled so many acquisitions in a row, late work gets one turn. */
    private static final int LIVE_TURNS = 8;

    /** The reach of the looks past a crowd, in turn. The long ones find work that a resume has released behind it. */
    private static final List<Duration> REACHES =
            List.of(JUST_DUE, Duration.ofSeconds(8), JUST_DUE, Duration.ofSeconds(60));

    private final NodeContext node;
    private final BurstWatch bursts = new BurstWatch();
    private Instant searchedTo = Instant.MIN;
    private int crowdBatch;
    private @Nullable Instant pastCrowd;
    private Instant lookedPastAt = Instant.MIN;
    private int reach;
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
        List<Queued> others = lockPastBursts(tx, heads, liveFrom, now, count);
        List<Queued> inOrder = others.size() == count ? List.of() : lockInOrder(tx, heads, liveFrom, now, count);
        if (others.isEmpty()) {
            return inOrder;
        }
        // Both searches may find a row. Its key tells, since two copies whose data is unread are never equal.
        Set<Object> seen = new HashSet<>();
        return Stream.concat(others.stream(), inOrder.stream())
                .filter(each -> seen.add(SizeLimit.keyOf(each)))
                .limit(count)
                .toList();
    }

    /** Finds the live work of jobs that are not in a burst. A cursor keeps it from reading the burst's rows again. */
    private List<Queued> lockPastBursts(
            StoreTransaction tx, RowReader.NextDue heads, Instant liveFrom, Instant now, int count) {
        Set<JobKey> inBurst = bursts.jobsInBurst(heads.earliestLive().orElse(null), now);
        if (inBurst.isEmpty()) {
            searchedTo = Instant.MIN;
            return List.of();
        }
        List<Queued> found = lockRange(tx, heads, Times.later(searchedTo, liveFrom), now, Demand.MAX_BATCH);
        List<Queued> others = found.stream()
                .filter(each -> !inBurst.contains(each.jobKey()))
                .limit(count)
                .toList();
        if (!others.isEmpty()) {
            // They stay in front of the cursor until they have left the queue, since there may be no room for all.
            searchedTo = others.get(0).queuedAt();
        } else if (found.size() == Demand.MAX_BATCH) {
            searchedTo = Times.later(found.get(found.size() - 1).queuedAt().plusMillis(1), now.minus(JUST_DUE));
        } else if (!found.isEmpty()) {
            searchedTo = found.get(found.size() - 1).queuedAt().plusMillis(1);
        }
        return others;
    }

    private List<Queued> lockInOrder(
            StoreTransaction tx, RowReader.NextDue heads, Instant liveFrom, Instant now, int count) {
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
     * in ever larger batches. Once they grow no more, every other search looks past it for what has just come due.
     */
    void note(List<Queued> decided, boolean mayHaveMore, List<Assignment> started, Instant now) {
        bursts.note(started);
        if (pastCrowd != null) {
            pastCrowd = null;
            if (REACHES.get(reach).equals(JUST_DUE)) {
                lookedPastAt = now;
            }
            reach = (reach + 1) % REACHES.size();
        } else if (!mayHaveMore || started.size() * 2 >= decided.size()) {
            crowdBatch = 0;
        } else {
            if (crowdBatch == 0) {
                lookedPastAt = now;
                reach = 0;
            }
            int larger = Math.min(Demand.MAX_BATCH, decided.size() * 4);
            if (larger <= crowdBatch) {
                // From the previous look, so that a slow batch leaves no work unseen until the crowd is gone.
                pastCrowd = Times.later(
                        decided.get(decided.size() - 1).queuedAt().plusMillis(1),
                        lookedPastAt.minus(REACHES.get(reach)));
            }
            crowdBatch = larger;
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
