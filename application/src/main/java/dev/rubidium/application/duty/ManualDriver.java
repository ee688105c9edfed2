package dev.rubidium.application.duty;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** Runs duties on the caller's thread, under a {@link ManualClock}. Several nodes may share the clock. */
public final class ManualDriver implements Driver {
    private final ManualClock clock;
    private final Queue<Runnable> aside = new ConcurrentLinkedQueue<>();
    private volatile List<SupervisedDuty> duties = List.of();

    /** A driver that moves this clock. */
    public ManualDriver(ManualClock clock) {
        this.clock = clock;
    }

    /** The duties of a started node, for a simulation that chooses their order itself. */
    public List<SupervisedDuty> duties() {
        return duties;
    }

    /** Runs steps until no duty wants one at the present time, and says whether any ran. */
    public boolean runDue() {
        boolean any = false;
        for (boolean ran = true; ran; any |= ran) {
            ran = false;
            for (SupervisedDuty duty : duties) {
                if (duty.microsUntilDue() == 0) {
                    duty.step();
                    ran = true;
                }
            }
            Runnable task = aside.poll();
            if (task != null) {
                task.run();
                ran = true;
            }
        }
        return any;
    }

    /** The time until a duty wants a step, rounded up to whole milliseconds. */
    public Duration untilNextStep() {
        long micros = Alarm.micros(Duty.UNTIL_WOKEN);
        for (SupervisedDuty duty : duties) {
            micros = Math.min(micros, duty.microsUntilDue());
        }
        return Duration.ofMillis((micros + 999) / 1000);
    }

    /** Moves the clock on, stopping at each time at which a duty wants a step. */
    public void advance(Duration duration) {
        await(() -> false, duration);
    }

    @Override
    public void start(List<SupervisedDuty> toRun) {
        duties = toRun;
    }

    @Override
    public boolean await(BooleanSupplier condition, Duration timeout) {
        Instant end = clock.now().plusMillis(timeout.toMillis());
        runDue();
        while (!condition.getAsBoolean() && clock.now().isBefore(end)) {
            Duration left = Duration.between(clock.now(), end);
            Duration next = untilNextStep();
            clock.advance(next.compareTo(left) < 0 ? next : left);
            runDue();
        }
        return condition.getAsBoolean();
    }

    @Override
    public boolean batchesWork() {
        return false;
    }

    @Override
    public void runAside(String name, Runnable task) {
        aside.add(task);
    }

    @Override
    public void stop() {
        duties = List.of();
    }
}
