package dev.rubidium.benchmarks.chaos;

import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerListener;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;

/** Takes far longer than a lease over each run that is recorded and each misfire. */
final class BlockingListener implements SchedulerListener, TriggerListener {
    private static final Duration BLOCKS_FOR = Duration.ofSeconds(45);

    @Override
    public void runRecorded(Run run) {
        block();
    }

    @Override
    public void triggerMisfired(Trigger trigger, long skipped) {
        block();
    }

    private static void block() {
        try {
            Thread.sleep(BLOCKS_FOR.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
