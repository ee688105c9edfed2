package dev.rubidium.adapters.jdbc.connection;

import dev.rubidium.application.store.JobStore;
import java.time.Duration;

/**
 * How long each kind of wait may last. They follow from the lease, so that a frozen node has lost its locks by the time
 * that others recover it.
 *
 * @param idle the silence after which the server ends a transaction and frees its locks
 * @param lockWait the wait for a lock, which outlasts a frozen holder
 * @param answer the wait for a connection, or for the answer to a statement
 * @param checkIn the same for a check-in, which must have time to try again within the lease
 * @param betweenCheckIns the usual time from one check-in to the next
 * @param lentQuery the time for a query on the check-in's connection, which is a small part of that
 */
public record Deadlines(
        Duration idle,
        Duration lockWait,
        Duration answer,
        Duration checkIn,
        Duration betweenCheckIns,
        Duration lentQuery) {
    /** The silence that the check-in's connection may keep. It never holds a lock between statements. */
    static final Duration RESERVED_IDLE = Duration.ofDays(7);

    /** The deadlines for a lease. */
    public static Deadlines fitting(Duration lease) {
        Duration idle = Duration.ofSeconds(clamp(lease.toSeconds(), 2, 60));
        return new Deadlines(
                idle,
                idle.plusSeconds(3),
                idle.plusSeconds(5),
                Duration.ofMillis(clamp(lease.toMillis() / 3, 1000, 20_000)),
                lease.dividedBy(JobStore.CHECK_INS_PER_LEASE),
                Duration.ofMillis(clamp(lease.toMillis() / 20, 50, 1000)));
    }

    private static long clamp(long value, long least, long most) {
        return Math.max(least, Math.min(most, value));
    }
}
