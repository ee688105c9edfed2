package dev.rubidium.benchmarks.chaos;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Holds one job with two pauses of different kinds, and lifts first one and then the other. */
record PauseCaller(Scheduler client, Promises promises, Random random) implements Caller {
    private static final JobKey JOB = Kind.PAUSED.key(0);
    private static final TriggerKey TRIGGER = Load.triggerKey(JOB, 0);
    private static final GroupMatcher GROUP = GroupMatcher.groupEquals(JOB.group());
    private static final int STEP_MILLIS = 1200;

    private record Hold(Runnable pause, Runnable resume) {}

    @Override
    public void round(int number) throws InterruptedException {
        List<Hold> holds = new ArrayList<>(List.of(
                new Hold(() -> client.pauseTrigger(TRIGGER), () -> client.resumeTrigger(TRIGGER)),
                new Hold(() -> client.pauseJob(JOB), () -> client.resumeJob(JOB)),
                new Hold(() -> client.pauseTriggers(GROUP), () -> client.resumeTriggers(GROUP)),
                new Hold(() -> client.pauseJobs(GROUP), () -> client.resumeJobs(GROUP))));
        Collections.shuffle(holds, random);
        Caller.insist(holds.get(0).pause());
        Instant from = Instant.now();
        Caller.insist(holds.get(1).pause());
        int liftedFirst = random.nextInt(2);
        Thread.sleep(STEP_MILLIS);
        Caller.insist(holds.get(liftedFirst).resume());
        Thread.sleep(STEP_MILLIS);
        promises.pauses().add(new Span(from, Instant.now()));
        Caller.insist(holds.get(1 - liftedFirst).resume());
        Thread.sleep(STEP_MILLIS);
    }
}
