package dev.rubidium.simulation;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the simulation knows of one owed run, from the commands that were given and the attempts that it has seen. */
final class TrackedRun {
    /** The strongest thing that a command has done to a run. */
    enum Withdrawal {
        NONE,
        REPLACED,
        UNSCHEDULED,
        CANCELLED
    }

    /** What every attempt must be given. */
    record Given(JobDataMap data, JobDataMap metadata, String limit) {
        static Given by(Trigger trigger) {
            return new Given(
                    trigger.data(),
                    trigger.options().metadata(),
                    trigger.options().limit());
        }
    }

    /** One node's claim on the run. */
    static final class Attempt {
        final FiringId id;
        final JobDetail job;
        boolean begun;
        boolean running;
        boolean returned;
        boolean interrupted;

        /** The first command that returned and ruled this attempt out, with its time and the nodes of all that did. */
        Command stoppedBy;

        Instant stoppedAt;
        final Set<SimulatedNode> stoppedOn = new HashSet<>();

        Attempt(FiringId id, JobDetail job) {
            this.id = id;
            this.job = job;
        }
    }

    final Occurrence occurrence;
    final JobKey job;
    final long jobIncarnation;
    final Origin origin;
    final Given given;
    final boolean byHand;

    /** The previous and next fire times, once an attempt has been told them. */
    List<Optional<Instant>> fireTimes;

    Attempt attempt;
    int number = 1;
    Instant notBefore;
    boolean tried;
    boolean recovering;
    Withdrawal withdrawal = Withdrawal.NONE;
    boolean unscheduled;

    /** Whether a replacement under its key takes it over. That is so until another trigger has the key. */
    boolean movable;

    /** Whether its key has been free since it fired, so that a trigger there now has nothing to do with it. */
    boolean keyWasFree;

    /** A large deletion goes in steps and may be cut off, so from its first step on the run may or may not go. */
    boolean mayBeDeleted;

    boolean jobDeleted;

    TrackedRun(StoredRun run, Given given, boolean byHand) {
        this.occurrence = run.occurrence();
        this.job = run.jobKey();
        this.jobIncarnation = run.jobIncarnation();
        this.origin = run.input().origin();
        this.given = given;
        this.byHand = byHand;
        this.notBefore = occurrence.plannedTime();
    }

    String id() {
        return occurrence.id();
    }

    boolean isUnder(TriggerKey key) {
        return (origin instanceof Origin.Scheduled || origin instanceof Origin.Backfill)
                && occurrence.trigger().equals(key);
    }

    boolean isOneOff() {
        return origin instanceof Origin.Scheduled scheduled && scheduled.oneOff();
    }

    /** Whether it is one of a trigger's times that no attempt has ended and nobody has asked for again. */
    boolean isPlainOccurrence() {
        return isUnder(occurrence.trigger()) && !byHand && !tried;
    }

    /** Whether a user has given its key up. */
    boolean hasLeftKey() {
        return unscheduled || mayBeDeleted;
    }

    void withdraw(Withdrawal how) {
        withdrawal = how.compareTo(withdrawal) > 0 ? how : withdrawal;
    }

    @Override
    public String toString() {
        return "run " + id() + " of " + job + " under " + occurrence.trigger() + " (" + occurrence.cause()
                + ", attempt " + number + (withdrawal == Withdrawal.NONE ? "" : ", " + withdrawal) + ")";
    }
}
