package dev.rubidium.application.context;

import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.duty.Driver;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.event.Listeners;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What all the services of one node share.
 *
 * @param settings its settings
 * @param store its store
 * @param time its own clocks
 * @param clock the store's clock
 * @param ids its ids
 * @param listeners its listeners
 * @param alarms wake its duties
 * @param jobTypes the names of the job types that it can run
 * @param batchesWork whether duties may put work off for a moment to share a commit
 * @param jobsToCheck the jobs that may have lost their last trigger, and were busy when that happened
 */
public record NodeContext(
        SchedulerSettings settings,
        JobStore store,
        TimeSource time,
        StoreClock clock,
        Ids ids,
        Listeners listeners,
        Alarms alarms,
        Supplier<Set<String>> jobTypes,
        boolean batchesWork,
        Set<JobKey> jobsToCheck) {
    private static final int DURABLE_HISTORY_SIZE = 1_000_000;
    private static final int VOLATILE_HISTORY_SIZE = 10_000;

    /** A new node's context. */
    public static NodeContext create(
            SchedulerSettings settings,
            JobStore store,
            TimeSource time,
            long seed,
            Supplier<Set<String>> jobTypes,
            Driver driver) {
        return new NodeContext(
                settings,
                store,
                time,
                new StoreClock(time),
                new Ids(seed),
                new Listeners(driver, time),
                Alarms.on(time),
                jobTypes,
                driver.batchesWork(),
                ConcurrentHashMap.newKeySet());
    }

    /** A short delay that saves the store work. Under a test clock it is none, so that everything happens on time. */
    public Duration batchingDelay(Duration delay) {
        return batchesWork ? delay : Duration.ZERO;
    }

    /** The most entries of each outcome that the history keeps. */
    public int historySize() {
        return Objects.requireNonNullElse(
                settings.historySize(), store.isDurable() ? DURABLE_HISTORY_SIZE : VOLATILE_HISTORY_SIZE);
    }

    /** So many poll intervals: the pace of a duty that others wake when there is local news. */
    public Duration polls(int count) {
        return settings.pollInterval().multipliedBy(count);
    }

    /** The time since a reading of the monotonic clock. */
    public Duration since(long monotonicMicros) {
        return Duration.of(time.monotonicMicros() - monotonicMicros, ChronoUnit.MICROS);
    }
}
