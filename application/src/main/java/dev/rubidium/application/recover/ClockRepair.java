package dev.rubidium.application.recover;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.history.History;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Brings back the waiting runs that were given their due time while the store's clock was ahead. Triggers are left for
 * a person to resume, since some of their coming times have fired already.
 */
public final class ClockRepair implements Duty {
    private static final int POLLS_BETWEEN_LOOKS = 60;

    private final NodeContext node;
    private final Transactions transactions;
    private Optional<Instant> repairedFor = Optional.empty();
    private boolean begun;

    /** For this node. */
    public ClockRepair(NodeContext node, Transactions transactions) {
        this.node = node;
        this.transactions = transactions;
    }

    @Override
    public Duration step() {
        // A node that is starting has more urgent work.
        Optional<Instant> jump =
                begun ? node.store().read(reader -> History.minuteAhead(reader, reader.now())) : Optional.empty();
        begun = true;
        if (jump.isPresent() && !jump.equals(repairedFor)) {
            Pages.<String>forEach(
                    Pages.SIZE,
                    (after, size) -> node.store().read(reader -> reader.runIds(new RunSelection.All(), after, size)),
                    ids -> transactions.run(work -> repair(work, Set.copyOf(ids))));
        }
        repairedFor = jump;
        return node.polls(POLLS_BETWEEN_LOOKS);
    }

    private static void repair(UnitOfWork work, Set<String> ids) {
        Collection<StoredRun> runs =
                work.tx().lockRuns(ids, LockMode.TRY).rows().values();
        Map<JobKey, StoredJob> jobs =
                work.tx().jobs(runs.stream().map(StoredRun::jobKey).collect(Collectors.toSet()));
        Instant now = work.now();
        for (StoredRun run : runs) {
            StoredJob job = jobs.get(run.jobKey());
            work.update(run, job == null ? run : run.afterClockJump(job.definition(), now));
        }
    }
}
