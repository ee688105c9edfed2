package dev.rubidium.application.command;

import dev.rubidium.Pausing;
import dev.rubidium.ResumePolicy;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/** The calls that pause and resume. */
public final class PauseCommands implements Pausing {
    private final Transactions transactions;

    /** Commands that run in these transactions. */
    public PauseCommands(Transactions transactions) {
        this.transactions = transactions;
    }

    @Override
    public boolean pauseTrigger(TriggerKey key) {
        return transactions.call(work -> {
            Collection<StoredTrigger> triggers =
                    TriggerFamily.lockJobsOf(work, Set.of(key), false).lock(work);
            pause(work, triggers, trigger -> Optional.of("trigger " + key + " was paused"));
            return !triggers.isEmpty();
        });
    }

    @Override
    public boolean pauseJob(JobKey key) {
        return transactions.call(work -> forTriggersOf(
                work, key, triggers -> pause(work, triggers, trigger -> Optional.of("job " + key + " was paused"))));
    }

    @Override
    public Set<String> pauseTriggers(GroupMatcher matcher) {
        return pauseGroups(Side.TRIGGERS, matcher);
    }

    @Override
    public Set<String> pauseJobs(GroupMatcher matcher) {
        return pauseGroups(Side.JOBS, matcher);
    }

    @Override
    public void pauseAll() {
        transactions.run(work -> pauseCovered(
                work, work.tx().lockGate(LockMode.WAIT).pausedGroups().pausingAll(), new TriggerSelection.All()));
    }

    @Override
    public boolean resumeTrigger(TriggerKey key, ResumePolicy policy) {
        return transactions.call(work -> {
            Collection<StoredTrigger> triggers = TriggerFamily.lockJobsOf(
                            work, Set.of(key), policy == ResumePolicy.FROM_NOW)
                    .lock(work);
            resume(work, triggers, PausedGroups.NONE, policy);
            return !triggers.isEmpty();
        });
    }

    @Override
    public boolean resumeJob(JobKey key, ResumePolicy policy) {
        return transactions.call(
                work -> forTriggersOf(work, key, triggers -> resume(work, triggers, PausedGroups.NONE, policy)));
    }

    @Override
    public Set<String> resumeTriggers(GroupMatcher matcher, ResumePolicy policy) {
        return resumeGroups(Side.TRIGGERS, matcher, policy);
    }

    @Override
    public Set<String> resumeJobs(GroupMatcher matcher, ResumePolicy policy) {
        return resumeGroups(Side.JOBS, matcher, policy);
    }

    @Override
    public void resumeAll(ResumePolicy policy) {
        transactions.run(work -> {
            work.tx().lockGate(LockMode.WAIT);
            resumeUncovered(work, PausedGroups.NONE, new TriggerSelection.All(), policy);
        });
    }

    @Override
    public boolean resetTriggerFromErrorState(TriggerKey key) {
        return transactions.call(work -> {
            StoredTrigger trigger =
                    work.tx().lockTriggers(Set.of(key), LockMode.WAIT).rows().get(key);
            if (trigger == null || trigger.status().state() != TriggerState.ERROR) {
                return false;
            }
            work.update(trigger, trigger.with(trigger.status().reset()));
            return true;
        });
    }

    private Set<String> pauseGroups(Side side, GroupMatcher matcher) {
        return transactions.call(work -> {
            PausedGroups paused = work.tx().lockGate(LockMode.WAIT).pausedGroups();
            Set<String> groups = side.matching(work.tx(), matcher, paused);
            pauseCovered(
                    work,
                    side == Side.JOBS ? paused.pausingJobs(groups) : paused.pausingTriggers(groups),
                    side.select(groups));
            return groups;
        });
    }

    private Set<String> resumeGroups(Side side, GroupMatcher matcher, ResumePolicy policy) {
        return transactions.call(work -> {
            PausedGroups paused = work.tx().lockGate(LockMode.WAIT).pausedGroups();
            Set<String> groups = side.matching(work.tx(), matcher, paused);
            resumeUncovered(
                    work,
                    side == Side.JOBS ? paused.resumingJobs(groups) : paused.resumingTriggers(groups),
                    side.select(groups),
                    policy);
            return groups;
        });
    }

    private static void pauseCovered(UnitOfWork work, PausedGroups paused, TriggerSelection selection) {
        work.changes().setPausedGroups(paused);
        work.forEachLocked(
                work.tx().triggerKeys(selection),
                triggers -> pause(work, triggers, trigger -> paused.covering(trigger.key(), trigger.jobKey())));
    }

    private static void resumeUncovered(
            UnitOfWork work, PausedGroups paused, TriggerSelection selection, ResumePolicy policy) {
        work.changes().setPausedGroups(paused);
        work.forEachLocked(work.tx().triggerKeys(selection), triggers -> resume(work, triggers, paused, policy));
    }

    /** The job's lock keeps triggers, retries included, from being added meanwhile. */
    private static boolean forTriggersOf(UnitOfWork work, JobKey key, Consumer<Collection<StoredTrigger>> edit) {
        if (work.tx().lockJobs(Set.of(key), LockMode.WAIT).rows().isEmpty()) {
            return false;
        }
        work.forEachLocked(
                work.tx().triggerKeys(new TriggerSelection.OfJobs(Set.of(key))),
                triggers -> edit.accept(triggers.stream()
                        .filter(trigger -> trigger.jobKey().equals(key))
                        .toList()));
        return true;
    }

    private static void pause(
            UnitOfWork work, Collection<StoredTrigger> triggers, Function<StoredTrigger, Optional<String>> reason) {
        for (StoredTrigger trigger : triggers) {
            reason.apply(trigger).ifPresent(why -> work.update(trigger, trigger.paused(why)));
            LimitQueues.sweepSoon(work, trigger);
        }
    }

    private static void resume(
            UnitOfWork work, Collection<StoredTrigger> triggers, PausedGroups stillPaused, ResumePolicy policy) {
        List<StoredTrigger> toSkip = new ArrayList<>();
        for (StoredTrigger trigger : triggers) {
            Optional<String> other = stillPaused.covering(trigger.key(), trigger.jobKey());
            if (other.isPresent()) {
                work.update(
                        trigger,
                        trigger.status().pausedBy() == null
                                ? trigger
                                : trigger.with(trigger.status().resumed().paused(other.get())));
                continue;
            }
            work.update(trigger, trigger.resumed());
            if (policy == ResumePolicy.FROM_NOW
                    && trigger.status().state() == TriggerState.PAUSED
                    && trigger.carried() == null
                    && trigger.defect() == null) {
                toSkip.add(trigger.resumed());
            }
        }
        Moves.skipToNow(work, toSkip);
    }

    /** Which of a trigger's two groups a command goes by. */
    private enum Side {
        TRIGGERS,
        JOBS;

        Set<String> matching(StoreReader reader, GroupMatcher matcher, PausedGroups paused) {
            if (matcher.operator() == GroupMatcher.Operator.EQUALS) {
                return Set.of(matcher.text());
            }
            Set<String> groups = new TreeSet<>(Names.ORDER);
            groups.addAll(this == JOBS ? reader.jobGroups() : reader.triggerGroups());
            groups.addAll(this == JOBS ? paused.jobGroups() : paused.triggerGroups());
            groups.removeIf(group -> !matcher.matchesGroup(group));
            return Collections.unmodifiableSet(groups);
        }

        TriggerSelection select(Set<String> groups) {
            return this == JOBS ? new TriggerSelection.InJobGroups(groups) : new TriggerSelection.InGroups(groups);
        }
    }
}
