package dev.rubidium.application.complete;

import dev.rubidium.application.cluster.Membership;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.domain.internal.decision.Ending;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Stores whatever results have piled up, in one transaction that waits for no lock. */
public final class Completer implements Duty {
    static final int MAX_BATCH = 1000;

    private static final int TRIES_BEFORE_WAITING = 5;
    private static final int MAX_PAUSE_MILLIS = 50;

    private final Backlog backlog;
    private final ResultWriter writer;
    private final ContendedCompleter contended;
    private final Deque<Ending> leftOver = new ArrayDeque<>();
    private List<Ending> batch = new ArrayList<>();
    private int batchSize = MAX_BATCH;
    private int tries;

    /** Works off the backlog, and passes what stays busy to {@code contended}. */
    public Completer(Transactions transactions, Membership membership, Backlog backlog, ContendedCompleter contended) {
        this.backlog = backlog;
        this.writer = new ResultWriter(transactions, membership, backlog, false);
        this.contended = contended;
    }

    @Override
    public Duration step() {
        boolean wasInDoubt = writer.isInDoubt();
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
        } catch (RuntimeException | Error failure) {
            if (!writer.isInDoubt()) {
                // Smaller batches, in turn, so that one result that can never be written holds up no other.
                batchSize = Math.max(1, batch.size() / 2);
                leftOver.addAll(batch);
                batch = new ArrayList<>();
            }
            throw failure;
        }
        boolean progressed = left.size() < batch.size();
        batch = new ArrayList<>();
        batchSize = Math.min(MAX_BATCH, batchSize * 2);
        leftOver.addAll(left);
        tries = leftOver.isEmpty() ? 0 : tries + 1;
        if (tries >= TRIES_BEFORE_WAITING) {
            contended.takeOneJobFrom(leftOver);
        }
        // Results that came in during the doubt have rung already, and were not looked at.
        if (wasInDoubt || (full && progressed)) {
            return Duration.ZERO;
        }
        return leftOver.isEmpty() && !full ? UNTIL_WOKEN : Duration.ofMillis(Math.min(tries, MAX_PAUSE_MILLIS));
    }

    /** Takes from both sources, so that neither can starve the other. */
    private void fillBatch() {
        backlog.drainTo(batch, Math.max((batchSize + 1) / 2, batchSize - leftOver.size()));
        while (batch.size() < batchSize && !leftOver.isEmpty()) {
            batch.add(leftOver.remove());
        }
    }
}
