package dev.rubidium.application.acquire;

import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether a trigger that skips on overlap has an earlier run. A backfill never counts, so it cannot cost a live time. */
final class Overlaps {
    private final Map<JobKey, StoredJob> jobs;
    private final Map<TriggerKey, StoredRun> underKey;
    private final Map<JobKey, StoredRun> ofJob = new HashMap<>();
    private final Set<JobKey> starting = new HashSet<>();

    Overlaps(Map<JobKey, StoredJob> jobs, Map<TriggerKey, StoredRun> underKey, List<StoredRun> holders) {
        this.jobs = jobs;
        this.underKey = underKey;
        holders.stream().filter(run -> !run.isBackfill()).forEach(run -> ofJob.put(run.jobKey(), run));
    }

    /** The stored run that makes this work skip: its trigger's own, or any of its non-concurrent job. */
    @Nullable
    StoredRun earlierRun(Queued due) {
        if (!(due instanceof StoredTrigger trigger)
                || trigger.definition().options().overlap() != OverlapPolicy.SKIP) {
            return null;
        }
        StoredRun own = underKey.get(trigger.key());
        return own == null && runsAlone(due.jobKey()) ? ofJob.get(due.jobKey()) : own;
    }

    boolean test(StoredTrigger trigger) {
        return earlierRun(trigger) != null || starting.contains(trigger.jobKey());
    }

    /** Counts a run that the same batch starts. */
    void noteStart(Queued due) {
        if (!due.isBackfill() && runsAlone(due.jobKey())) {
            starting.add(due.jobKey());
        }
    }

    private boolean runsAlone(JobKey key) {
        StoredJob job = jobs.get(key);
        return job != null && !job.definition().concurrent();
    }
}
