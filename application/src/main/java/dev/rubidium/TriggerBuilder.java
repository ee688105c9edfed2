package dev.rubidium;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Trigger}. By default it fires once, as soon as it is stored. */
public final class TriggerBuilder {
    private final JobDataMap data = new JobDataMap();
    private final JobDataMap metadata = new JobDataMap();
    private @Nullable TriggerKey key;
    private @Nullable JobKey job;
    private Schedule schedule = Schedules.once();
    private @Nullable Instant start;
    private @Nullable Instant end;
    private int priority = Trigger.DEFAULT_PRIORITY;
    private String description = "";
    private @Nullable String calendar;
    private @Nullable Duration misfireThreshold;
    private OverlapPolicy overlap = OverlapPolicy.WAIT;
    private @Nullable Duration jitter;
    private @Nullable String limit;

    private TriggerBuilder() {}

    /** A builder with the defaults. */
    public static TriggerBuilder newTrigger() {
        return new TriggerBuilder();
    }

    /** Names the trigger, in the default group. Without a name it gets a random one, and cannot be declared. */
    public TriggerBuilder withIdentity(String name) {
        return withIdentity(TriggerKey.triggerKey(name));
    }

    /** Names the trigger. */
    public TriggerBuilder withIdentity(String name, String group) {
        return withIdentity(new TriggerKey(name, group));
    }

    /** Names the trigger. */
    public TriggerBuilder withIdentity(TriggerKey key) {
        this.key = key;
        return this;
    }

    /** Names its job, which is needed only when it is scheduled without one. */
    public TriggerBuilder forJob(JobKey job) {
        this.job = job;
        return this;
    }

    /** Names its job. */
    public TriggerBuilder forJob(JobDetail job) {
        return forJob(job.key());
    }

    /** Sets its times and misfire policy; see {@link Schedules}. */
    public TriggerBuilder withSchedule(Schedule schedule) {
        this.schedule = schedule;
        return this;
    }

    /** Sets when the schedule begins, which for a one-off is when it fires. */
    public TriggerBuilder startAt(Instant start) {
        this.start = start;
        return this;
    }

    /** Sets the last time at which it may fire. */
    public TriggerBuilder endAt(Instant end) {
        this.end = end;
        return this;
    }

    /** Orders it among triggers that are due at the same time, higher first. The default is 5. */
    public TriggerBuilder withPriority(int priority) {
        this.priority = priority;
        return this;
    }

    /** Describes the trigger to people. */
    public TriggerBuilder withDescription(String description) {
        this.description = description;
        return this;
    }

    /** Adds one value to the trigger's data. */
    public TriggerBuilder usingJobData(String name, @Nullable Object value) {
        data.put(name, value);
        return this;
    }

    /** Adds values to the trigger's data. */
    public TriggerBuilder usingJobData(JobDataMap values) {
        values.asMap().forEach(data::put);
        return this;
    }

    /** Adds a fact that its runs and their follow-ups carry apart from their data, such as a trace context. */
    public TriggerBuilder withMetadata(String name, @Nullable Object value) {
        metadata.put(name, value);
        return this;
    }

    /** Leaves out the times that a stored calendar excludes. */
    public TriggerBuilder modifiedByCalendar(String calendar) {
        this.calendar = calendar;
        return this;
    }

    /** Sets how late it may be before it has misfired, in place of the scheduler's setting. */
    public TriggerBuilder withMisfireThreshold(Duration threshold) {
        this.misfireThreshold = threshold;
        return this;
    }

    /** Sets what it does when it comes due during an earlier run. */
    public TriggerBuilder onOverlap(OverlapPolicy overlap) {
        this.overlap = overlap;
        return this;
    }

    /** Puts every firing off by one amount within this span, which its key decides. Planned times stay as they are. */
    public TriggerBuilder withJitter(Duration span) {
        this.jitter = span;
        return this;
    }

    /** Counts its runs against a limit that {@link Scheduler#setLimit} has set, in place of its job's. */
    public TriggerBuilder limitedBy(String limit) {
        this.limit = limit;
        return this;
    }

    /** The definition. Throws an {@link IllegalArgumentException} if a part is out of bounds. */
    public Trigger build() {
        TriggerKey identity = key != null ? key : TriggerKey.triggerKey(Trigger.UNNAMED_PREFIX + UUID.randomUUID());
        TriggerOptions options =
                new TriggerOptions(description, calendar, misfireThreshold, overlap, jitter, limit, metadata);
        return new Trigger(
                identity,
                job,
                schedule,
                start,
                end,
                priority,
                data,
                options.equals(TriggerOptions.DEFAULTS) ? TriggerOptions.DEFAULTS : options);
    }
}
