package dev.rubidium.domain.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/**
 * One stay of a node in the cluster. A node that is recovered, or restarts, comes back as a new member.
 *
 * @param id random, and never negative
 * @param name the node's name, which need not be unique
 * @param lease how long it may be silent before others recover it
 * @param joinedAt when it joined
 * @param checkedInAt when it last checked in, by the store's clock
 * @param jobTypes the job types that it can run
 * @param standby whether it has stopped taking work
 */
public record Member(
        long id,
        String name,
        Duration lease,
        Instant joinedAt,
        Instant checkedInAt,
        Set<String> jobTypes,
        boolean standby) {
    /** Takes a copy of the types. */
    public Member {
        jobTypes = Set.copyOf(jobTypes);
    }

    /** When its lease runs out, unless it checks in again. */
    public Instant expiresAt() {
        return checkedInAt.plus(lease);
    }

    /** Whether its lease still holds. A check-in far in the future was made while the clock was wrong, and proves nothing. */
    public boolean isLive(Instant now) {
        return !now.isAfter(expiresAt()) && !checkedInAt.isAfter(now.plus(lease));
    }
}
