package dev.rubidium.application.pause;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.Pausing;
import dev.rubidium.ResumePolicy;
import dev.rubidium.StoreException;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.decision.Holds;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerState;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The calls that pause and resume. A pause is one write, however much it covers, and a resume lifts only what it names. */
public final class PauseCommands implements Pausing {
    private final NodeContext node;
    private final Transactions transactions;
    private final CoveredTriggers covered;

    /** Commands that run in these transactions. */
    public PauseCommands(NodeContext node, Transactions transactions) {
        this.node = node;
        this.transactions = transactions;
        this.covered = new CoveredTriggers(node, transactions);
    }

    @Override
    public boolean pauseTrigger(TriggerKey key) {
        Set<TriggerKey> keys = Set.of(key);
        boolean found = transactions.call(work -> {
            Collection<StoredTrigger> triggers = work.lockTriggers(keys);
            for (StoredTrigger trigger : triggers) {
                work.update(trigger, trigger.paused(new Pause.OfTrigger(key).toString()));
                BlockedQueues.sweepSoon(work, trigger);
            }
            work.recall(run -> run.triggerKey().equals(key));
            return !triggers.isEmpty();
        });
        if (found
                && !node.store()
                        .read(reader -> reader.runIds(new RunSelection.OfTriggers(keys, true), null, 1))
                        .isEmpty()) {
            awaitAcquisitions();
        }
        return found;
    }

    @Override
    public boolean pauseJob(JobKey key) {
        Pause pause = new Pause.OfJob(key);
        Collection<StoredJob> before = transactions.call(work -> {
            Collection<StoredJob> jobs =
                    work.tx().lockJobStates(Set.of(key), LockMode.WAIT).rows().values();
            jobs.stream()
                    .filter(job -> job.pausedBy() == null)
                    .forEach(job -> work.changes().jobs().update(job.withPause(pause.toString())));
            work.recall(run -> run.jobKey().equals(key));
            return jobs;
        });
        for (StoredJob job : before) {
            awaitAcquisitions();
            covered.tellPaused(
                    new TriggerSelection.OfJobs(Set.of(key)), job.pausedBy() == null ? Set.of(pause) : Set.of());
        }
        return !before.isEmpty();
    }

    @Override
    public Set<String> pauseTriggers(GroupMatcher matcher) {
        Set<String> groups = matching(matcher, StoreReader::triggerGroups, PausedGroups::triggerGroups);
        pauseGroups(new TriggerSelection.InGroups(groups), paused -> paused.pausingTriggers(groups));
        return groups;
    }

    @Override
    public Set<String> pauseJobs(GroupMatcher matcher) {
        Set<String> groups = matching(matcher, StoreReader::jobGroups, PausedGroups::jobGroups);
        pauseGroups(new TriggerSelection.InJobGroups(groups), paused -> paused.pausingJobs(groups));
        return groups;
    }

    @Override
    public void pauseAll() {
        pauseGroups(new TriggerSelection.All(), PausedGroups::pausingAll);
    }

    @Override
    public boolean resumeTrigger(TriggerKey key, ResumePolicy policy) {
        return resumeOwn(List.of(key), policy);
    }

    @Override
    public boolean resumeJob(JobKey key, ResumePolicy policy) {
        return resumeJobs(Set.of(key), policy);
    }

    @Override
    public Set<String> resumeTriggers(GroupMatcher matcher, ResumePolicy policy) {
        Set<String> groups = matching(matcher, StoreReader::triggerGroups, PausedGroups::triggerGroups);
        resumeGroups(new TriggerSelection.InGroups(groups), paused -> paused.resumingTriggers(groups), policy);
        return groups;
    }

    @Override
    public Set<String> resumeJobs(GroupMatcher matcher, ResumePolicy policy) {
        Set<String> groups = matching(matcher, StoreReader::jobGroups, PausedGroups::jobGroups);
        resumeGroups(new TriggerSelection.InJobGroups(groups), paused -> paused.resumingJobs(groups), policy);
        return groups;
    }

    @Override
    public void resumeAll(ResumePolicy policy) {
        resumeGroups(new TriggerSelection.All(), paused -> PausedGroups.NONE, policy);
        Pages.<JobKey>forEach(
                Pages.SIZE,
                (after, size) -> node.store().read(reader -> reader.pausedJobs(after, size)),
                jobs -> resumeJobs(Set.copyOf(jobs), policy));
        Pages.ofTriggers(node.store(), new TriggerSelection.WithOwnPause(), keys -> resumeOwn(keys, policy));
    }

    @Override
    public boolean resetTriggerFromErrorState(TriggerKey key) {
        return transactions.call(work -> {
            AtomicBoolean any = new AtomicBoolean();
            for (StoredTrigger trigger : work.lockTriggers(Set.of(key))) {
                any.set(trigger.status().state() == TriggerState.ERROR);
                work.update(trigger, trigger.with(trigger.status().reset()));
            }
            work.forEachPage(new RunSelection.OfTriggers(Set.of(key), true), ids -> {
                for (StoredRun run : work.tx()
                        .lockRuns(Set.copyOf(ids), LockMode.WAIT)
                        .rows()
                        .values()) {
                    if (run.state() instanceof RunState.Waiting waiting && waiting.error() != null) {
                        work.update(run, run.with(RunState.READY));
                        any.set(true);
                    }
                }
            });
            return any.get();
        });
    }

    private void pauseGroups(TriggerSelection selection, UnaryOperator<PausedGroups> change) {
        Set<Pause> added = transactions.call(work -> {
            PausedGroups before = work.tx().lockPausedGroups();
            PausedGroups after = change.apply(before);
            work.changes().setPausedGroups(after);
            work.recall(run -> !after.covering(run.triggerKey(), run.jobKey()).isEmpty());
            return difference(after, before);
        });
        awaitAcquisitions();
        covered.tellPaused(selection, added);
    }

    private void resumeGroups(TriggerSelection selection, UnaryOperator<PausedGroups> change, ResumePolicy policy) {
        if (policy == ResumePolicy.FROM_NOW) {
            PausedGroups paused = node.store().read(RowReader::pausedGroups);
            covered.skipToNow(selection, difference(paused, change.apply(paused)));
        }
        Set<Pause> lifted = transactions.call(work -> {
            PausedGroups before = work.tx().lockPausedGroups();
            work.changes().setPausedGroups(change.apply(before));
            return difference(before, change.apply(before));
        });
        release(lifted);
        covered.tellResumed(selection, lifted);
    }

    private boolean resumeJobs(Set<JobKey> keys, ResumePolicy policy) {
        TriggerSelection selection = new TriggerSelection.OfJobs(keys);
        // Asked first, since skipping its last trigger may take a job away.
        boolean found = !node.store().read(reader -> reader.jobs(keys)).isEmpty();
        if (policy == ResumePolicy.FROM_NOW) {
            covered.skipToNow(selection, keys.stream().map(Pause.OfJob::new).collect(Collectors.toSet()));
        }
        Collection<StoredJob> before = transactions.call(work -> {
            Collection<StoredJob> jobs =
                    work.tx().lockJobStates(keys, LockMode.WAIT).rows().values();
            jobs.stream()
                    .filter(job -> job.pausedBy() != null)
                    .forEach(job -> work.changes().jobs().update(job.withPause(null)));
            return jobs;
        });
        Set<Pause> lifted = before.stream()
                .flatMap(job -> Holds.on(job, PausedGroups.NONE).stream())
                .collect(Collectors.toSet());
        release(lifted);
        covered.tellResumed(selection, lifted);
        return found;
    }

    private boolean resumeOwn(List<TriggerKey> keys, ResumePolicy policy) {
        Set<Pause> pauses = keys.stream().map(Pause.OfTrigger::new).collect(Collectors.toSet());
        boolean found =
                !node.store().read(reader -> reader.triggers(Set.copyOf(keys))).isEmpty();
        if (policy == ResumePolicy.FROM_NOW) {
            covered.skipToNow(keys, pauses);
        }
        transactions.run(work -> work.lockTriggers(keys).forEach(trigger -> work.update(trigger, trigger.resumed())));
        release(pauses);
        return found;
    }

    /** Moves what came due during the pauses back into the queue. The sweeper of any node finishes this if it is cut off. */
    private void release(Set<Pause> lifted) {
        List<Pause> left =
                lifted.stream().sorted(Comparator.comparing(Pause::toString)).toList();
        while (!left.isEmpty()) {
            List<Pause> pauses = left;
            left = transactions.call(work -> {
                BlockedQueues.sweepSoon(work);
                return BlockedQueues.releaseBehindLifted(work, pauses);
            });
        }
    }

    /**
     * Returns once every acquisition that may have read the pauses before this one has ended. Each shares its member's
     * row. Waiting for the members one by one holds up no node on account of another.
     */
    private void awaitAcquisitions() {
        try {
            for (Member member : node.store().read(StoreReader::members)) {
                transactions.run(work -> work.tx().lockMember(member.id(), LockMode.WAIT));
            }
        } catch (StoreException failure) {
            throw new OutcomeUnknownException(
                    "The pause is stored, but a node may still be starting work that it took before: "
                            + failure.getMessage(),
                    failure);
        }
    }

    private Set<String> matching(
            GroupMatcher matcher,
            Function<StoreReader, List<String>> stored,
            Function<PausedGroups, Set<String>> paused) {
        if (matcher.operator() == GroupMatcher.Operator.EQUALS) {
            return Set.of(matcher.text());
        }
        Set<String> groups = new TreeSet<>(Names.ORDER);
        groups.addAll(node.store().read(stored));
        groups.addAll(paused.apply(node.store().read(RowReader::pausedGroups)));
        groups.removeIf(group -> !matcher.matchesGroup(group));
        return Collections.unmodifiableSet(groups);
    }

    private static Set<Pause> difference(PausedGroups these, PausedGroups without) {
        Set<Pause> pauses = new HashSet<>(these.asList());
        without.asList().forEach(pauses::remove);
        return pauses;
    }
}
