package dev.rubidium.application.inspect;

import dev.rubidium.application.run.BegunRuns;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.query.OwedRun;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows stored runs as users know them, with the reason for their state. */
final class RunViews {
    private RunViews() {}

    static List<OwedRun> of(StoreReader reader, Collection<StoredRun> runs, BegunRuns begunRuns) {
        Surroundings around = new Surroundings(reader, runs);
        Map<TriggerKey, StoredTrigger> triggers =
                reader.triggers(runs.stream().map(StoredRun::triggerKey).collect(Collectors.toSet()));
        Set<String> begun =
                begunRuns.among(reader, runs).stream().map(StoredRun::id).collect(Collectors.toSet());
        return runs.stream()
                .map(run -> run.isClaimed()
                        ? view(
                                run,
                                begun.contains(run.id()) ? OwedRun.State.RUNNING : OwedRun.State.RESERVED,
                                "on node " + around.nodeOf(run))
                        : ofWaiting(run, triggers.get(run.triggerKey()), around))
                .toList();
    }

    static OwedRun ofWaiting(StoredRun run, @Nullable StoredTrigger trigger, Surroundings around) {
        String error = ((RunState.Waiting) run.state()).error();
        List<Pause> pauses = around.pausesOn(run, trigger);
        if (error != null) {
            return view(run, OwedRun.State.ERROR, error);
        }
        if (!pauses.isEmpty()) {
            return view(run, OwedRun.State.PAUSED, around.describe(pauses, trigger, run.jobKey()));
        }
        return run.waitingFor() instanceof Blocker.ByLimit
                ? view(run, OwedRun.State.BLOCKED, around.blockage(run, null))
                : view(run, OwedRun.State.WAITING, around.lackOfNodes(run, run.jobType()));
    }

    private static OwedRun view(StoredRun run, OwedRun.State state, @Nullable String reason) {
        return new OwedRun(
                run.jobKey(), run.occurrence(), run.input().origin(), state, run.dueAt(), Optional.ofNullable(reason));
    }
}
