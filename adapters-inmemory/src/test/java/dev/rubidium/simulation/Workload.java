package dev.rubidium.simulation;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.rubidium.JobBuilder;
import dev.rubidium.Scheduler;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The jobs that every node declares as it starts, and the jobs and triggers that users make up meanwhile. */
final class Workload {
    static final String LIMIT = "tenant";
    static final int LIMIT_RUNS = 2;
    static final int ATTEMPTS = 3;
    static final Duration RETRY_DELAY = ofMillis(400);
    static final JobKey COUNTER = jobKey("counter", "b");
    static final JobKey EVERY_SLOT = jobKey("every-slot", "a");
    static final Duration SLOT = ofSeconds(2);
    static final List<String> GROUPS = List.of("a", "b", "c");

    /** The entry of a job's data that names the job. The job that follows others has none of its own. */
    static final String JOB_NAME = "job";

    /** The keys that users take again and again. They are few, so that commands meet each other's runs. */
    static final List<TriggerKey> ORDERS =
            List.of(new TriggerKey("order-1", "a"), new TriggerKey("order-2", "b"), new TriggerKey("order-3", "c"));

    static final List<JobKey> ORDER_JOBS = List.of(jobKey("charge", "a"), jobKey("ship", "c"));

    private static final JobKey AFTER = jobKey("after", "c");
    private static final RetryPolicy RETRY = RetryPolicy.fixed(ATTEMPTS, RETRY_DELAY);

    private final World world;
    private final Map<JobDetail, List<Trigger>> declared = new LinkedHashMap<>();
    private long serial;

    Workload(World world) {
        this.world = world;
        declare(
                job(jobKey("ordinary", "a")).onFailureRun(AFTER),
                trigger().withSchedule(Schedules.cron("*/2 * * * * ?")));
        declare(
                job(EVERY_SLOT).requestRecovery().withTimeout(ofSeconds(1)),
                trigger().withSchedule(Schedules.every(SLOT).onMisfire(SimpleMisfirePolicy.IGNORE)));
        declare(
                job(COUNTER).concurrent(false).persistData(true).requestRecovery(),
                every(3000),
                every(3000).withPriority(9));
        declare(
                job(jobKey("alone", "b")).concurrent(false).limitedBy(LIMIT),
                every(2500).withJitter(ofSeconds(1)),
                every(2000).onOverlap(OverlapPolicy.SKIP));
        declare(
                job(jobKey("retried", "c"))
                        .withRetries(RETRY)
                        .withTimeout(ofSeconds(2))
                        .requestRecovery()
                        .onSuccessRun(AFTER)
                        .onFailureRun(AFTER),
                every(3000).limitedBy(LIMIT),
                every(1500).onOverlap(OverlapPolicy.SKIP));
        declare(
                job(jobKey("delayed", "c")).withRetries(RETRY).pauseAfterFailures(2),
                trigger().withSchedule(Schedules.fixedDelay(ofMillis(1500))));
        declare(JobBuilder.newJob(SimulatedJob.class).withIdentity(AFTER).requestRecovery());
    }

    void declareOn(Scheduler scheduler) {
        scheduler.setLimit(LIMIT, LIMIT_RUNS);
        scheduler.declare(declared);
    }

    /** Removes the declared triggers, and leaves their runs owed. */
    void declareWithoutTriggers(Scheduler scheduler) {
        declared.keySet().forEach(scheduler::declare);
    }

    List<JobDetail> declaredJobs() {
        return List.copyOf(declared.keySet());
    }

    List<Trigger> declaredTriggers() {
        return declared.values().stream().flatMap(List::stream).toList();
    }

    /** A number that no other name or piece of data has. */
    long serial() {
        return ++serial;
    }

    /** A job that goes with its last trigger, with random options. */
    JobDetail someJob(JobKey key) {
        JobBuilder job = job(key).requestRecovery(world.random().nextBoolean())
                .concurrent(world.random().nextInt(3) > 0);
        if (world.random().nextInt(ORDER_JOBS.contains(key) ? 5 : 2) > 0) {
            job.withRetries(RETRY).onSuccessRun(AFTER).onFailureRun(AFTER);
        }
        return (world.random().nextInt(3) == 0 ? job.limitedBy(LIMIT) : job).build();
    }

    Trigger oneOff(TriggerKey key) {
        return startingSoon(key).build();
    }

    /** Most often a one-off, and otherwise a trigger that repeats for a few seconds. */
    Trigger someTrigger(TriggerKey key) {
        TriggerBuilder trigger = startingSoon(key);
        Instant end = world.now().plusSeconds(4);
        return (switch (world.random().nextInt(12)) {
                    case 0 ->
                        trigger.withSchedule(Schedules.every(ofMillis(700))).endAt(end);
                    case 1 ->
                        trigger.withSchedule(Schedules.every(ofMillis(400)))
                                .endAt(end)
                                .onOverlap(OverlapPolicy.SKIP);
                    case 2 ->
                        trigger.withSchedule(Schedules.fixedDelay(ofMillis(300)))
                                .endAt(end);
                    case 3 ->
                        trigger.withSchedule(
                                Schedules.once().onMisfire(SimpleMisfirePolicy.RESCHEDULE_NEXT_WITH_REMAINING_COUNT));
                    default -> trigger;
                })
                .build();
    }

    private TriggerBuilder startingSoon(TriggerKey key) {
        return trigger().withIdentity(key).startAt(world.now().plusMillis(world.pick(List.of(0, 0, 700))));
    }

    private void declare(JobBuilder builder, TriggerBuilder... own) {
        JobDetail job = builder.build();
        declared.put(
                job,
                Arrays.stream(own)
                        .map(trigger -> trigger.withIdentity("t" + serial(), world.pick(GROUPS))
                                .forJob(job)
                                .build())
                        .toList());
    }

    private JobBuilder job(JobKey key) {
        return JobBuilder.newJob(SimulatedJob.class)
                .withIdentity(key)
                .usingJobData(JOB_NAME, key.name())
                .usingJobData("version", serial())
                .withMetadata("owner", key.group());
    }

    private TriggerBuilder trigger() {
        return newTrigger().usingJobData("order", serial()).withMetadata("trace", serial());
    }

    private TriggerBuilder every(long millis) {
        return trigger().withSchedule(Schedules.every(ofMillis(millis)));
    }
}
