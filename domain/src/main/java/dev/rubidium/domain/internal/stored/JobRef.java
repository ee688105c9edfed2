package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.key.JobKey;

/**
 * What a trigger or run needs to know of the job that it is added to.
 *
 * @param key the job's key
 * @param type the name of its type
 * @param incarnation tells it from another job that has had its key
 */
public record JobRef(JobKey key, String type, long incarnation) {}
