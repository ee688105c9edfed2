package dev.rubidium.application.duty;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Gives each duty a thread, so that none can starve another. */
public final class ThreadDriver implements Driver {

    private static final long LONGEST_SLEEP_MICROS = 60_000_000;
    private static final long CHECK_INTERVAL_NANOS = 2_000_000;
    private static final Duration LAST_STEP_TIMEOUT = Duration.ofSeconds(1);

    private final String schedulerName;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final ExecutorService listenerThreads;
    private volatile boolean stopped;

    /** Names its threads after the scheduler. */
    public ThreadDriver(String schedulerName) {
        this.schedulerName = schedulerName;
        // It is never shut down: a late listener may still need it, and its idle threads end by themselves.
        this.listenerThreads = new java.util.concurrent.ThreadPoolExecutor(
                0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new java.util.concurrent.SynchronousQueue<>(), task -> {
                    Thread thread = new Thread(task, "rubidium-" + schedulerName + "-listener");
                    thread.setDaemon(true);
                    return thread;
                });
    }

    @Override
    public void start(List<SupervisedDuty> duties) {
        for (SupervisedDuty duty : duties) {
            Thread thread = new Thread(
                    () -> drive(duty),
                    "rubidium-" + schedulerName + "-" + duty.name().replace(' ', '-'));
            // A started scheduler keeps the program alive, whichever thread started it.
            thread.setDaemon(false);
            duty.alarm().wakes(thread);
            threads.add(thread);
            thread.start();
        }
    }

    @Override
    public boolean await(BooleanSupplier condition, Duration timeout) {
        long deadline = TimeSource.SYSTEM.monotonicMicros() + Alarm.micros(timeout);
        while (!condition.getAsBoolean()) {
            if (TimeSource.SYSTEM.monotonicMicros() >= deadline
                    || Thread.currentThread().isInterrupted()) {
                return false;
            }
            LockSupport.parkNanos(CHECK_INTERVAL_NANOS);
        }
        return true;
    }

    @Override
    public boolean batchesWork() {
        return true;
    }

    @Override
    public void runListener(Runnable task) {
        listenerThreads.execute(task);
    }

    @Override
    public void stop() {
        stopped = true;
        threads.forEach(LockSupport::unpark);
        await(
                () -> threads.stream().noneMatch(thread -> thread.isAlive() && thread != Thread.currentThread()),
                LAST_STEP_TIMEOUT);
    }

    private void drive(SupervisedDuty duty) {
        while (!stopped) {
            // A listener may have left the flag set, which would turn every sleep into a spin.
            Thread.interrupted();
            long wait = duty.microsUntilDue();
            if (wait == 0) {
                duty.step();
            } else {
                LockSupport.parkNanos(this, Math.min(wait, LONGEST_SLEEP_MICROS) * 1000);
            }
        }
    }
}
