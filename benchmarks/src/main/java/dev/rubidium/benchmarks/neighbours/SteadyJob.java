package dev.rubidium.benchmarks.neighbours;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedules;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job that fires once a second, and notes when. It is non-concurrent, so a stalled completion delays it too. */
final class SteadyJob implements Job {
    static final String TYPE = "steady";
    static final TriggerKey TRIGGER = new TriggerKey(TYPE, TYPE);

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    /** Time enough to store the job. */
    private static final Duration LEAD = Duration.ofMillis(200);

    private final Map<Instant, Instant> starts = new ConcurrentHashMap<>();
    private volatile Instant first = Instant.MAX;
    private volatile Instant heldFrom = Instant.MAX;
    private volatile Instant heldUntil = Instant.MAX;

    /** Stores the job, under the limit if one is named, and returns its first time. */
    Instant schedule(Scheduler scheduler, @Nullable String limit) {
        JobBuilder job = newJob(TYPE).withIdentity(TYPE, TYPE).concurrent(false);
        begin(Instant.now().plus(LEAD).truncatedTo(ChronoUnit.MILLIS));
        scheduler.scheduleJobs(
                Map.of(
                        (limit == null ? job : job.limitedBy(limit)).build(),
                        List.of(newTrigger()
                                .withIdentity(TRIGGER)
                                .startAt(first)
                                .withSchedule(Schedules.every(INTERVAL))
                                .build())),
                true);
        return first;
    }

    void begin(Instant firstTime) {
        first = firstTime;
    }

    @Override
    public void execute(JobExecutionContext context) {
        started(context.scheduledTime(), Instant.now());
    }

    void started(Instant planned, Instant at) {
        starts.putIfAbsent(planned, at);
    }

    /** From this time the job is rightly held, as by a pause of everything. */
    void hold(Instant from) {
        heldFrom = from;
    }

    /** What was held is due at this time. */
    void release(Instant at) {
        heldUntil = at;
    }

    /** The times up to the end at which the job had to start. */
    List<Instant> owedUntil(Instant end) {
        return Stream.iterate(first, time -> !time.isAfter(end), time -> time.plus(INTERVAL))
                .filter(time -> !dueAt(time).isAfter(end))
                .toList();
    }

    long missedUntil(Instant end) {
        return owedUntil(end).stream().filter(time -> !starts.containsKey(time)).count();
    }

    /** An occurrence that has not started counts as late until now. */
    Duration worstLateness(Instant end, Instant now) {
        return owedUntil(end).stream()
                .map(time -> Duration.between(dueAt(time), starts.getOrDefault(time, now)))
                .reduce(Duration.ZERO, (one, other) -> one.compareTo(other) > 0 ? one : other);
    }

    /** The hold also catches an occurrence that came due in the second before it, and had not yet started. */
    private Instant dueAt(Instant planned) {
        boolean held = planned.plus(INTERVAL).isAfter(heldFrom)
                && planned.isBefore(heldUntil)
                && !starts.getOrDefault(planned, Instant.MAX).isBefore(heldFrom);
        return held ? heldUntil : planned;
    }
}
