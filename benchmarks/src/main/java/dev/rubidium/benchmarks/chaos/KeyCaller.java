package dev.rubidium.benchmarks.chaos;

import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.Scheduler;
import dev.rubidium.benchmarks.chaos.Evidence.Slot;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Schedules, replaces and moves one-offs under the same few keys, while their runs fail and wait for retries. */
final class KeyCaller implements Caller {
    private static final int KEYS = 4;
    private static final int LONGEST_DELAY_MILLIS = 1000;

    /** A node may take a trigger a moment before its time. */
    private static final Duration TAKEN_AHEAD = Duration.ofMillis(100);

    private final Scheduler client;
    private final Promises promises;
    private final Random random;
    private final Map<TriggerKey, Slot> latest = new HashMap<>();
    private final Set<Slot> used = new HashSet<>();

    KeyCaller(Scheduler client, Promises promises, Random random) {
        this.client = client;
        this.promises = promises;
        this.random = random;
    }

    @Override
    public void round(int number) throws InterruptedException {
        Thread.sleep(100);
        TriggerKey key = new TriggerKey("order-" + random.nextInt(KEYS), Kind.REUSED.name());
        Slot slot = new Slot(
                key, Instant.now().truncatedTo(ChronoUnit.MILLIS).plusMillis(random.nextInt(LONGEST_DELAY_MILLIS)));
        if (!used.add(slot)) {
            return;
        }
        Trigger trigger = newTrigger()
                .withIdentity(key)
                .forJob(Kind.REUSED.key(0))
                .startAt(slot.plannedTime())
                .build();
        switch (random.nextInt(6)) {
            case 0 ->
                replace(slot, () -> {
                    client.scheduleJobs(List.of(trigger), true);
                    return true;
                });
            case 1 -> replace(slot, () -> client.rescheduleJob(key, trigger).isPresent());
            default -> scheduleIfFree(slot, trigger);
        }
    }

    private void scheduleIfFree(Slot slot, Trigger trigger) {
        try {
            client.scheduleJob(trigger);
            owe(slot);
        } catch (AlreadyExistsException held) {
            promises.withdrawn().add(slot);
        }
    }

    /** From the moment of the call the earlier one-off need not run, whatever the answer. */
    private void replace(Slot slot, BooleanSupplier call) {
        Slot earlier = latest.remove(slot.trigger());
        promises.owed().remove(earlier);
        boolean stored = call.getAsBoolean();
        if (stored) {
            owe(slot);
        } else {
            promises.withdrawn().add(slot);
        }
        if (earlier != null) {
            if (!stored) {
                promises.owed().add(earlier);
            } else if (Instant.now().plus(TAKEN_AHEAD).isBefore(earlier.plannedTime())) {
                promises.withdrawn().add(earlier);
            }
        }
    }

    private void owe(Slot slot) {
        latest.put(slot.trigger(), slot);
        promises.owed().add(slot);
    }
}
