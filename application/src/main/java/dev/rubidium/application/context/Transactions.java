package dev.rubidium.application.context;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.application.store.DuplicateKeyException;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Transactor;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.StoredRun;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs units of work, and gives their news once they are committed. */
public final class Transactions {
    private static final int ATTEMPTS = 10;

    private final NodeContext node;
    private final Transactor transactor;
    private final Consumer<UnitOfWork> committed;

    private Transactions(NodeContext node, Transactor transactor, Consumer<UnitOfWork> committed) {
        this.node = node;
        this.transactor = transactor;
        this.committed = committed;
    }

    /**
     * The node's own transactions.
     *
     * @param recorded hears of each batch of the history before the listeners do
     * @param recall hands back the chosen runs that this node has taken and not begun
     */
    public static Transactions of(
            NodeContext node, Consumer<List<Run>> recorded, Consumer<Predicate<StoredRun>> recall) {
        return new Transactions(node, node.store(), work -> {
            work.recalls().forEach(recall);
            if (!work.entries().isEmpty()) {
                recorded.accept(work.entries());
                node.listeners().tellOfEntries(work.entries());
            }
            work.actions().forEach(Runnable::run);
        });
    }

    /** The same work inside a caller's transaction, whose outcome nobody here learns. */
    public Transactions within(Connection connection) {
        return new Transactions(node, node.store().within(connection), work -> {});
    }

    /** Commits the work and gives its news. It is run again if it lost a race with another writer. */
    public <T> T call(Function<UnitOfWork, T> body) {
        for (int attempt = 1; ; attempt++) {
            try {
                return insert(body);
            } catch (StaleReadException | DuplicateKeyException lostRace) {
                if (attempt == ATTEMPTS) {
                    throw lostRace;
                }
                LockSupport.parkNanos(100_000L << attempt);
            }
        }
    }

    /** {@link #call}, for work with no result. */
    public void run(Consumer<UnitOfWork> body) {
        call(work -> {
            body.accept(work);
            return true;
        });
    }

    /** Commits the work and gives its news, in one attempt: for work in which a taken key is the caller's fault. */
    public <T> T insert(Function<UnitOfWork, T> body) {
        Attempt<T> attempt = attempt(body);
        OutcomeUnknownException doubt = attempt.doubt();
        if (doubt != null) {
            throw doubt;
        }
        publish(attempt);
        return attempt.result();
    }

    /** Tries to commit the work, and leaves its news to the caller, who may have to find out whether it committed. */
    public <T> Attempt<T> attempt(Function<UnitOfWork, T> body) {
        AtomicReference<Attempt<T>> last = new AtomicReference<>();
        try {
            return transactor.transact(tx -> {
                UnitOfWork work = new UnitOfWork(node, tx);
                Attempt<T> attempt = new Attempt<>(body.apply(work), work, null);
                work.flush();
                last.set(attempt);
                return attempt;
            });
        } catch (OutcomeUnknownException doubt) {
            Attempt<T> attempt = Objects.requireNonNull(last.get(), "the work that was being committed");
            return new Attempt<>(attempt.result(), attempt.work(), doubt);
        }
    }

    /** Gives the news of work that has committed. */
    public void publish(Attempt<?> attempt) {
        Instant due = attempt.work().earliestDue();
        if (due != null) {
            node.alarms()
                    .acquire()
                    .ringWithin(Duration.ofMillis(
                            due.toEpochMilli() - node.clock().now().toEpochMilli()));
        }
        publishWithoutWaking(attempt);
    }

    /** The same for acquisition, which needs no telling of the due times that it has written itself. */
    public void publishWithoutWaking(Attempt<?> attempt) {
        committed.accept(attempt.work());
    }

    /**
     * Whether a member has a claim, once its transactions that are in doubt have ended. They share the member's row, so
     * the exclusive lock waits them out.
     */
    public boolean hasClaim(StoredRun run) {
        return attempt(work -> {
                    work.fence(run.claim().id().node(), LockMode.WAIT);
                    StoredRun stored = work.tx().runs(Set.of(run.id())).get(run.id());
                    return stored != null && stored.isAtSameAttemptAs(run);
                })
                .result();
    }

    /**
     * Work that has reached its commit.
     *
     * @param result what it returned
     * @param work its news
     * @param doubt set if the commit got no answer
     * @param <T> the kind of result
     */
    public record Attempt<T>(
            T result, UnitOfWork work, @Nullable OutcomeUnknownException doubt) {}
}
