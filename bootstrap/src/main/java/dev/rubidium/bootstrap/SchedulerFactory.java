package dev.rubidium.bootstrap;

import dev.rubidium.Job;
import dev.rubidium.JobFactory;
import dev.rubidium.JobListener;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerListener;
import dev.rubidium.bootstrap.internal.Classes;
import dev.rubidium.bootstrap.internal.Durations;
import dev.rubidium.bootstrap.internal.Stores;
import dev.rubidium.bootstrap.internal.Zones;
import java.nio.file.Path;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * Makes schedulers from {@code rubidium.*} properties. Other keys are left to the program, so one file can serve both.
 * An unknown {@code rubidium.*} key or a bad value throws an {@link IllegalArgumentException} that names the key.
 */
public final class SchedulerFactory {
    private final RubidiumProperties properties;

    private SchedulerFactory(Properties properties) {
        this.properties = new RubidiumProperties(properties, System::getenv);
    }

    /** From a copy of these properties, with their defaults. */
    public static SchedulerFactory from(Properties properties) {
        return new SchedulerFactory(properties);
    }

    /** From a properties file in UTF-8, of at most 1 MB. */
    public static SchedulerFactory from(Path file) {
        return from(PropertiesFile.read(file));
    }

    /** A new node in standby. No thread is started and no connection is opened. */
    public Scheduler newScheduler() {
        return builder().build();
    }

    /** A builder with these properties applied, for what only code can supply. */
    public SchedulerBuilder builder() {
        return applyTo(SchedulerBuilder.newScheduler());
    }

    /** Applies the properties that are set to a builder, and returns it. */
    public SchedulerBuilder applyTo(SchedulerBuilder builder) {
        properties.with(Property.NAME, builder::name);
        properties.with(Property.NODE_NAME, builder::nodeName);
        properties.with(Property.WORKERS, text -> builder.workers(Values.count(text)));
        properties.with(Property.LEASE, text -> builder.lease(Durations.parse(text)));
        properties.with(Property.POLL_INTERVAL, text -> builder.pollInterval(Durations.parse(text)));
        properties.with(Property.MISFIRE_THRESHOLD, text -> builder.misfireThreshold(Durations.parse(text)));
        properties.with(Property.ZONE, text -> builder.zone(Zones.parse(text)));
        properties.with(Property.HISTORY_AGE, text -> builder.historyAge(Durations.parse(text)));
        properties.with(Property.HISTORY_SIZE, text -> builder.historySize(Values.count(text)));
        properties.with(Property.JOB_FACTORY, name -> builder.jobFactory(Classes.instantiate(name, JobFactory.class)));
        properties.withEach(Property.JOB_TYPES, entry -> addJobType(builder, entry));
        withInstances(Property.JOB_LISTENERS, JobListener.class, builder::jobListener);
        withInstances(Property.TRIGGER_LISTENERS, TriggerListener.class, builder::triggerListener);
        withInstances(Property.SCHEDULER_LISTENERS, SchedulerListener.class, builder::schedulerListener);
        withInstances(Property.EXTENSIONS, SchedulerExtension.class, builder::extension);
        properties
                .read(Property.STORE, Stores::parse)
                .map(store -> properties.read(Property.STORE, Stores::isUrl).orElseThrow()
                        ? DatabaseProperties.applyTo(store, properties)
                        : store)
                .ifPresent(builder::store);
        return builder;
    }

    private <T> void withInstances(Property property, Class<T> kind, Consumer<T> use) {
        properties.withEach(property, name -> use.accept(Classes.instantiate(name, kind)));
    }

    private static void addJobType(SchedulerBuilder builder, String entry) {
        int equals = entry.lastIndexOf('=');
        Class<? extends Job> type = Classes.load(entry.substring(equals + 1).strip(), Job.class);
        if (equals < 0) {
            builder.jobType(type);
        } else {
            builder.jobType(entry.substring(0, equals).strip(), type);
        }
    }
}
