package dev.rubidium.benchmarks.chaos;

import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Scheduler;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** Schedules one-offs with data of every size, and now and then a crowd of large ones, due or two minutes late. */
record DataCaller(Scheduler client, Promises promises, Random random) implements Caller {
    private static final int ROUNDS_PER_CROWD = 60;
    private static final int CROWD = 30;
    private static final int CROWD_DATA_LENGTH = 200_000;

    @Override
    public void round(int number) throws InterruptedException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        if (number % ROUNDS_PER_CROWD == ROUNDS_PER_CROWD / 2) {
            crowd(number, number / ROUNDS_PER_CROWD % 2 == 0 ? now : now.minus(Duration.ofMinutes(2)));
        } else {
            single(number, now);
        }
        Thread.sleep(250);
    }

    /** The data is the trigger's, or that of a job which goes with the trigger. */
    private void single(int number, Instant due) {
        JobDataMap data = Payloads.of(Payloads.anyLength(random), random);
        TriggerBuilder builder = oneOff(Kind.WITH_DATA, Integer.toString(number), due, data);
        Trigger trigger;
        if (number % 2 == 0) {
            trigger = builder.forJob(Kind.WITH_DATA.key(0)).usingJobData(data).build();
            client.scheduleJob(trigger);
        } else {
            trigger = builder.build();
            client.scheduleJob(
                    Kind.WITH_DATA
                            .job(number)
                            .storeDurably(false)
                            .usingJobData(data)
                            .build(),
                    trigger);
        }
        owe(trigger);
    }

    private void crowd(int number, Instant due) {
        JobDataMap data = Payloads.of(CROWD_DATA_LENGTH, random);
        List<Trigger> triggers = IntStream.range(0, CROWD)
                .mapToObj(n -> oneOff(Kind.CROWDED, number + "." + n, due, data)
                        .forJob(Kind.CROWDED.key(0))
                        .usingJobData(data)
                        .build())
                .toList();
        client.scheduleJobs(triggers, false);
        triggers.forEach(this::owe);
    }

    private TriggerBuilder oneOff(Kind kind, String name, Instant due, JobDataMap data) {
        TriggerKey key = new TriggerKey(name, kind.name());
        promises.checksums().put(key, Payloads.checksum(data));
        return newTrigger().withIdentity(key).startAt(due);
    }

    private void owe(Trigger trigger) {
        promises.owed().add(new Evidence.Slot(trigger.key(), Objects.requireNonNull(trigger.start())));
    }
}
