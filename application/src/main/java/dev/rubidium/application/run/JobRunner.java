package dev.rubidium.application.run;

import dev.rubidium.JobExecutionException;
import dev.rubidium.JobFactory;
import dev.rubidium.Scheduler;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.event.Listeners;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.schedule.Schedules;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Runs one job, with its listeners, on the calling thread, and says how it ended. */
public final class JobRunner {
    private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
    private static final String MDC_JOB = "rubidium.job";
    private static final String MDC_OCCURRENCE = "rubidium.occurrence";

    private final NodeContext node;
    private final Scheduler scheduler;
    private final JobTypes types;
    private final JobFactory factory;
    private volatile boolean shuttingDown;

    /** Runs the jobs of this scheduler. */
    public JobRunner(NodeContext node, Scheduler scheduler, JobTypes types, JobFactory factory) {
        this.node = node;
        this.scheduler = scheduler;
        this.types = types;
        this.factory = factory;
    }

    /** Lets every run see that the scheduler is stopping. */
    public void signalShutdown() {
        shuttingDown = true;
    }

    boolean isShuttingDown() {
        return shuttingDown;
    }

    Scheduler scheduler() {
        return scheduler;
    }

    String nodeName() {
        return node.settings().nodeName();
    }

    Ending run(Execution run) {
        run.begin(node.clock().now());
        MDC.put(MDC_JOB, run.jobKey().toString());
        MDC.put(MDC_OCCURRENCE, run.occurrenceId());
        try {
            Ending ending = runUnlessVetoed(run);
            Run record = ending.entry();
            if (record != null) {
                node.listeners()
                        .tellOfTrigger(run.triggerKey(), listener -> listener.triggerComplete(run, record.outcome()));
            }
            return ending;
        } finally {
            MDC.remove(MDC_JOB);
            MDC.remove(MDC_OCCURRENCE);
        }
    }

    private Ending runUnlessVetoed(Execution run) {
        Listeners listeners = node.listeners();
        AtomicBoolean vetoed = new AtomicBoolean();
        listeners.tellOfTrigger(run.triggerKey(), listener -> listener.triggerFired(run));
        listeners.tellOfTrigger(
                run.triggerKey(), listener -> vetoed.compareAndSet(false, listener.vetoJobExecution(run)));
        if (vetoed.get()) {
            run.end();
            listeners.tellOfJob(run.jobKey(), listener -> listener.jobExecutionVetoed(run));
            return ending(run, Outcome.VETOED, null, null);
        }
        armTimeout(run);
        while (true) {
            listeners.tellOfJob(run.jobKey(), listener -> listener.jobToBeExecuted(run));
            if (run.isCancelled() && run.refireCount() == 0) {
                run.end();
                Throwable cancellation = new CancellationException("before it began");
                listeners.tellOfJob(run.jobKey(), listener -> listener.jobWasExecuted(run, cancellation));
                return run.interruption() == Interruption.SHUTDOWN
                        ? Ending.handedBack(run.run())
                        : judge(run, cancellation);
            }
            Throwable failure = execute(run);
            boolean refire = directive(failure) == JobExecutionException.Directive.REFIRE_IMMEDIATELY
                    && !run.isCancelled()
                    && !shuttingDown;
            if (!refire) {
                run.end();
            }
            listeners.tellOfJob(run.jobKey(), listener -> listener.jobWasExecuted(run, failure));
            if (!refire) {
                return judge(run, failure);
            }
            run.refire();
        }
    }

    private void armTimeout(Execution run) {
        Duration timeout = run.assignment().job().definition().timeout();
        if (timeout != null) {
            run.setDeadline(node.time().monotonicMicros() + timeout.toMillis() * 1000);
            node.alarms().watch().ringWithin(timeout);
        }
    }

    private @Nullable Throwable execute(Execution run) {
        try {
            factory.newJob(types.classOf(run.assignment().job().definition().type()), run)
                    .execute(run);
            return null;
        } catch (Throwable failure) {
            return failure;
        }
    }

    /** A run that was interrupted may have returned early, so the reason decides even if it did not throw. */
    private Ending judge(Execution run, @Nullable Throwable failure) {
        Interruption reason = run.interruption();
        if (reason == null
                && shuttingDown
                && (failure instanceof CancellationException || failure instanceof InterruptedException)) {
            reason = Interruption.SHUTDOWN;
        }
        if (reason == null && failure == null) {
            return ending(run, Outcome.SUCCEEDED, null, run.dataChange());
        }
        if (reason == null) {
            LOG.warn("Job {} failed", run.jobKey(), failure);
            return ending(run, Outcome.FAILED, describe(failure), null).with(request(failure), null);
        }
        Ending.DataChange data = failure == null ? run.dataChange() : null;
        String trace = failure == null ? "" : "\n" + describe(failure);
        return switch (reason) {
            case CANCELLED -> ending(run, Outcome.CANCELLED, "cancelled" + trace, data);
            case TIMED_OUT -> {
                String limit =
                        Schedules.inWords(Objects.requireNonNull(run.jobDetail().timeout()));
                yield ending(run, Outcome.TIMED_OUT, "timed out after " + limit + trace, null)
                        .with(request(failure), data);
            }
            case SHUTDOWN ->
                ending(
                        run,
                        run.claim().recoverable() ? Outcome.LOST : Outcome.FAILED,
                        "cut off by the shutdown of node " + nodeName() + trace,
                        data);
            case LEASE_LOST -> ending(run, Outcome.LOST, "node " + nodeName() + " lost its lease", null);
        };
    }

    private Ending ending(Execution run, Outcome outcome, @Nullable String detail, Ending.@Nullable DataChange data) {
        RunId id = new RunId(outcome, node.clock().now(), run.firingId());
        Ending ending = Ending.of(run.run(), id, run.fireTime(), nodeName(), detail);
        return data == null ? ending : ending.with(Ending.Request.NOTHING, data);
    }

    private static JobExecutionException.Directive directive(@Nullable Throwable failure) {
        return failure instanceof JobExecutionException asked
                ? asked.directive()
                : JobExecutionException.Directive.NONE;
    }

    private static Ending.Request request(@Nullable Throwable failure) {
        return switch (directive(failure)) {
            case NONE, REFIRE_IMMEDIATELY -> Ending.Request.NOTHING;
            case DO_NOT_RETRY -> Ending.Request.NO_RETRY;
            case UNSCHEDULE_FIRING_TRIGGER -> Ending.Request.UNSCHEDULE_TRIGGER;
            case UNSCHEDULE_ALL_TRIGGERS -> Ending.Request.UNSCHEDULE_ALL;
        };
    }

    private static String describe(@Nullable Throwable failure) {
        StringWriter text = new StringWriter();
        Objects.requireNonNull(failure).printStackTrace(new PrintWriter(text));
        return text.toString().strip();
    }

    /** The ending of a run whose own handling threw, as a broken exception or logger can make it. */
    Ending broken(Execution run, Throwable failure) {
        run.end();
        return ending(
                run,
                Outcome.FAILED,
                "its failure could not be described: " + failure.getClass().getName(),
                null);
    }
}
