package dev.rubidium.simulation;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Accounts for every run from the commit that makes it owed, and checks that none ends sooner or later than it should. */
final class Ledger {
    /** An entry of the history, with what a retry of it must be given. */
    record Recorded(
            Run entry, TrackedRun.Given given, List<Optional<Instant>> fireTimes, JobDataMap jobData, int index) {}

    private final Promises promises;
    private final Map<String, TrackedRun> owed = new LinkedHashMap<>();
    private final Map<RunId, Recorded> recorded = new HashMap<>();
    private final Map<String, Integer> lastSuccess = new HashMap<>();
    private final Set<String> done = new HashSet<>();
    private final List<Run> history = new ArrayList<>();

    Ledger(Promises promises) {
        this.promises = promises;
    }

    Collection<TrackedRun> owed() {
        return owed.values();
    }

    TrackedRun get(String id) {
        return owed.get(id);
    }

    Stream<TrackedRun> under(TriggerKey key) {
        return owed.values().stream().filter(run -> run.isUnder(key));
    }

    List<Run> history() {
        return history;
    }

    Recorded recorded(RunId id) {
        return recorded.get(id);
    }

    /** Takes away what a command names, and returns the runs whose unbegun attempts it rules out. */
    List<TrackedRun> apply(Command command) {
        List<TrackedRun> named =
                owed.values().stream().filter(run -> names(command, run)).toList();
        for (TrackedRun run : named) {
            if (command instanceof Command.Replace replace) {
                run.withdraw(TrackedRun.Withdrawal.REPLACED);
                run.movable = !replace.newKey().equals(replace.key());
            } else if (command instanceof Command.Unschedule || command instanceof Command.UnscheduleSelf) {
                run.withdraw(TrackedRun.Withdrawal.UNSCHEDULED);
                run.unscheduled = true;
                run.movable = false;
            } else if (command instanceof Command.Cancel) {
                run.withdraw(TrackedRun.Withdrawal.CANCELLED);
            } else if (command instanceof Command.DeleteJob) {
                run.mayBeDeleted = true;
            } else if (command instanceof Command.Interrupt && run.attempt != null) {
                run.attempt.interrupted = true;
            }
            promises.require(
                    run.attempt != null || command instanceof Command.DeleteJob || !withdraws(command) || isGone(run),
                    () -> run + " still waits after " + command);
        }
        return named;
    }

    /** Follows a commit. The jobs and triggers in the promises are still those from before it. */
    void committed(Commit commit) {
        commit.jobs().forEach((key, job) -> {
            if (job == null && commit.command().equals(new Command.DeleteJob(key))) {
                owed.values().stream().filter(run -> run.job.equals(key)).forEach(this::deleteWithJob);
            } else if (job != null && commit.command() instanceof Command.Retry) {
                // The very job that was deleted comes back, so its unfinished attempts are merely unscheduled.
                owed.values().stream()
                        .filter(run -> run.job.equals(key) && run.jobIncarnation == job.incarnation())
                        .forEach(run -> run.jobDeleted = false);
            }
        });
        List<Run> unexplained = new ArrayList<>(commit.entries());
        Map<String, TrackedRun> followed = new HashMap<>();
        List<TrackedRun> owedBefore = List.copyOf(owed.values());
        commit.runs().forEach((id, row) -> {
            TrackedRun run = owed.get(id);
            if (run != null && (row == null || (run.attempt != null && !hasClaim(row, run.attempt.id)))) {
                Run entry = take(unexplained, run);
                JobKey next = new AttemptEnd(promises, commit, run, entry, row).check();
                close(commit, run, entry, row);
                if (next != null) {
                    followed.put(run.id(), run);
                    promises.require(
                            hasFollowUp(entry, next, commit, owedBefore), () -> "a follow-up was lost: " + run);
                }
            }
        });
        unexplained.forEach(this::missed);
        commit.runs().forEach((id, row) -> {
            if (row != null) {
                written(owed.containsKey(id) ? owed.get(id) : open(commit, row, followed), row);
            }
        });
    }

    /** The follow-up of an earlier end of the same kind will do, if it is still owed. */
    private static boolean hasFollowUp(Run entry, JobKey next, Commit commit, List<TrackedRun> owedBefore) {
        return Stream.concat(
                        commit.runs().values().stream()
                                .filter(row -> row != null && row.jobKey().equals(next))
                                .map(row -> row.input().origin()),
                        owedBefore.stream().filter(run -> run.job.equals(next)).map(run -> run.origin))
                .anyMatch(origin -> origin instanceof Origin.FollowUp follows
                        && follows.occurrenceId().equals(entry.occurrence().id())
                        && (follows.error() == null) == (entry.outcome() == Outcome.SUCCEEDED));
    }

    private static boolean names(Command command, TrackedRun run) {
        return (command instanceof Command.Replace replace && run.isUnder(replace.key()) && run.movable)
                || (command instanceof Command.Unschedule unschedule && run.isUnder(unschedule.key()))
                || command.equals(new Command.UnscheduleSelf(run.id()))
                || command.equals(new Command.Cancel(run.id()))
                || command.equals(new Command.DeleteJob(run.job))
                || command.equals(new Command.Interrupt(run.job))
                || (command.equals(new Command.ReplaceJob(run.job)) && !run.jobDeleted);
    }

    private static boolean withdraws(Command command) {
        return !(command instanceof Command.Interrupt || command instanceof Command.ReplaceJob);
    }

    private void deleteWithJob(TrackedRun run) {
        run.withdraw(TrackedRun.Withdrawal.UNSCHEDULED);
        run.unscheduled = true;
        run.jobDeleted = true;
        run.movable = false;
        promises.require(run.attempt != null || isGone(run), () -> run + " outlived its job");
    }

    private boolean isGone(TrackedRun run) {
        return promises.stored(store -> store.runs(Set.of(run.id()))).isEmpty();
    }

    private static boolean hasClaim(StoredRun row, FiringId id) {
        return row.isClaimed() && row.claim().id().equals(id);
    }

    private static Run take(List<Run> entries, TrackedRun run) {
        Run found = entries.stream()
                .filter(entry -> run.attempt == null
                        ? entry.occurrence().id().equals(run.id())
                        : entry.id().firing().equals(run.attempt.id))
                .findFirst()
                .orElse(null);
        entries.remove(found);
        return found;
    }

    private void close(Commit commit, TrackedRun run, Run entry, StoredRun row) {
        run.attempt = null;
        if (entry != null) {
            // Of a job that the same commit replaces, either version may be kept.
            boolean keepsJob = !run.jobDeleted && commit.jobs().get(run.job) == null;
            record(entry, run.given, run.fireTimes, keepsJob ? promises.job(run.job) : null);
        }
        if (row == null) {
            owed.remove(run.id());
            if (entry != null) {
                done.add(run.id());
            }
        }
    }

    /** Only the times that a trigger passes over enter the history without having been owed. */
    private void missed(Run entry) {
        StoredTrigger trigger = promises.trigger(entry.occurrence().trigger());
        promises.require(
                entry.outcome() == Outcome.MISSED && trigger != null,
                () -> "an attempt ended twice, or the fence let a recovered node write: " + entry);
        if (trigger != null) {
            record(entry, TrackedRun.Given.by(trigger.definition()), null, promises.job(entry.job()));
            promises.keys().missed(trigger);
        }
    }

    private void record(Run entry, TrackedRun.Given given, List<Optional<Instant>> fireTimes, StoredJob job) {
        recorded.put(
                entry.id(), new Recorded(entry, given, fireTimes, job == null ? null : job.data(), history.size()));
        if (entry.outcome() == Outcome.SUCCEEDED) {
            lastSuccess.put(entry.occurrence().id(), history.size());
        } else {
            promises.require(
                    entry.input() != null
                            && entry.input().data().equals(given.data())
                            && entry.input().metadata().equals(given.metadata()),
                    () -> "the history lost the data of " + entry);
        }
        history.add(entry);
    }

    private TrackedRun open(Commit commit, StoredRun row, Map<String, TrackedRun> followed) {
        TrackedRun run;
        Origin origin = row.input().origin();
        if (commit.command() instanceof Command.Retry retry) {
            run = reopen(commit, row, recorded.get(retry.entry()));
        } else if (origin instanceof Origin.Manual) {
            run = new TrackedRun(row, new TrackedRun.Given(row.input().data(), JobDataMap.empty(), null), true);
        } else if (origin instanceof Origin.FollowUp follows) {
            TrackedRun.Given given = Objects.requireNonNull(
                            followed.get(follows.occurrenceId()), () -> "a follow-up follows nothing: " + row)
                    .given;
            run = new TrackedRun(row, new TrackedRun.Given(given.data(), given.metadata(), null), false);
        } else {
            StoredTrigger trigger = promises.trigger(row.triggerKey());
            run = new TrackedRun(row, TrackedRun.Given.by(trigger.definition()), false);
            if (origin instanceof Origin.Scheduled) {
                promises.require(!done.contains(row.id()), () -> "fired twice: " + row.occurrence());
                promises.keys().fired(trigger, run);
            }
        }
        owed.put(run.id(), run);
        return run;
    }

    private TrackedRun reopen(Commit commit, StoredRun row, Recorded earlier) {
        TrackedRun run = new TrackedRun(row, earlier.given(), true);
        run.fireTimes = earlier.fireTimes();
        promises.require(
                run.id().equals(earlier.entry().occurrence().id())
                        && lastSuccess.getOrDefault(run.id(), -1) < earlier.index(),
                () -> run + " was retried after it had succeeded");
        StoredJob restored = commit.jobs().get(run.job);
        promises.require(
                restored == null || earlier.jobData() == null || restored.data().equals(earlier.jobData()),
                () -> "the job of " + run + " came back with other data: " + restored);
        promises.keys().retried(run);
        return run;
    }

    private void written(TrackedRun run, StoredRun row) {
        if (row.isClaimed() && run.attempt == null) {
            run.attempt = new TrackedRun.Attempt(
                    row.claim().id(), promises.job(run.job).detail());
            promises.starts().claimed(run, row);
        } else if (row.waitingFor() instanceof Blocker.ByPause by) {
            promises.require(promises.pauses().covers(by.pause(), run), () -> run + " is held since " + by.pause());
        }
    }
}
