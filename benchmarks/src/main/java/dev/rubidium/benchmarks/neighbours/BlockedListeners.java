package dev.rubidium.benchmarks.neighbours;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerListener;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;

/** Listeners that never return from their first call. */
final class BlockedListeners {
    private final Stage stage;
    private final CountDownLatch notYetCalled;

    private BlockedListeners(Stage stage) {
        this.stage = stage;
        this.notYetCalled = new CountDownLatch(stage.size());
    }

    static void inTriggerMisfired(Stage stage) throws Exception {
        BlockedListeners listeners = new BlockedListeners(stage);
        Scheduler node = stage.newNode();
        for (int n = 0; n < stage.size(); n++) {
            node.listenerManager().addTriggerListener(new TriggerListener() {
                @Override
                public void triggerMisfired(Trigger trigger, long skipped) {
                    listeners.block();
                }
            });
        }
        stage.start(node);
        stage.repeat(
                Duration.ofSeconds(1),
                () -> node.scheduleJob(
                        newJob(Stage.JOB_TYPE).build(),
                        newTrigger()
                                .startAt(Instant.now().minus(Duration.ofMinutes(90)))
                                .withSchedule(Schedules.every(Duration.ofHours(1)))
                                .build()));
        listeners.requireBlocked();
    }

    static void inRunRecorded(Stage stage) throws Exception {
        BlockedListeners listeners = new BlockedListeners(stage);
        Scheduler node = stage.newNode();
        for (int n = 0; n < stage.size(); n++) {
            node.listenerManager().addSchedulerListener(new SchedulerListener() {
                @Override
                public void runRecorded(Run run) {
                    listeners.block();
                }
            });
        }
        stage.start(node);
        stage.awaitEnd();
        listeners.requireBlocked();
    }

    private void block() {
        notYetCalled.countDown();
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void requireBlocked() {
        stage.require(notYetCalled.getCount() == 0, notYetCalled.getCount() + " listeners were never called");
    }
}
