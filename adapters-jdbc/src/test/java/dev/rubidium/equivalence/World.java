package dev.rubidium.equivalence;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.run.SetterJobFactory;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.contract.LockOrderStore;
import dev.rubidium.contract.ManualCluster;
import dev.rubidium.contract.Proxies;
import dev.rubidium.domain.history.Run;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One scheduler on one store, under a clock of its own, with everything that a user could see of it. */
final class World implements AutoCloseable {
    static final Instant START = Instant.parse("2030-01-07T00:00:00Z");

    private final ManualClock clock = new ManualClock(START);
    private final ManualCluster cluster = new ManualCluster(clock);
    private final JobStoreFactory factory;
    private final SchedulerSettings settings;
    private final List<LockOrderStore> stores = new ArrayList<>();
    private final List<Object> events = new ArrayList<>();
    private Scheduler scheduler;

    /** Takes as long, and fails as often, as its data says. */
    static final class Work implements Job {
        @Override
        public void execute(JobExecutionContext context) throws InterruptedException {
            context.jobData().put("runs", context.jobData().getLong("runs", 0) + 1);
            ManualCluster.sleep(ofSeconds(context.mergedData().getLong("seconds")));
            if (context.attempt() <= context.mergedData().getLong("failures")) {
                throw new Failure();
            }
        }
    }

    World(Function<TimeSource, JobStoreFactory> store, String name) {
        this.factory = store.apply(clock);
        this.settings = SchedulerSettings.defaults()
                .withName(name)
                .withZone(ZoneOffset.UTC)
                .withWorkers(3)
                .withLease(ofSeconds(30))
                .withPollInterval(ofMinutes(1))
                .withMisfireThreshold(ofSeconds(10))
                .withHistorySize(12);
        startNode();
    }

    Scheduler scheduler() {
        return scheduler;
    }

    void advance(Duration duration) {
        cluster.advance(duration);
    }

    void restartAfter(Duration downtime, boolean crash) {
        if (crash) {
            cluster.crash(scheduler);
        } else {
            scheduler.shutdown(ofSeconds(2));
        }
        advance(downtime);
        startNode();
    }

    /** What has happened since the last look, and what is stored now. */
    Map<String, Object> look() {
        stores.forEach(store -> assertThat(store.breaches()).isEmpty());
        Map<String, Object> seen = new LinkedHashMap<>();
        seen.put("events", List.copyOf(events));
        events.clear();
        seen.put("jobs", scheduler.jobs(JobQuery.all()));
        seen.put("triggers", scheduler.triggers(TriggerQuery.all()));
        seen.put("owed", scheduler.owedRuns(OwedRunQuery.all()));
        seen.put("running", scheduler.runningJobs());
        seen.put("pauses", scheduler.pausedGroups());
        return seen;
    }

    @Override
    public void close() {
        cluster.close();
        stores.forEach(JobStore::close);
    }

    private void startNode() {
        JobStore store = factory.create(settings);
        // A store that is not durable may hand out more work ahead of the workers, which is no difference of its own.
        stores.add(new LockOrderStore(Proxies.of(
                JobStore.class,
                (proxy, method, args) ->
                        method.getName().equals("isDurable") ? true : Proxies.forward(store, method, args))));
        JobTypes types = new JobTypes();
        types.register(Work.class);
        scheduler = cluster.add(settings, stores.get(stores.size() - 1), types, new SetterJobFactory());
        scheduler.listenerManager().addSchedulerListener(new SchedulerListener() {
            @Override
            public void runRecorded(Run run) {
                events.add(run);
            }

            @Override
            public void schedulerError(String message, Throwable cause) {
                events.add(cause == null ? message : new AssertionError(message, cause));
            }
        });
        scheduler.start();
    }

    /** Without a stack trace, which would only fill the log. */
    private static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure() {
            super("as its data says", null, false, false);
        }
    }
}
