package dev.rubidium.benchmarks.neighbours;

import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ways in which one user of a scheduler could stall the others. Each has a size, which a scale multiplies. */
enum Neighbour {
    DATA_LIMITED(Crowd.HEAVY, 2_000, "due triggers of 200 KB, limit 2", 50, Crowds::behindLimit),
    DATA_LATE(Crowd.HEAVY_AND_LATE, 2_000, "triggers of 200 KB, 2 min late", 50, Crowds::withoutLimit),
    DATA_PAUSE_ALL(Crowd.HEAVY, 2_000, "due triggers of 200 KB", 50, Crowds::pauseAll),
    DATA_DELETE(Crowd.HEAVY, 2_000, "due triggers of 200 KB", 50, Crowds::delete),
    GROUP_PAUSE(Crowd.GROUP, 1_000_000, "triggers", 0, Crowds::pause),
    GROUP_RESUME(Crowd.GROUP, 1_000_000, "triggers", 0, Crowds::resume),
    GROUP_RESUME_FROM_NOW(Crowd.GROUP, 1_000_000, "triggers", 0, Crowds::resumeFromNow),
    GROUP_CALENDAR(Crowd.GROUP, 1_000_000, "triggers", 0, Crowds::changeCalendar),
    GROUP_DELETE(Crowd.GROUP, 1_000_000, "triggers", 0, Crowds::delete),
    GROUP_CLEAR(Crowd.GROUP, 1_000_000, "triggers", 0, Crowds::clear),
    TRANSACTION_LIMIT(null, 2, "failing runs under a shared limit", 20, OpenTransactions::failuresUnderLimit),
    TRANSACTION_ONE_OFFS(Crowd.ONE_OFFS, 5_000, "due one-offs", 0, OpenTransactions::dueOneOffs),
    TRANSACTION_RETRY(null, 1, "runs to retry", 20, OpenTransactions::retries),
    TRANSACTION_PAUSE(null, 1, "group pauses", 0, OpenTransactions::groupPauses),
    BACKFILL(null, 14_000, "occurrences", 200, GreedyJobs::backfill),
    LISTENER_MISFIRED(null, 1, "blocked listeners", 0, BlockedListeners::inTriggerMisfired),
    LISTENER_RECORDED(null, 1, "blocked listeners", 0, BlockedListeners::inRunRecorded),
    POOL_SMALL(null, 1, "jobs every 100 ms, 2 connections", 0, SharedPools::twoConnections),
    POOL_SLOW_WITHIN(null, 4, "slow callers", 0, SharedPools::slowCallers),
    SAVED_DATA(null, 1, "jobs that save more than a packet", 0, GreedyJobs::oversizedData),
    DATABASE_CUT_OFF(null, 1, "monitors", 0, Outages::cutOff),
    DATABASE_HANGS(null, 1, "monitors", 0, Outages::hangs);

    /** What a neighbour does in the node's JVM. It starts the node, once it is ready. */
    interface Script {
        void play(Stage stage) throws Exception;
    }

    /** How long the transactions stay open and the listeners block. It is also the misfire threshold. */
    private static final Duration LONG_WATCH = Duration.ofMinutes(1);

    /** Longer than a lease and than the wait for a row lock. */
    private static final Duration SHORT_WATCH = Duration.ofSeconds(20);

    final @Nullable Crowd crowd;
    final String unit;
    final int runMillis;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a static method.
    final Script script;

    private final int size;

    Neighbour(@Nullable Crowd crowd, int size, String unit, int runMillis, Script script) {
        this.crowd = crowd;
        this.size = size;
        this.unit = unit;
        this.runMillis = runMillis;
        this.script = script;
    }

    int size(double scale) {
        return (int) Math.max(1, Math.round(size * scale));
    }

    /** The first word of its name. */
    String family() {
        return toString().split("-", -1)[0];
    }

    /** Whether it leaves the machine almost idle, so that it can be watched together with others that do. */
    boolean mostlyWaits() {
        return crowd == null && this != BACKFILL && this != SAVED_DATA;
    }

    Duration longestWatch() {
        return mostlyWaits() || this == TRANSACTION_ONE_OFFS ? LONG_WATCH : SHORT_WATCH;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
