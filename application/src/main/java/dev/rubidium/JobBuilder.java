package dev.rubidium;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.job.FailurePolicy;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.JobType;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds a {@link JobDetail}. By default a job is concurrent and not durable, and is neither recovered nor retried. */
public final class JobBuilder {
    private final JobType type;
    private final JobDataMap data = new JobDataMap();
    private final JobDataMap metadata = new JobDataMap();
    private @Nullable JobKey key;
    private String description = "";
    private boolean durable;
    private boolean requestsRecovery;
    private boolean concurrent = true;
    private boolean persistsData;
    private @Nullable String limit;
    private @Nullable Duration timeout;
    private @Nullable RetryPolicy retry;
    private int pauseAfter;
    private @Nullable JobKey onFailure;
    private @Nullable JobKey onSuccess;

    private JobBuilder(JobType type) {
        this.type = type;
    }

    /** A job of this class, with what its annotations say. */
    public static JobBuilder newJob(Class<? extends Job> type) {
        JobTypeName named = type.getAnnotation(JobTypeName.class);
        return new JobBuilder(JobType.of(named == null ? type.getName() : named.value(), type))
                .concurrent(!isMarked(type, DisallowConcurrentExecution.class))
                .persistData(isMarked(type, PersistJobDataAfterExecution.class));
    }

    /** A job of a registered type, whose class this program need not have. No annotation is read. */
    public static JobBuilder newJob(String type) {
        return new JobBuilder(JobType.named(type));
    }

    /** Names the job, in the default group. Without a name it gets a random one. */
    public JobBuilder withIdentity(String name) {
        return withIdentity(JobKey.jobKey(name));
    }

    /** Names the job. */
    public JobBuilder withIdentity(String name, String group) {
        return withIdentity(new JobKey(name, group));
    }

    /** Names the job. */
    public JobBuilder withIdentity(JobKey key) {
        this.key = key;
        return this;
    }

    /** Describes the job to people. */
    public JobBuilder withDescription(String description) {
        this.description = description;
        return this;
    }

    /** Adds one value to the job's data. */
    public JobBuilder usingJobData(String name, @Nullable Object value) {
        data.put(name, value);
        return this;
    }

    /** Adds values to the job's data. */
    public JobBuilder usingJobData(JobDataMap values) {
        values.asMap().forEach(data::put);
        return this;
    }

    /** Adds a fact about the job, such as who owns it. It stays out of the data that runs are given. */
    public JobBuilder withMetadata(String name, @Nullable Object value) {
        metadata.put(name, value);
        return this;
    }

    /** Keeps the job when it has no trigger. */
    public JobBuilder storeDurably() {
        return storeDurably(true);
    }

    /** Whether to keep the job when it has no trigger. */
    public JobBuilder storeDurably(boolean durable) {
        this.durable = durable;
        return this;
    }

    /** Runs an occurrence again if a crash cuts it off: at least once, in place of at most once. */
    public JobBuilder requestRecovery() {
        return requestRecovery(true);
    }

    /** Whether to run an occurrence again if a crash cuts it off. */
    public JobBuilder requestRecovery(boolean requestsRecovery) {
        this.requestsRecovery = requestsRecovery;
        return this;
    }

    /** Whether runs may overlap, whatever {@link DisallowConcurrentExecution} says. */
    public JobBuilder concurrent(boolean concurrent) {
        this.concurrent = concurrent;
        return this;
    }

    /** Whether changes to the job's data are saved, whatever {@link PersistJobDataAfterExecution} says. */
    public JobBuilder persistData(boolean persistsData) {
        this.persistsData = persistsData;
        return this;
    }

    /** Counts the job's runs against a limit that {@link Scheduler#setLimit} has set. */
    public JobBuilder limitedBy(String limit) {
        this.limit = limit;
        return this;
    }

    /** Interrupts a run that takes longer. */
    public JobBuilder withTimeout(Duration timeout) {
        this.timeout = timeout;
        return this;
    }

    /** Repeats a run that fails or times out. */
    public JobBuilder withRetries(RetryPolicy retry) {
        this.retry = retry;
        return this;
    }

    /** Pauses a trigger once this many of its occurrences in a row have failed for good. */
    public JobBuilder pauseAfterFailures(int occurrences) {
        this.pauseAfter = occurrences;
        return this;
    }

    /** Runs another job, which should be durable or declared, after each occurrence that succeeds. */
    public JobBuilder onSuccessRun(JobKey job) {
        this.onSuccess = job;
        return this;
    }

    /** Runs another job, which should be durable or declared, after each occurrence that fails for good. */
    public JobBuilder onFailureRun(JobKey job) {
        this.onFailure = job;
        return this;
    }

    /** The definition. Throws an {@link IllegalArgumentException} if a part is out of bounds. */
    public JobDetail build() {
        JobKey identity = key != null ? key : JobKey.jobKey(Trigger.UNNAMED_PREFIX + UUID.randomUUID());
        FailurePolicy failure = new FailurePolicy(retry, pauseAfter, onFailure);
        return new JobDetail(
                identity,
                type,
                description,
                data,
                durable,
                requestsRecovery,
                concurrent,
                persistsData,
                limit,
                timeout,
                failure.equals(FailurePolicy.NONE) ? FailurePolicy.NONE : failure,
                onSuccess,
                metadata);
    }

    private static boolean isMarked(@Nullable Class<?> type, Class<? extends java.lang.annotation.Annotation> mark) {
        return type != null
                && (type.isAnnotationPresent(mark)
                        || isMarked(type.getSuperclass(), mark)
                        || Arrays.stream(type.getInterfaces()).anyMatch(parent -> isMarked(parent, mark)));
    }
}
