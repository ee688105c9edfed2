package dev.rubidium.domain.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/** The state machine, under any sequence of the moves that services make. */
class TriggerStatusTest {
    private static final Blocker LIMIT = new Blocker.ByLimit(new LimitKey.Named("tenant"));

    enum Move {
        FIRE(status -> status.state() == TriggerState.WAITING ? status.fired() : status),
        QUEUE(status -> status.state() == TriggerState.WAITING ? status.blockedBy(LIMIT) : status),
        AWAIT_RUN(status -> status.state() == TriggerState.WAITING ? status.blockedBy(null) : status),
        RELEASE(TriggerStatus::released),
        PAUSE(status -> status.paused("paused")),
        RESUME(TriggerStatus::resumed),
        FAIL(status -> status.failed("broken")),
        RESET(TriggerStatus::reset),
        FINISH(TriggerStatus::finished);

        @SuppressWarnings("ImmutableEnumChecker") // The moves have no state.
        private final UnaryOperator<TriggerStatus> action;

        Move(UnaryOperator<TriggerStatus> action) {
            this.action = action;
        }
    }

    @Provide
    Arbitrary<List<Move>> moves() {
        // Rarely FINISH, since nothing happens after it.
        return Arbitraries.frequencyOf(
                        Tuple.of(40, Arbitraries.of(Move.class).filter(move -> move != Move.FINISH)),
                        Tuple.of(1, Arbitraries.just(Move.FINISH)))
                .list()
                .ofMaxSize(30);
    }

    @Property(seed = "1")
    void theReasonsAlwaysAgreeWithTheState(@ForAll("moves") List<Move> moves) {
        TriggerStatus status = after(moves);
        TriggerState state = status.state();

        assertThat(state).isNotEqualTo(TriggerState.ACQUIRED);
        assertThat(status.error() != null).isEqualTo(state == TriggerState.ERROR);
        assertThat(status.waitingFor() == null || state == TriggerState.BLOCKED).isTrue();
        if (state != TriggerState.ERROR && state != TriggerState.COMPLETE) {
            assertThat(status.pausedBy() != null).isEqualTo(state.isPaused());
        }
    }

    @Property(seed = "2")
    void onlyAResumeEndsAPause(@ForAll("moves") List<Move> moves) {
        TriggerStatus status = after(moves);
        boolean paused = moves.lastIndexOf(Move.PAUSE) > moves.lastIndexOf(Move.RESUME);

        assertThat(status.pausedBy() != null).isEqualTo(paused);
        assertThat(paused && status.state() == TriggerState.WAITING).isFalse();
    }

    @Property(seed = "3")
    void nothingUndoesCompletion(@ForAll("moves") List<Move> moves) {
        assertThat(after(moves).state() == TriggerState.COMPLETE).isEqualTo(moves.contains(Move.FINISH));
    }

    @Property(seed = "4")
    void anUnfinishedTriggerCanAlwaysBeBroughtBack(@ForAll("moves") List<Move> moves) {
        List<Move> unfinished =
                moves.stream().filter(move -> move != Move.FINISH).toList();

        assertThat(after(unfinished).reset().resumed().released()).isEqualTo(TriggerStatus.WAITING);
    }

    @Property(seed = "5")
    void aMoveThatIsRepeatedChangesNothingMore(@ForAll("moves") List<Move> moves, @ForAll Move move) {
        TriggerStatus once = move.action.apply(after(moves));

        assertThat(move.action.apply(once)).isEqualTo(once);
    }

    @Property(seed = "6")
    void onlyAWaitingTriggerIsAcquiredAndOnlyAnAcquiredOneFires(@ForAll TriggerState state) {
        if (state != TriggerState.WAITING) {
            assertThatIllegalStateException().isThrownBy(() -> state.on(TriggerState.Event.ACQUIRE));
        }
        if (state != TriggerState.ACQUIRED) {
            assertThatIllegalStateException().isThrownBy(() -> state.on(TriggerState.Event.FIRE));
        }
    }

    @Example
    void theEndOfARunLeavesAPausedTriggerPaused() {
        TriggerStatus status = after(List.of(Move.AWAIT_RUN, Move.PAUSE));

        assertThat(status.state()).isEqualTo(TriggerState.PAUSED_BLOCKED);
        assertThat(status.released().state()).isEqualTo(TriggerState.PAUSED);
        assertThat(status.resumed().state()).isEqualTo(TriggerState.BLOCKED);
    }

    private static TriggerStatus after(List<Move> moves) {
        TriggerStatus status = TriggerStatus.WAITING;
        for (Move move : moves) {
            status = move.action.apply(status);
        }
        return status;
    }
}
