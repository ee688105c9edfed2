package dev.rubidium.application.run;

import dev.rubidium.application.complete.Backlog;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells the runs that have begun from those that a node has only taken, on this node or another. */
public final class BegunRuns {
    private final Workers workers;
    private final Backlog backlog;

    /** These workers know of their own runs sooner than the store does. */
    public BegunRuns(Workers workers, Backlog backlog) {
        this.workers = workers;
        this.backlog = backlog;
    }

    /** Those of the runs that a node has begun. */
    public List<StoredRun> among(RowReader reader, Collection<StoredRun> runs) {
        Map<FiringId, Boolean> local = workers.whetherBegun();
        Map<Long, Long> marks = new HashMap<>();
        List<StoredRun> begun = new ArrayList<>();
        for (StoredRun run : runs) {
            if (run.state() instanceof RunState.Claimed claim && !backlog.holdsHandBack(claim.id())) {
                long mark = claim.reserved() ? marks.computeIfAbsent(claim.id().node(), reader::startedThrough) : 0;
                if (local.getOrDefault(claim.id(), !claim.isBeyond(mark))) {
                    begun.add(run);
                }
            }
        }
        return begun;
    }

    /** Every run that has begun. */
    public List<StoredRun> all(RowReader reader) {
        return among(reader, reader.claimed(new ClaimSelection.All()));
    }
}
