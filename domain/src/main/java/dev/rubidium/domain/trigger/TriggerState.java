package dev.rubidium.domain.trigger;

/** The states of a trigger, and the one table of the moves between them. */
public enum TriggerState {
    /** Eligible at its next time. */
    WAITING,
    /** Locked by one node's acquisition. It ends in the same transaction, so it is never stored. */
    ACQUIRED,
    /** Held back by a run: of its non-concurrent job, under its full limit, or an earlier one under its own key. */
    BLOCKED,
    /** Paused. */
    PAUSED,
    /** Paused while blocked. */
    PAUSED_BLOCKED,
    /** No further time. It is removed once its last run has ended, unless it was declared. */
    COMPLETE,
    /** Its row, job or calendar cannot be used. */
    ERROR;

    /** What can happen to a trigger. */
    public enum Event {
        ACQUIRE,
        FIRE,
        BLOCK,
        RELEASE,
        PAUSE,
        RESUME,
        FINISH,
        FAIL,
        RESET
    }

    /**
     * The state after an event. An event that means nothing in this state leaves it as it is, except that acquiring or
     * firing out of turn throws an {@link IllegalStateException}.
     */
    public TriggerState on(Event event) {
        return switch (event) {
            case ACQUIRE -> only(WAITING, event, ACQUIRED);
            case FIRE -> only(ACQUIRED, event, WAITING);
            case BLOCK ->
                switch (this) {
                    case WAITING, ACQUIRED -> BLOCKED;
                    case PAUSED -> PAUSED_BLOCKED;
                    default -> this;
                };
            case RELEASE ->
                switch (this) {
                    case BLOCKED, ACQUIRED -> WAITING;
                    case PAUSED_BLOCKED -> PAUSED;
                    default -> this;
                };
            case PAUSE ->
                switch (this) {
                    case WAITING, ACQUIRED -> PAUSED;
                    case BLOCKED -> PAUSED_BLOCKED;
                    default -> this;
                };
            case RESUME ->
                switch (this) {
                    case PAUSED -> WAITING;
                    case PAUSED_BLOCKED -> BLOCKED;
                    default -> this;
                };
            case FINISH -> COMPLETE;
            case FAIL -> this == COMPLETE ? this : ERROR;
            case RESET -> this == ERROR ? WAITING : this;
        };
    }

    /** Whether this is one of the two paused states. */
    public boolean isPaused() {
        return this == PAUSED || this == PAUSED_BLOCKED;
    }

    private TriggerState only(TriggerState from, Event event, TriggerState to) {
        if (this != from) {
            throw new IllegalStateException("A trigger that is " + this + " cannot " + event);
        }
        return to;
    }
}
