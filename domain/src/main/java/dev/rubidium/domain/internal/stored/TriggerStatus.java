package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.domain.trigger.TriggerState.Event;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A trigger's state, with the reason for it.
 *
 * @param state the state
 * @param waitingFor what a BLOCKED trigger is queued behind; null if it waits for a run under its own key
 * @param pausedBy the reason for its own pause. A COMPLETE trigger keeps this too, since it holds the trigger's runs
 * @param error why it is in ERROR
 * @param notBefore a time before which it is not looked at, which also moves it back in the queue
 */
public record TriggerStatus(
        TriggerState state,
        @Nullable Blocker waitingFor,
        @Nullable String pausedBy,
        @Nullable String error,
        @Nullable Instant notBefore) {

    /** Waiting, with nothing to add. */
    public static final TriggerStatus WAITING = new TriggerStatus(TriggerState.WAITING, null, null, null, null);

    /** The longest reason that is kept. */
    public static final int MAX_REASON_LENGTH = 1000;

    /** Cuts the reasons to what a store holds. */
    public TriggerStatus {
        pausedBy = pausedBy == null ? null : Names.shorten(pausedBy, MAX_REASON_LENGTH);
        error = error == null ? null : Names.shorten(error, MAX_REASON_LENGTH);
    }

    /** Fired, or passed over, by an acquisition. */
    public TriggerStatus fired() {
        return new TriggerStatus(state.on(Event.ACQUIRE).on(Event.FIRE), null, null, null, null);
    }

    /** Left alone until the given time or, given null, back in its own place. */
    public TriggerStatus postponedTo(@Nullable Instant time) {
        return new TriggerStatus(state, waitingFor, pausedBy, error, time);
    }

    /** Queued behind a limit or a pause or, given null, waiting for the runs under its key to end. */
    public TriggerStatus blockedBy(@Nullable Blocker blocker) {
        return new TriggerStatus(state.on(Event.BLOCK), blocker, pausedBy, error, notBefore);
    }

    /** No longer blocked. */
    public TriggerStatus released() {
        return new TriggerStatus(state.on(Event.RELEASE), null, pausedBy, error, notBefore);
    }

    /** Paused. It leaves the queue that it waits in, so that it never takes the turn of a trigger that can run. */
    public TriggerStatus paused(String reason) {
        if (pausedBy != null) {
            return this;
        }
        TriggerState from = waitingFor == null ? state : state.on(Event.RELEASE);
        return new TriggerStatus(from.on(Event.PAUSE), null, reason, error, notBefore);
    }

    /** No longer paused. */
    public TriggerStatus resumed() {
        return new TriggerStatus(state.on(Event.RESUME), waitingFor, null, error, notBefore);
    }

    /** Out of times. */
    public TriggerStatus finished() {
        return new TriggerStatus(state.on(Event.FINISH), null, pausedBy, null, null);
    }

    /** Unusable. */
    public TriggerStatus failed(String reason) {
        return state == TriggerState.COMPLETE
                ? this
                : new TriggerStatus(state.on(Event.FAIL), null, pausedBy, reason, null);
    }

    /** Out of ERROR, and paused if it was paused in the meantime. */
    public TriggerStatus reset() {
        if (state != TriggerState.ERROR) {
            return this;
        }
        TriggerState next = state.on(Event.RESET);
        return new TriggerStatus(pausedBy == null ? next : next.on(Event.PAUSE), null, pausedBy, null, null);
    }

    /** Whether it waits for the runs under its key to end. */
    public boolean awaitsOwnRun() {
        return waitingFor == null && (state == TriggerState.BLOCKED || state == TriggerState.PAUSED_BLOCKED);
    }
}
