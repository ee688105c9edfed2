package dev.rubidium.bootstrap;

import dev.rubidium.Job;
import dev.rubidium.JobFactory;
import dev.rubidium.JobListener;
import dev.rubidium.JobTypeName;
import dev.rubidium.ListenerManager;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.TriggerListener;
import dev.rubidium.application.node.NodeParts;
import dev.rubidium.application.node.SchedulerNode;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.run.SetterJobFactory;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.bootstrap.internal.Stores;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.Matcher;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Assembles a {@link Scheduler}; {@link SchedulerFactory} and the Guice modules do so through this class too. Only the
 * store must be chosen. The other defaults are {@link SchedulerSettings#defaults()}. A bad value throws an {@link
 * IllegalArgumentException}. A builder is not thread-safe.
 */
public final class SchedulerBuilder {
    private final List<Consumer<JobTypes>> jobTypes = new ArrayList<>();
    private final List<Consumer<ListenerManager>> listeners = new ArrayList<>();
    private final List<SchedulerExtension> extensions = new ArrayList<>();
    private final Declarations declarations = new Declarations();
    private SchedulerSettings settings = SchedulerSettings.defaults();
    private @Nullable JobStoreFactory store;
    private JobFactory jobFactory = new SetterJobFactory();
    private @Nullable Executor executor;
    private UnaryOperator<NodeParts> adaptParts = UnaryOperator.identity();

    private SchedulerBuilder() {}

    /** A builder with the defaults and no store. */
    public static SchedulerBuilder newScheduler() {
        return new SchedulerBuilder();
    }

    /** Chooses the store: an {@code InMemoryStore}, a {@code JdbcStore} or your own. */
    public SchedulerBuilder store(JobStoreFactory store) {
        this.store = Objects.requireNonNull(store, "store");
        return this;
    }

    /** Chooses the store: {@code memory}, {@code file:FOLDER}, a JDBC URL or a class name; see {@link Stores#parse}. */
    public SchedulerBuilder store(String store) {
        return store(Stores.parse(store));
    }

    /** Replaces every setting. */
    public SchedulerBuilder settings(SchedulerSettings settings) {
        this.settings = Objects.requireNonNull(settings, "settings");
        return this;
    }

    /** Names the scheduler. Nodes with one name and one database form a cluster. The default is "default". */
    public SchedulerBuilder name(String name) {
        return settings(settings.withName(name));
    }

    /** Names this node in the history and the dashboard. The name need not be unique. */
    public SchedulerBuilder nodeName(String nodeName) {
        return settings(settings.withNodeName(nodeName));
    }

    /** Sets the most jobs that run here at once. The default is 20. */
    public SchedulerBuilder workers(int workers) {
        return settings(settings.withWorkers(workers));
    }

    /** Sets how long this node may be silent before others recover it. The default is 15 seconds. */
    public SchedulerBuilder lease(Duration lease) {
        return settings(settings.withLease(lease));
    }

    /** Sets the longest that this node takes to see another's change. The default is 500 ms. */
    public SchedulerBuilder pollInterval(Duration pollInterval) {
        return settings(settings.withPollInterval(pollInterval));
    }

    /** Sets how late a trigger may be before it has misfired. The default is 60 seconds. */
    public SchedulerBuilder misfireThreshold(Duration misfireThreshold) {
        return settings(settings.withMisfireThreshold(misfireThreshold));
    }

    /** Sets the zone of schedules that name none. The default is the system's. */
    public SchedulerBuilder zone(ZoneId zone) {
        return settings(settings.withZone(zone));
    }

    /** Sets how long the history is kept. The default is 30 days. */
    public SchedulerBuilder historyAge(Duration historyAge) {
        return settings(settings.withHistoryAge(historyAge));
    }

    /** Sets the most history entries kept of each outcome; 0 keeps none. The default depends on the store. */
    public SchedulerBuilder historySize(int historySize) {
        return settings(settings.withHistorySize(historySize));
    }

    /**
     * Lets this node run stored jobs of a class, under its class name and its {@link JobTypeName}. A node leaves jobs
     * of other types alone, so register every class that it should run after a restart.
     */
    public SchedulerBuilder jobType(Class<? extends Job> type) {
        Objects.requireNonNull(type, "type");
        jobTypes.add(types -> types.register(type));
        return this;
    }

    /** Lets this node run the jobs that are stored under a type name, such as a former class name, with a class. */
    public SchedulerBuilder jobType(String name, Class<? extends Job> type) {
        Names.require("job type", name);
        jobTypes.add(types -> types.register(name, type));
        return jobType(type);
    }

    /** Sets what makes each run's instance. The default calls the no-argument constructor, then matching setters. */
    public SchedulerBuilder jobFactory(JobFactory jobFactory) {
        this.jobFactory = Objects.requireNonNull(jobFactory, "jobFactory");
        return this;
    }

    /** Runs jobs on an executor of yours, still at most {@link #workers} at once. It is never shut down. */
    public SchedulerBuilder executor(Executor executor) {
        this.executor = Objects.requireNonNull(executor, "executor");
        return this;
    }

    /** Adds a listener for the jobs that any of the matchers chooses or, given none, for all. */
    public SchedulerBuilder jobListener(JobListener listener, Matcher... matchers) {
        listeners.add(manager -> manager.addJobListener(listener, matchers));
        return this;
    }

    /** Adds a listener for the triggers that any of the matchers chooses or, given none, for all. */
    public SchedulerBuilder triggerListener(TriggerListener listener, Matcher... matchers) {
        listeners.add(manager -> manager.addTriggerListener(listener, matchers));
        return this;
    }

    /** Adds a listener for the scheduler's life, changes and errors. */
    public SchedulerBuilder schedulerListener(SchedulerListener listener) {
        listeners.add(manager -> manager.addSchedulerListener(listener));
        return this;
    }

    /** Adds something that starts and stops with the scheduler. */
    public SchedulerBuilder extension(SchedulerExtension extension) {
        extensions.add(Objects.requireNonNull(extension, "extension"));
        return this;
    }

    /** Serves the dashboard on this port of the loopback address. For other settings, add a {@link DashboardExtension}. */
    public SchedulerBuilder dashboard(int port) {
        return extension(DashboardExtension.onPort(port));
    }

    /** Stores a calendar when the scheduler is first used, in place of any other of that name. */
    public SchedulerBuilder calendar(String name, Calendar calendar) {
        declarations.addCalendar(name, calendar);
        return this;
    }

    /** Calls {@link Scheduler#setLimit} when the scheduler is first used. */
    public SchedulerBuilder limit(String name, int maxRuns) {
        declarations.addLimit(name, maxRuns);
        return this;
    }

    /** Registers the job's class, and declares the job when the scheduler is first used, after calendars and limits. */
    public SchedulerBuilder declare(JobDetail job, Trigger... triggers) {
        declarations.addJob(job, List.of(triggers));
        jobTypes.add(types -> types.learn(job.type()));
        return this;
    }

    /** Has the last word on what the node is made of. It is how the test kit puts in its clock; programs need none. */
    public SchedulerBuilder adaptParts(UnaryOperator<NodeParts> adaptParts) {
        this.adaptParts = Objects.requireNonNull(adaptParts, "adaptParts");
        return this;
    }

    /**
     * A new node in standby. No thread is started and no connection is opened.
     *
     * @throws IllegalStateException if no store was chosen
     */
    public Scheduler build() {
        if (store == null) {
            throw new IllegalStateException("No store was chosen, and there is no default, as memory forgets its jobs"
                    + " at exit. Call store(...), set rubidium.store, or install a store module. A store is "
                    + Stores.CHOICES);
        }
        JobTypes types = new JobTypes();
        jobTypes.forEach(registration -> registration.accept(types));
        NodeParts parts = NodeParts.onThreads(settings, store.create(settings), types, jobFactory, executor);

        List<SchedulerExtension> all = new ArrayList<>(extensions);
        if (!declarations.isEmpty()) {
            // Last, so that the listeners that extensions add hear of them.
            all.add(declarations.copy());
        }
        Scheduler node = new SchedulerNode(adaptParts.apply(parts), new Extensions(all));
        listeners.forEach(registration -> registration.accept(node.listenerManager()));
        return node;
    }
}
