package dev.rubidium.simulation;

import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerListener;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.trigger.Trigger;

/** Passes a node's errors on to the promises, and checks that its news comes with its data. */
record SimulatedListener(Promises promises) implements SchedulerListener, TriggerListener {
    @Override
    public void schedulerError(String message, Throwable cause) {
        promises.errorReported(message, cause);
    }

    @Override
    public void runRecorded(Run run) {
        promises.require(
                promises.ledger().recorded(run.id()) != null, () -> "a listener heard of what never was: " + run);
        UnreadData.mapsOf(run).forEach(this::requireRead);
    }

    @Override
    public void jobAdded(JobDetail job) {
        requireRead(job.data());
    }

    @Override
    public void jobScheduled(Trigger trigger) {
        requireRead(trigger.data());
    }

    @Override
    public void triggerFinalized(Trigger trigger) {
        requireRead(trigger.data());
    }

    @Override
    public void triggerMisfired(Trigger trigger, long skipped) {
        requireRead(trigger.data());
    }

    private void requireRead(JobDataMap data) {
        promises.require(!data.isUnread(), () -> "a listener was given data that had not been fetched");
    }
}
