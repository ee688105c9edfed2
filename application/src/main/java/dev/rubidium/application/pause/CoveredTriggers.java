package dev.rubidium.application.pause;

import dev.rubidium.SchedulerListener;
import dev.rubidium.application.acquire.DecisionWriter;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.decision.Decision;
import dev.rubidium.domain.internal.decision.Holds;
import dev.rubidium.domain.internal.decision.TriggerMoves;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What a pause or resume does for each trigger that it covers, a page at a time. */
final class CoveredTriggers {
    private final NodeContext node;
    private final Transactions transactions;

    CoveredTriggers(NodeContext node, Transactions transactions) {
        this.node = node;
        this.transactions = transactions;
    }

    /**
     * Drops the past times of the triggers that nothing but these pauses hold. It is called before they are lifted, so
     * that no node fires a time in between. It also puts right the triggers that a jump of the clock has left ahead.
     */
    void skipToNow(TriggerSelection selection, Set<Pause> toLift) {
        Pages.ofTriggers(node.store(), selection, keys -> skipToNow(keys, toLift));
    }

    void skipToNow(List<TriggerKey> keys, Set<Pause> toLift) {
        for (List<TriggerKey> left = keys; !left.isEmpty(); ) {
            List<TriggerKey> page = left;
            left = transactions.call(work -> skipSome(work, page, toLift));
        }
    }

    /** Tells the listeners of the triggers that nothing held before these pauses. */
    void tellPaused(TriggerSelection selection, Set<Pause> added) {
        if (!added.isEmpty() && node.listeners().anyOverrides("triggerPaused")) {
            tell(
                    selection,
                    (trigger, holds) -> !holds.isEmpty() && added.containsAll(holds),
                    SchedulerListener::triggerPaused);
        }
    }

    /** Tells the listeners of the triggers that these pauses were the last to hold. */
    void tellResumed(TriggerSelection selection, Set<Pause> lifted) {
        if (!lifted.isEmpty() && node.listeners().anyOverrides("triggerResumed")) {
            tell(
                    selection,
                    (trigger, holds) -> holds.isEmpty() && !Collections.disjoint(lifted, Holds.possibleOn(trigger)),
                    SchedulerListener::triggerResumed);
        }
    }

    private void tell(
            TriggerSelection selection,
            BiPredicate<StoredTrigger, List<Pause>> which,
            BiConsumer<SchedulerListener, TriggerKey> call) {
        Pages.ofTriggers(
                node.store(),
                selection,
                keys -> node.store()
                        .read(reader -> {
                            Collection<StoredTrigger> triggers =
                                    new TreeMap<>(reader.triggers(Set.copyOf(keys))).values();
                            Function<StoredTrigger, List<Pause>> holds = holdsOn(reader, jobsOf(reader, triggers));
                            return triggers.stream()
                                    .filter(trigger ->
                                            !trigger.isComplete() && which.test(trigger, holds.apply(trigger)))
                                    .map(StoredTrigger::key)
                                    .toList();
                        })
                        .forEach(key -> node.listeners().tell(0, listener -> call.accept(listener, key))));
    }

    /** Returns the keys that it had no room for. */
    private static List<TriggerKey> skipSome(UnitOfWork work, List<TriggerKey> keys, Set<Pause> toLift) {
        Collection<StoredTrigger> seen = work.tx().triggers(Set.copyOf(keys)).values();
        Map<JobKey, StoredJob> jobs = jobsOf(work.tx(), seen);
        Function<StoredTrigger, List<Pause>> holds = holdsOn(work.tx(), jobs);
        Instant now = work.now();
        // A trigger that is put back plans its times again, so a run that still has the id of one of them must end
        // first.
        Set<TriggerKey> withRuns = Removals.withRuns(
                work.tx(),
                seen.stream()
                        .filter(trigger -> trigger.progress().isAheadOf(now))
                        .toList());
        Predicate<StoredTrigger> moves = trigger -> {
            List<Pause> pauses = holds.apply(trigger);
            boolean behind = !pauses.isEmpty()
                    && toLift.containsAll(pauses)
                    && trigger.dueTime().isBefore(now);
            return trigger.isMovable()
                    && !withRuns.contains(trigger.key())
                    && jobs.containsKey(trigger.jobKey())
                    && (behind || trigger.progress().isAheadOf(now));
        };
        List<StoredTrigger> locked =
                work
                        .lockTriggers(seen.stream()
                                .filter(moves)
                                .map(StoredTrigger::key)
                                .toList())
                        .stream()
                        .filter(moves)
                        .toList();

        Map<String, Calendar> calendars = work.calendarsOf(locked);
        DecisionWriter writer = new DecisionWriter(work, jobs, now);
        List<Decision> decisions = new ArrayList<>();
        for (int i = 0; i < locked.size() && writer.hasRoom(); i++) {
            decisions.add(writer.weigh(TriggerMoves.fromNow(locked.get(i), calendars, now)));
        }
        writer.write(decisions);
        return locked.subList(decisions.size(), locked.size()).stream()
                .map(StoredTrigger::key)
                .toList();
    }

    private static Function<StoredTrigger, List<Pause>> holdsOn(RowReader reader, Map<JobKey, StoredJob> jobs) {
        PausedGroups groups = reader.pausedGroups();
        return trigger -> Holds.on(trigger, jobs.get(trigger.jobKey()), groups);
    }

    private static Map<JobKey, StoredJob> jobsOf(RowReader reader, Collection<StoredTrigger> triggers) {
        return reader.jobs(triggers.stream().map(StoredTrigger::jobKey).collect(Collectors.toSet()));
    }
}
