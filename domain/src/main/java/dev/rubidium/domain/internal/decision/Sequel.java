package dev.rubidium.domain.internal.decision;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What follows from the end of a firing: another run of the same occurrence, or else its verdict and follow-up.
 *
 * @param again the next run of this occurrence
 * @param followUp the run of another job
 * @param verdict whether the occurrence is now over
 */
public record Sequel(@Nullable NextRun again, @Nullable NextRun followUp, Verdict verdict) {
    private static final Sequel NOTHING = new Sequel(null, null, Verdict.NONE);

    /** What an occurrence came to. */
    public enum Verdict {
        /** It is not over, or counts neither way. */
        NONE,
        SUCCEEDED,
        FAILED
    }

    /**
     * A run that a one-off trigger is to carry.
     *
     * @param job its job
     * @param occurrence what it runs
     * @param input what it is given
     * @param at when it is due
     */
    public record NextRun(JobKey job, Occurrence occurrence, RunInput input, Instant at) {}

    /**
     * Decides the sequel.
     *
     * @param job the job as it is now, or null if it has been deleted
     * @param trigger the trigger that fired, its remnant or its replacement; null if it was unscheduled, which calls off
     *     a retry or hand-back
     */
    public static Sequel of(Ending ending, @Nullable JobDetail job, @Nullable StoredTrigger trigger) {
        if (job == null) {
            return NOTHING;
        }
        Firing firing = ending.firing();
        Run run = ending.run();
        if (run == null) {
            boolean owed = trigger != null && (firing.isOf(trigger) || trigger.inheritsHandBacks());
            return owed ? again(firing, firing.occurrence(), ending.dueAt()) : NOTHING;
        }
        if (run.outcome() == Outcome.SUCCEEDED) {
            return over(firing, run, job.onSuccess(), Verdict.SUCCEEDED);
        }
        if (!run.outcome().isFailure()) {
            return NOTHING;
        }
        if (run.outcome() == Outcome.LOST && firing.recoverable()) {
            return again(firing, firing.occurrence().recovered(), ending.dueAt());
        }
        // A lost run is never retried: nobody knows that it failed, and an ordinary job runs at most once.
        RetryPolicy retry = job.onFailure().retry();
        if (retry != null
                && run.outcome() != Outcome.LOST
                && trigger != null
                && ending.request() == Ending.Request.NOTHING) {
            Optional<Duration> delay = retry.delayAfter(
                    firing.occurrence().attempt(), firing.occurrence().id());
            if (delay.isPresent()) {
                return again(
                        firing, firing.occurrence().retried(), run.endedAt().plus(delay.get()));
            }
        }
        return over(firing, run, job.onFailure().followUp(), Verdict.FAILED);
    }

    /** The runs to store. */
    public List<NextRun> nextRuns() {
        NextRun next = again != null ? again : followUp;
        return next == null ? List.of() : List.of(next);
    }

    /** The trigger that planned the occurrence, with the verdict counted; paused if that was one failure too many. */
    public StoredTrigger countedOn(StoredTrigger origin, int pauseAfter) {
        if (verdict == Verdict.NONE) {
            return origin;
        }
        int failures = verdict == Verdict.FAILED ? origin.progress().failuresInARow() + 1 : 0;
        StoredTrigger counted = origin.with(origin.status(), origin.progress().withFailures(failures));
        return failures >= pauseAfter
                ? counted.paused(failures == 1 ? "an occurrence failed" : failures + " occurrences in a row failed")
                : counted;
    }

    private static Sequel again(Firing firing, Occurrence occurrence, Instant at) {
        return new Sequel(new NextRun(firing.job(), occurrence, firing.input(), at), null, Verdict.NONE);
    }

    private static Sequel over(Firing firing, Run run, @Nullable JobKey next, Verdict verdict) {
        if (next == null) {
            return new Sequel(null, null, verdict);
        }
        JobDataMap cause = new JobDataMap()
                .put(
                        "rubidium.cause",
                        Map.of(
                                "job", firing.job().name(),
                                "group", firing.job().group(),
                                "occurrence", firing.occurrence().id(),
                                "outcome", run.outcome().name(),
                                "error",
                                        Objects.requireNonNullElse(run.detail(), "")
                                                .lines()
                                                .findFirst()
                                                .orElse("")));
        JobDataMap data = firing.input().data().mergedWith(cause);
        RunInput input = new RunInput(
                data.isWithinLimit() ? data : firing.input().data(),
                firing.input().priority(),
                null);
        return new Sequel(null, new NextRun(next, firing.occurrence().followedBy(next), input, run.endedAt()), verdict);
    }
}
