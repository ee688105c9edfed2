package dev.rubidium.application.command;

import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The locks under which jobs are written over. An application's open transaction may share a job for long, and whoever
 * waits for it holds up that job's runs and other callers. So the jobs are only shared as well, unless one of them
 * changes how it runs.
 *
 * @param jobs those of the jobs that are stored
 * @param limits their own limits
 * @param exclusive whether nobody can be adding work to them
 */
record JobLocks(Map<JobKey, StoredJob> jobs, Set<LimitKey> limits, boolean exclusive) {
    /** New rows need no locks: the store refuses a key that is taken. */
    static final JobLocks NONE = new JobLocks(Map.of(), Set.of(), true);

    static JobLocks take(StoreTransaction tx, List<JobDetail> details) {
        Set<JobKey> keys = details.stream().map(JobDetail::key).collect(Collectors.toSet());
        Map<JobKey, StoredJob> seen = tx.jobs(keys);
        if (anyIsReshaped(seen, details)) {
            Map<JobKey, StoredJob> locked = tx.lockJobs(keys, LockMode.WAIT).rows();
            Set<LimitKey> limits =
                    tx.lockLimits(Removals.limitsOf(keys), LockMode.WAIT).rows().keySet();
            return new JobLocks(locked, limits, true);
        }
        Set<JobKey> shared = tx.shareJobs(keys, LockMode.SHARE).rows().keySet();
        Map<JobKey, StoredJob> locked = tx.lockJobStates(shared, LockMode.WAIT).rows();
        if (anyIsReshaped(locked, details)) {
            throw new StaleReadException("a job that is being replaced");
        }
        return new JobLocks(locked, Set.of(), false);
    }

    /** Such a change locks all the job's triggers and runs, so that no acquisition or completion works from the old job. */
    static boolean isReshaped(StoredJob stored, JobDetail detail) {
        JobDetail old = stored.definition();
        return stored.defect() != null
                || !old.type().equals(detail.type())
                || old.concurrent() != detail.concurrent()
                || old.durable() != detail.durable()
                || !Objects.equals(old.limit(), detail.limit());
    }

    private static boolean anyIsReshaped(Map<JobKey, StoredJob> stored, List<JobDetail> details) {
        return details.stream().anyMatch(detail -> {
            StoredJob old = stored.get(detail.key());
            return old != null && isReshaped(old, detail);
        });
    }
}
