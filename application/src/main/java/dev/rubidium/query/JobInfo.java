package dev.rubidium.query;

import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import java.util.Optional;

/**
 * A stored job.
 *
 * @param detail its definition, with its saved data
 * @param declared whether it was declared
 * @param defect why its row cannot be read, in which case only its key and type are real
 * @param paused whether the job has a pause of its own
 */
public record JobInfo(JobDetail detail, boolean declared, Optional<String> defect, boolean paused) {
    /** The job's key. */
    public JobKey key() {
        return detail.key();
    }
}
