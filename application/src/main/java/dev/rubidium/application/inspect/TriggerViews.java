package dev.rubidium.application.inspect;

import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.TriggerInfo;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows stored triggers as users know them, with the reason for their state. */
final class TriggerViews {
    private final Map<TriggerKey, StoredRun> ownRuns;
    private final Surroundings around;

    TriggerViews(StoreReader reader, Collection<StoredTrigger> triggers) {
        this.ownRuns = reader.firstRuns(triggers.stream()
                .filter(trigger -> trigger.isComplete() || trigger.status().awaitsOwnRun())
                .map(StoredTrigger::key)
                .collect(Collectors.toSet()));
        this.around = new Surroundings(
                reader,
                Stream.concat(triggers.stream(), ownRuns.values().stream()).toList());
    }

    /** The triggers with their data. */
    static List<TriggerInfo> of(StoreReader reader, Collection<StoredTrigger> triggers) {
        Collection<StoredTrigger> whole = Payloads.ofTriggers(reader, triggers).values();
        return whole.isEmpty()
                ? List.of()
                : whole.stream().map(new TriggerViews(reader, whole)::view).toList();
    }

    /** The state under which a listing finds a trigger. A running non-concurrent job makes it BLOCKED only once it is due. */
    TriggerState listedState(StoredTrigger trigger) {
        OwedRun run = waitingRun(trigger);
        if (run != null) {
            return switch (run.state()) {
                case PAUSED -> TriggerState.PAUSED;
                case BLOCKED -> TriggerState.BLOCKED;
                case ERROR -> TriggerState.ERROR;
                default -> TriggerState.WAITING;
            };
        }
        boolean paused = !around.pausesOn(trigger).isEmpty();
        TriggerState state = trigger.status().state();
        if (trigger.waitingFor() instanceof Blocker.ByPause || (paused && trigger.waitingFor() != null)) {
            state = state.on(TriggerState.Event.RELEASE);
        }
        return paused ? state.on(TriggerState.Event.PAUSE) : state;
    }

    /** A trigger with no further time stands for the run that it still has, while that waits. */
    private @Nullable OwedRun waitingRun(StoredTrigger trigger) {
        StoredRun run = trigger.isComplete() ? ownRuns.get(trigger.key()) : null;
        return run == null || run.isClaimed() || !trigger.owns(run) ? null : RunViews.ofWaiting(run, trigger, around);
    }

    /** A trigger is stored as blocked only once it is due, so that a run need not touch all its job's triggers. */
    private TriggerInfo view(StoredTrigger trigger) {
        OwedRun run = waitingRun(trigger);
        TriggerState state = listedState(trigger);
        if (run == null && around.runOf(trigger.jobKey()) != null) {
            state = state.on(TriggerState.Event.BLOCK);
        }
        return new TriggerInfo(
                trigger.definition(),
                state,
                run != null ? run.reason() : Optional.ofNullable(reason(trigger, state)),
                trigger.zone(),
                Optional.ofNullable(run != null ? run.dueAt() : trigger.nextFireTime()),
                Optional.ofNullable(trigger.progress().previousTime()),
                trigger.progress().timesFired(),
                trigger.declared(),
                Optional.ofNullable(run).map(OwedRun::occurrence),
                List.copyOf(around.pausesOn(trigger)));
    }

    private @Nullable String reason(StoredTrigger trigger, TriggerState state) {
        return switch (state) {
            case ERROR -> trigger.status().error();
            case PAUSED, PAUSED_BLOCKED -> around.describe(around.pausesOn(trigger), trigger, trigger.jobKey());
            case BLOCKED -> around.blockage(trigger, ownRuns.get(trigger.key()));
            case COMPLETE -> null;
            case WAITING, ACQUIRED -> {
                if (trigger.defect() != null) {
                    yield "its stored row cannot be read: " + trigger.defect();
                }
                yield trigger.progress().excluded()
                        ? "its calendar excludes all the times that it has left"
                        : around.lackOfNodes(trigger, trigger.jobType());
            }
        };
    }
}
