package dev.rubidium.application.complete;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.store.TooLargeException;
import dev.rubidium.domain.internal.decision.Ending;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Stores whatever results have piled up, in one transaction that waits for no lock. */
public final class Completer implements Duty {
    static final int MAX_BATCH = 1000;

    private static final int TRIES_UNTIL_STUCK = 2;
    private static final int MAX_PAUSE_MILLIS = 50;

    private final Backlog backlog;
    private final ResultWriter writer;

    private final Deque<Ending> leftOver = new ArrayDeque<>();
    private List<Ending> batch = new ArrayList<>();
    private int batchSize = MAX_BATCH;
    private int tries;

    /** Works off the backlog. A result whose rows are busy is tried again with later ones. */
    public Completer(Transactions transactions, Membership membership, Backlog backlog) {
        this.backlog = backlog;
        this.writer = new ResultWriter(transactions, membership, backlog);
    }

    @Override
    public Duration step() {
        boolean wasInDoubt = writer.isInDoubt();
        int leftBefore = leftOver.size();
        if (!wasInDoubt) {
            fillBatch();
        }
        if (batch.isEmpty()) {
            return UNTIL_WOKEN;
        }
        boolean full = batch.size() >= batchSize;
        List<Ending> left;
        try {
            left = writer.write(batch);
        } catch (TooLargeException refusal) {
            shrink(batch.size() > 1 ? batch : List.of(batch.get(0).tooLarge(String.valueOf(refusal.getMessage()))));
            return Duration.ofMillis(1);
        } catch (RuntimeException | Error failure) {
            if (!writer.isInDoubt()) {
                shrink(batch);
            }
            throw failure;
        }
        boolean progressed = left.size() < batch.size();
        batch = new ArrayList<>();
        batchSize = Math.min(MAX_BATCH, batchSize * 2);
        leftOver.addAll(left);
        tries = leftOver.isEmpty() || leftOver.size() < leftBefore ? 0 : tries + 1;
        backlog.noteStuck(tries >= TRIES_UNTIL_STUCK ? leftOver : List.of());
        // A step that settled a commit in doubt took no new results, so another must follow at once.
        if (wasInDoubt || (full && progressed)) {
            return Duration.ZERO;
        }
        return leftOver.isEmpty() && !full ? UNTIL_WOKEN : Duration.ofMillis(Math.min(tries, MAX_PAUSE_MILLIS));
    }

    /** Goes on in smaller batches, in turn, so that one result that cannot be written holds up no other. */
    private void shrink(List<Ending> failed) {
        batchSize = Math.max(1, failed.size() / 2);
        leftOver.addAll(failed);
        batch = new ArrayList<>();
    }

    /** Takes from both sources, so that neither can starve the other. */
    private void fillBatch() {
        backlog.drainTo(batch, Math.max((batchSize + 1) / 2, batchSize - leftOver.size()));
        while (batch.size() < batchSize && !leftOver.isEmpty()) {
            batch.add(leftOver.remove());
        }
    }
}
