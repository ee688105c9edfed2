package dev.rubidium.application.run;

import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run on this node: what the job sees of it, and the means to interrupt it and nothing else. */
final class Execution implements JobExecutionContext {
    private static final long NEVER = Long.MAX_VALUE;

    private final Assignment assignment;
    private final JobRunner runner;
    private final long queuedAt;
    private @Nullable Thread thread;
    private boolean ended;
    private volatile @Nullable Interruption interruption;
    private volatile long interruptedAt = NEVER;
    private volatile long deadline = NEVER;
    private volatile Instant fireTime;
    private volatile @Nullable Object result;
    private @Nullable JobDataMap jobData;
    private @Nullable JobDataMap triggerData;
    private @Nullable JobDataMap mergedData;
    private int refireCount;

    Execution(Assignment assignment, JobRunner runner, long queuedAt) {
        this.assignment = assignment;
        this.runner = runner;
        this.queuedAt = queuedAt;
        this.fireTime = assignment.run().claim().at();
    }

    Assignment assignment() {
        return assignment;
    }

    StoredRun run() {
        return assignment.run();
    }

    RunState.Claimed claim() {
        return run().claim();
    }

    long queuedAt() {
        return queuedAt;
    }

    /** Binds the run to the calling thread. */
    synchronized void begin(Instant now) {
        thread = Thread.currentThread();
        fireTime = Times.later(now, fireTime);
    }

    /** Takes no more interrupts, so that none can reach the thread's next job. */
    synchronized void end() {
        ended = true;
        if (runsOn(Thread.currentThread())) {
            Thread.interrupted();
        }
    }

    synchronized boolean runsOn(Thread candidate) {
        return candidate.equals(thread);
    }

    /** Interrupts the run. The first reason counts, but a cancellation overrules any other, since it forbids a retry. */
    synchronized void interrupt(Interruption reason, long monotonicMicros) {
        if (ended) {
            return;
        }
        if (interruption == null || reason == Interruption.CANCELLED) {
            interruption = reason;
            interruptedAt = monotonicMicros;
            deadline = NEVER;
        }
        if (thread != null) {
            thread.interrupt();
        }
    }

    @Nullable
    Interruption interruption() {
        return interruption;
    }

    /** When it was interrupted, by the monotonic clock, unless it was not or has been flagged since. */
    long interruptedAt() {
        return interruptedAt;
    }

    void flagged() {
        interruptedAt = NEVER;
    }

    long deadline() {
        return deadline;
    }

    void setDeadline(long monotonicMicros) {
        deadline = monotonicMicros;
    }

    void refire() {
        refireCount++;
    }

    Ending.@Nullable DataChange dataChange() {
        JobDataMap before = assignment.job().data();
        boolean changed = jobData != null && assignment.job().definition().persistsData() && !before.equals(jobData);
        return changed ? new Ending.DataChange(before, jobData().readOnlyCopy()) : null;
    }

    @Override
    public Scheduler scheduler() {
        return runner.scheduler();
    }

    @Override
    public JobDetail jobDetail() {
        return assignment.job().detail();
    }

    @Override
    public JobKey jobKey() {
        return run().jobKey();
    }

    @Override
    public JobDataMap jobData() {
        if (jobData == null) {
            jobData = assignment.job().data().copy();
        }
        return jobData;
    }

    @Override
    public JobDataMap triggerData() {
        if (triggerData == null) {
            triggerData = run().input().data().copy();
        }
        return triggerData;
    }

    @Override
    public JobDataMap mergedData() {
        if (mergedData == null) {
            RunInput input = run().input();
            JobDataMap own = assignment.job().data();
            mergedData = (input.inheritedData().isEmpty()
                            ? own
                            : input.inheritedData().mergedWith(own))
                    .mergedWith(input.data());
        }
        return mergedData;
    }

    @Override
    public Occurrence occurrence() {
        return run().occurrence();
    }

    @Override
    public Origin origin() {
        return run().input().origin();
    }

    @Override
    public JobDataMap metadata() {
        return run().input().metadata();
    }

    @Override
    public FiringId firingId() {
        return claim().id();
    }

    @Override
    public Instant fireTime() {
        return fireTime;
    }

    @Override
    public Optional<Instant> previousFireTime() {
        return Optional.ofNullable(run().input().previousFireTime());
    }

    @Override
    public Optional<Instant> nextFireTime() {
        return Optional.ofNullable(run().input().nextFireTime());
    }

    @Override
    public int refireCount() {
        return refireCount;
    }

    @Override
    public String nodeName() {
        return runner.nodeName();
    }

    @Override
    public void setResult(@Nullable Object result) {
        this.result = result;
    }

    @Override
    public Optional<Object> result() {
        return Optional.ofNullable(result);
    }

    @Override
    public boolean isShuttingDown() {
        return runner.isShuttingDown();
    }

    @Override
    public boolean isCancelled() {
        return interruption != null;
    }
}
