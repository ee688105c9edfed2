package dev.rubidium.simulation;

import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;

/**
 * Judges a commit that ends a run's attempt, or removes a run that waits.
 *
 * @param entry what it put into the history for the run, or null
 * @param row the run afterwards, or null if it is gone
 */
record AttemptEnd(Promises promises, Commit commit, TrackedRun run, Run entry, StoredRun row) {

    /** Checks it, brings the run up to date, and returns the job that must follow, if any. */
    JobKey check() {
        if (entry == null) {
            checkUnrecorded();
            return null;
        }
        checkOutcome();
        JobDetail job = run.jobDeleted ? null : promises.job(run.job).definition();
        boolean recovers = job != null && entry.outcome() == Outcome.LOST && run.attempt.job.requestsRecovery();
        boolean retries = job != null
                && (entry.outcome() == Outcome.FAILED || entry.outcome() == Outcome.TIMED_OUT)
                && job.onFailure().retry() != null
                && run.number < Workload.ATTEMPTS
                && !run.unscheduled;
        if (row != null) {
            require(
                    (recovers || retries) && run.withdrawal != TrackedRun.Withdrawal.CANCELLED,
                    "is owed again after " + entry.outcome());
            runAgain(recovers);
            return null;
        }
        require(!recovers, "was not recovered");
        require(!retries || run.mayBeDeleted, "lost its retry");
        if (job == null
                || !(entry.outcome() == Outcome.SUCCEEDED || entry.outcome().isFailure())) {
            return null;
        }
        return entry.outcome() == Outcome.SUCCEEDED
                ? job.onSuccess()
                : job.onFailure().followUp();
    }

    private void checkUnrecorded() {
        require(run.attempt == null || !run.attempt.begun, "began, and is not in the history");
        if (row != null) {
            require(!isWithdrawn() || (run.recovering && !run.jobDeleted), "was handed back after it was withdrawn");
        } else if (isWithdrawn() || (run.mayBeDeleted && !isTakenBack())) {
            require(run.isPlainOccurrence(), "was withdrawn without a record");
        } else {
            require(isTakenBack(), "vanished");
            promises.keys().takenBack(run, commit.triggers().get(run.occurrence.trigger()));
        }
    }

    /** Whether its trigger is going to fire it again. */
    private boolean isTakenBack() {
        StoredTrigger trigger = commit.triggers().get(run.occurrence.trigger());
        return run.isPlainOccurrence()
                && trigger != null
                && !trigger.isComplete()
                && trigger.definition().data().equals(run.given.data())
                && !trigger.position().planned().isAfter(run.occurrence.plannedTime());
    }

    private void checkOutcome() {
        TrackedRun.Attempt attempt = run.attempt;
        boolean cutOff = attempt != null && !promises.members().isLive(attempt.id.node());
        boolean fits = switch (entry.outcome()) {
            case SUCCEEDED -> attempt != null && attempt.returned;
            case FAILED, TIMED_OUT -> attempt != null && attempt.begun;
            case LOST -> cutOff || (attempt != null && attempt.begun);
            case CANCELLED ->
                isWithdrawn()
                        || run.mayBeDeleted
                        || (attempt != null && attempt.interrupted && (attempt.begun || cutOff));
            case MISSED -> attempt == null && run.isPlainOccurrence();
            case VETOED -> false;
        };
        require(fits, "is on record as " + entry.outcome() + " (" + entry.detail() + ") for no cause");
        if (cutOff && !attempt.begun && !attempt.job.requestsRecovery() && entry.outcome() == Outcome.LOST) {
            promises.members().lostUnbegun(attempt.id.node());
        }
    }

    private void runAgain(boolean recovers) {
        run.tried = true;
        run.recovering = recovers;
        if (!recovers) {
            run.number++;
            run.notBefore = entry.endedAt().plus(Workload.RETRY_DELAY);
        }
        // An attempt that has begun keeps its retries through a replacement.
        if (run.withdrawal == TrackedRun.Withdrawal.REPLACED) {
            run.withdrawal = TrackedRun.Withdrawal.NONE;
        }
    }

    private boolean isWithdrawn() {
        return run.withdrawal != TrackedRun.Withdrawal.NONE;
    }

    private void require(boolean holds, String breach) {
        promises.require(holds, () -> run + " " + breach);
    }
}
