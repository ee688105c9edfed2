package dev.rubidium.bootstrap;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The calendars, limits and jobs that a program wants its store to hold at every start. */
record Declarations(Map<String, Calendar> calendars, Map<String, Integer> limits, Map<JobKey, DeclaredJob> jobs)
        implements SchedulerExtension {

    record DeclaredJob(JobDetail job, List<Trigger> triggers) {}

    Declarations() {
        this(new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    void addCalendar(String name, Calendar calendar) {
        add("Calendar", calendars, Names.require("calendar name", name), calendar);
    }

    void addLimit(String name, int maxRuns) {
        Limit checked = new Limit(new LimitKey.Named(name), maxRuns);
        add("Limit", limits, name, checked.maxRuns());
    }

    void addJob(JobDetail job, List<Trigger> triggers) {
        add("Job", jobs, job.key(), new DeclaredJob(job, triggers));
    }

    private static <K, V> void add(String kind, Map<K, V> declared, K key, V value) {
        V earlier = declared.putIfAbsent(key, Objects.requireNonNull(value));
        if (earlier != null && !earlier.equals(value)) {
            throw new IllegalArgumentException(kind + " '" + key + "' is declared twice, in different ways");
        }
    }

    boolean isEmpty() {
        return calendars.isEmpty() && limits.isEmpty() && jobs.isEmpty();
    }

    Declarations copy() {
        return new Declarations(new LinkedHashMap<>(calendars), new LinkedHashMap<>(limits), new LinkedHashMap<>(jobs));
    }

    @Override
    public void prepare(Scheduler scheduler) {
        calendars.forEach((name, calendar) -> scheduler.addCalendar(name, calendar, true));
        limits.forEach(scheduler::setLimit);
        if (!jobs.isEmpty()) {
            scheduler.declare(
                    jobs.values().stream().collect(Collectors.toMap(DeclaredJob::job, DeclaredJob::triggers)));
        }
    }
}
