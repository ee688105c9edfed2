package dev.rubidium.benchmarks.chaos;

import static dev.rubidium.JobBuilder.newJob;

import dev.rubidium.JobBuilder;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of job in a chaos run. Together they fire about 250 times a second. A job's group names its kind. */
enum Kind {
    ORDINARY(100, 1, 1000, 2),
    JITTERED(5, 1, 1000, 2),
    RECOVERABLE(70, 1, 1000, 2),
    SLOW_ORDINARY(4, 1, 1000, 700),
    SLOW_RECOVERABLE(4, 1, 1000, 1000),
    NON_CONCURRENT(2, 3, 3000, 60),
    NON_CONCURRENT_RECOVERABLE(2, 3, 3000, 60),
    LIMITED(6, 1, 2000, 100),
    FLAKY_ORDINARY(4, 1, 1000, 50),
    FLAKY_RECOVERABLE(4, 1, 1000, 50),
    /** Its first attempt runs into its timeout. */
    HANGING(1, 1, 1000, 0),
    FIXED_DELAY(2, 1, 300, 200),
    SKIPS_ON_OVERLAP(1, 1, 500, 700),
    MANUAL(1, 0, 0, 20),
    BACKFILLED(1, 0, 0, 200),
    AFTER_SUCCESS(1, 0, 0, 10),
    AFTER_FAILURE(1, 0, 0, 10),
    /** It must keep firing. */
    STEADY(1, 1, 1000, 2),
    PAUSED(1, 1, 500, 2),
    /** Its one-offs have data of every size, which must also survive retries and recovery. */
    WITH_DATA(1, 0, 0, 20),
    /** Its one-offs have large data, and come due together behind a limit. */
    CROWDED(1, 0, 0, 100),
    /** Its one-offs use the same few keys again and again. */
    REUSED(1, 0, 0, 100),
    /** It saves more data than the server takes. */
    OVERSIZED(1, 1, 10_000, 2),
    /** Its many triggers never come due. */
    LARGE_GROUP(0, 0, 0, 0);

    static final String JOB_TYPE = "ledger";
    static final int LIMIT = 3;
    static final int ATTEMPTS = 3;

    final int jobs;
    final int triggersPerJob;
    final int intervalMillis;
    final int workMillis;

    Kind(int jobs, int triggersPerJob, int intervalMillis, int workMillis) {
        this.jobs = jobs;
        this.triggersPerJob = triggersPerJob;
        this.intervalMillis = intervalMillis;
        this.workMillis = workMillis;
    }

    static Kind of(JobKey job) {
        return valueOf(job.group());
    }

    JobKey key(int number) {
        return new JobKey(Integer.toString(number), name());
    }

    boolean isRecoverable() {
        return switch (this) {
            case RECOVERABLE,
                    SLOW_RECOVERABLE,
                    NON_CONCURRENT_RECOVERABLE,
                    LIMITED,
                    FLAKY_RECOVERABLE,
                    BACKFILLED,
                    WITH_DATA,
                    AFTER_SUCCESS,
                    AFTER_FAILURE -> true;
            default -> false;
        };
    }

    boolean isNonConcurrent() {
        return this == NON_CONCURRENT || this == NON_CONCURRENT_RECOVERABLE;
    }

    /** Whether two runs of one job must never be going together, be it for the job's sake or its trigger's. */
    boolean neverOverlaps() {
        return isNonConcurrent() || this == FIXED_DELAY || this == SKIPS_ON_OVERLAP;
    }

    boolean isFlaky() {
        return this == FLAKY_ORDINARY || this == FLAKY_RECOVERABLE || this == WITH_DATA || this == REUSED;
    }

    /** Whether it has retries, and a follow-up for each way that it can end. */
    boolean hasSequels() {
        return this == FLAKY_ORDINARY || this == FLAKY_RECOVERABLE || this == HANGING;
    }

    /** Whether it has retries that no caller calls off. */
    boolean keepsItsRetries() {
        return hasSequels() || this == WITH_DATA;
    }

    /** The name of the limit that its jobs share. */
    @Nullable
    String limit() {
        return this == LIMITED || this == CROWDED ? name() : null;
    }

    static int longestWorkMillis() {
        return Stream.of(values()).mapToInt(kind -> kind.workMillis).max().orElseThrow();
    }

    JobBuilder job(int number) {
        JobBuilder job = newJob(JOB_TYPE)
                .withIdentity(key(number))
                .storeDurably()
                .requestRecovery(isRecoverable())
                .persistData(this == OVERSIZED)
                .concurrent(!isNonConcurrent());
        Optional.ofNullable(limit()).ifPresent(job::limitedBy);
        if (this == HANGING) {
            job.withTimeout(Duration.ofMillis(300));
        }
        if (isFlaky() || hasSequels()) {
            job.withRetries(RetryPolicy.exponential(ATTEMPTS, Duration.ofMillis(200), Duration.ofSeconds(1)));
        }
        if (hasSequels()) {
            job.onSuccessRun(AFTER_SUCCESS.key(0)).onFailureRun(AFTER_FAILURE.key(0));
        }
        return job;
    }
}
