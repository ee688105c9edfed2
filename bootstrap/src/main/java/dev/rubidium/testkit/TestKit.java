package dev.rubidium.testkit;

import dev.rubidium.SchedulerListener;
import dev.rubidium.adapters.inmemory.InMemoryStore;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.duty.ManualDriver;
import dev.rubidium.application.duty.SupervisedDuty;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.value.Times;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Runs real schedulers on a clock that a test moves. There are no threads: jobs run one at a time, inside {@link
 * #advance}, each at its exact time. Schedulers of one kit share its clock and its store in memory, so a second one is
 * a restart or another node. Use a kit from one thread.
 */
public final class TestKit {
    private final ManualClock clock;
    private final InMemoryStore store;
    private final List<ManualDriver> drivers = new CopyOnWriteArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private long jobsStarted;
    private boolean advancing;

    private TestKit(Instant start) {
        this.clock = new ManualClock(start);
        this.store = new InMemoryStore(clock).ignoringCallerTransactions();
    }

    /** A kit whose clock stands at this time. */
    public static TestKit at(Instant start) {
        return new TestKit(start);
    }

    /** A kit whose clock stands at an ISO instant, such as {@code 2030-01-01T00:00:00Z}. */
    public static TestKit at(String start) {
        return at(Instant.parse(start));
    }

    /** A builder of schedulers that this kit drives. Start them as usual. */
    public SchedulerBuilder newScheduler() {
        return drive(SchedulerBuilder.newScheduler());
    }

    /** Takes over the program's own builder, replacing its store, executor, lease and poll interval, and returns it. */
    public SchedulerBuilder drive(SchedulerBuilder builder) {
        return builder.store(store).adaptParts(this::onManualTime).schedulerListener(new SchedulerListener() {
            @Override
            public void runRecorded(Run run) {
                runs.add(run);
            }
        });
    }

    /** The kit's time. */
    public Instant now() {
        return clock.now();
    }

    /** A view of the kit's time in UTC, for the code under test. */
    public Clock clock() {
        InstantSource source = clock::now;
        return source.withZone(ZoneOffset.UTC);
    }

    /** Every run and miss so far, oldest first, however short the history is. A job's failure shows only here. */
    public List<Run> runs() {
        return List.copyOf(runs);
    }

    /** Runs what is due now, and whatever that makes due, without moving the clock. */
    public void runDue() {
        advanceTo(now());
    }

    /** Moves the clock on, and runs everything that falls due on the way, the end included. */
    public void advance(Duration duration) {
        advanceTo(now().plus(duration));
    }

    /** Moves the clock to a time, and runs everything that falls due on the way, the end included. */
    public void advanceTo(Instant time) {
        Instant end = time.truncatedTo(ChronoUnit.MILLIS);
        if (advancing) {
            throw new IllegalStateException("A job or listener cannot advance the clock. To take time, call skip");
        }
        if (end.isBefore(now())) {
            throw new IllegalArgumentException("The clock is at " + now() + " and cannot go back to " + time);
        }
        advancing = true;
        try {
            settle();
            while (now().isBefore(end)) {
                clock.advance(drivers.stream()
                        .map(ManualDriver::untilNextStep)
                        .reduce(Duration.between(now(), end), TestKit::shorter));
                settle();
            }
        } finally {
            advancing = false;
        }
    }

    /**
     * Moves the clock on and runs nothing, as if every node were down: the next {@link #advance} or {@link #runDue}
     * finds the misfires. Called by a job, it makes that run take so long.
     */
    public void skip(Duration duration) {
        clock.advance(duration);
    }

    JobStoreFactory store() {
        return store;
    }

    /** Nodes never poll by themselves here, so they are made to whenever a test or a job may have changed the store. */
    private void settle() {
        long before;
        do {
            before = jobsStarted;
            for (ManualDriver driver : drivers) {
                driver.runDue();
                driver.duties().forEach(SupervisedDuty::step);
                driver.runDue();
            }
        } while (jobsStarted != before);
    }

    private NodeParts onManualTime(NodeParts parts) {
        ManualDriver driver = new ManualDriver(clock);
        drivers.add(driver);
        return new NodeParts(
                parts.settings().withLease(Times.MAX_DURATION).withPollInterval(Times.MAX_DURATION),
                parts.store(),
                parts.jobTypes(),
                parts.jobFactory(),
                this::runInline,
                clock,
                driver,
                drivers.size());
    }

    private void runInline(Runnable job) {
        jobsStarted++;
        job.run();
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}
