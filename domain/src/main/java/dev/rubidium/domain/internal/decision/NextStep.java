package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What follows from the end of an attempt: the same run again, or else its verdict and follow-up.
 *
 * @param again the run, due for another attempt
 * @param followUp the job to run next
 * @param verdict what the run came to
 */
public record NextStep(@Nullable StoredRun again, @Nullable JobKey followUp, Verdict verdict) {
    private static final NextStep NOTHING = new NextStep(null, null, Verdict.NONE);
    private static final int MAX_ERROR_LENGTH = 1000;

    /** What a run came to. */
    public enum Verdict {
        /** It is not over, or counts neither way. */
        NONE,
        SUCCEEDED,
        FAILED
    }

    /** Decides, given the run's job as it is now, or null if that has been deleted. */
    public static NextStep after(Ending ending, @Nullable StoredJob job) {
        if (job == null) {
            return NOTHING;
        }
        JobDetail detail = job.definition();
        Run entry = ending.entry();
        if (ending.succeeded()) {
            return new NextStep(null, detail.onSuccess(), Verdict.SUCCEEDED);
        }
        StoredRun run = ending.run().withJobType(detail.type().name());
        if (entry == null) {
            return run.callOff().dropsUnbegun() ? NOTHING : again(run.with(RunState.READY));
        }
        if (!entry.outcome().isFailure()) {
            return NOTHING;
        }
        boolean lost = entry.outcome() == Outcome.LOST;
        if (lost && run.claim().recoverable()) {
            return again(run.dueAgain(run.occurrence().recovered(), run.dueAt()));
        }
        // A lost run is never retried: nobody knows that it failed, and an ordinary job runs at most once.
        RetryPolicy retry = detail.onFailure().retry();
        Optional<Duration> delay =
                retry == null || lost || !run.callOff().allowsRetry() || ending.request() != Ending.Request.NOTHING
                        ? Optional.empty()
                        : retry.delayAfter(run.occurrence().attempt(), run.id());
        return delay.map(wait -> again(
                        run.dueAgain(run.occurrence().retried(), entry.endedAt().plus(wait))))
                .orElseGet(() -> new NextStep(null, detail.onFailure().followUp(), Verdict.FAILED));
    }

    /** What the follow-up of a run is given: the data of that run and its job, and why it ended. */
    public static RunInput followUpInput(StoredRun run, Run entry, JobDataMap jobData) {
        RunInput input = run.input();
        String error = entry.outcome() == Outcome.SUCCEEDED
                ? null
                : Names.shorten(
                        String.valueOf(entry.detail()).lines().findFirst().orElse(""), MAX_ERROR_LENGTH);
        JobDataMap inherited = input.inheritedData().mergedWith(jobData);
        return new RunInput(
                new Origin.FollowUp(run.jobKey(), run.id(), error),
                input.data(),
                inherited.isWithinLimit() ? inherited.readOnlyCopy() : jobData,
                input.metadata(),
                input.priority(),
                null,
                input.previousFireTime(),
                input.nextFireTime());
    }

    /** The run's trigger with the verdict counted, and paused if that was one failure too many. */
    public StoredTrigger countedOn(StoredTrigger trigger, int pauseAfter) {
        if (verdict == Verdict.NONE || pauseAfter == 0 || trigger.isComplete()) {
            return trigger;
        }
        int failures = verdict == Verdict.FAILED ? trigger.progress().failuresInARow() + 1 : 0;
        StoredTrigger counted =
                trigger.with(trigger.status(), trigger.progress().withFailures(failures));
        return failures >= pauseAfter
                ? counted.paused(failures == 1 ? "an occurrence failed" : failures + " occurrences in a row failed")
                : counted;
    }

    private static NextStep again(StoredRun run) {
        return new NextStep(run, null, Verdict.NONE);
    }
}
