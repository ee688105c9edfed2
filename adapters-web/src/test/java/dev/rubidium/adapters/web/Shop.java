package dev.rubidium.adapters.web;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.JobFactory;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.adapters.inmemory.InMemoryStore;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.duty.ManualDriver;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.schedule.Schedules;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** A real node on a manual clock, with its dashboard. */
final class Shop implements AutoCloseable {
    static final String TOKEN = "a-token-for-the-tests";
    static final Instant START = Instant.parse("2030-03-12T01:59:00Z");
    static final JobKey INVOICES = new JobKey("invoices", "billing");

    /** Stands for every job; what it does is set by key. */
    static final class Work implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    final ManualClock clock = new ManualClock(START);
    final ManualDriver driver = new ManualDriver(clock);
    final WatchedStore store;
    final Scheduler scheduler;
    final Dashboard dashboard;
    final Map<JobKey, Job> behaviour = new ConcurrentHashMap<>();
    final List<Occurrence> runs = new CopyOnWriteArrayList<>();
    private volatile boolean inBackground;

    Shop() {
        this(UnaryOperator.identity());
    }

    Shop(UnaryOperator<DashboardSettings> change) {
        SchedulerSettings settings = SchedulerSettings.defaults()
                .withName("shop")
                .withNodeName("app-1")
                .withZone(ZoneOffset.UTC);
        store = new WatchedStore(new InMemoryStore(clock).create(settings));
        JobTypes types = new JobTypes();
        types.register(Work.class);
        JobFactory factory = (type, context) -> {
            runs.add(context.occurrence());
            return behaviour.getOrDefault(context.jobKey(), new Work());
        };
        scheduler = new SchedulerNode(new NodeParts(settings, store, types, factory, this::execute, clock, driver, 1));
        scheduler.start();
        driver.runDue();
        dashboard = Dashboard.start(
                scheduler, change.apply(DashboardSettings.onPort(0).withToken(TOKEN)));
    }

    private void execute(Runnable run) {
        if (inBackground) {
            new Thread(run).start();
        } else {
            run.run();
        }
    }

    static JobBuilder job(JobKey key) {
        return newJob(Work.class).withIdentity(key);
    }

    /** Declares a job that is due at 02:00 UTC, a minute after the start, with a trigger of the same key. */
    void nightly(JobBuilder job) {
        JobDetail detail = job.build();
        scheduler.declare(
                detail,
                newTrigger()
                        .withIdentity(detail.key().name(), detail.key().group())
                        .withSchedule(Schedules.cron("0 0 3 * * ?").inZone(ZoneId.of("Europe/Berlin")))
                        .build());
    }

    void failWith(JobKey job, String message) {
        behaviour.put(job, context -> {
            throw new IllegalStateException(message);
        });
    }

    /** Starts a run that ends only when it is interrupted. */
    void hang(JobKey job) {
        AtomicBoolean started = new AtomicBoolean();
        behaviour.put(job, context -> {
            started.set(true);
            new CountDownLatch(1).await();
        });
        inBackground = true;
        scheduler.triggerJob(job);
        runUntil(started::get);
        inBackground = false;
    }

    void runUntil(BooleanSupplier condition) {
        org.awaitility.Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .until(() -> {
                    driver.advance(Duration.ofMillis(100));
                    return condition.getAsBoolean();
                });
    }

    @Override
    public void close() {
        dashboard.close();
        store.down = false;
        store.answering.complete(null);
        scheduler.shutdown(Duration.ZERO);
    }
}
