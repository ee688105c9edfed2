package dev.rubidium.application.inspect;

import dev.rubidium.application.context.Pages;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerQuery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Finds triggers by the state that users see, which depends on pauses that are not stored in their rows. */
final class TriggerSearch {
    private final StoreReader reader;
    private final PausedGroups paused;

    TriggerSearch(StoreReader reader) {
        this.reader = reader;
        this.paused = reader.pausedGroups();
    }

    /** The first triggers that match, by key. */
    List<StoredTrigger> find(TriggerQuery query, int count) {
        TriggerState state = query.state();
        TriggerSelection all = new TriggerSelection.All();
        if (state == null) {
            return reader.findTriggers(all, query, count);
        }
        NavigableMap<TriggerKey, StoredTrigger> found = new TreeMap<>();
        BiConsumer<TriggerSelection, TriggerQuery> search = (selection, stored) -> {
            collect(selection, stored, state, count).forEach(trigger -> found.put(trigger.key(), trigger));
            while (found.size() > count) {
                found.pollLastEntry();
            }
        };
        TriggerQuery anyState =
                new TriggerQuery(query.groups(), query.namePrefix(), query.job(), null, query.afterKey(), query.size());
        if (state.isPaused() && paused.all()) {
            search.accept(all, anyState);
        } else if (state.isPaused()) {
            search.accept(new TriggerSelection.WithOwnPause(), anyState);
            search.accept(new TriggerSelection.InGroups(paused.triggerGroups()), anyState);
            search.accept(new TriggerSelection.InJobGroups(paused.jobGroups()), anyState);
            Pages.<JobKey>forEach(
                    Pages.SIZE,
                    reader::pausedJobs,
                    jobs -> search.accept(new TriggerSelection.OfJobs(Set.copyOf(jobs)), anyState));
        } else if (state == TriggerState.COMPLETE || state == TriggerState.ERROR || !paused.all()) {
            search.accept(all, query);
            if (state != TriggerState.COMPLETE
                    && !reader.runIds(new RunSelection.All(), null, 1).isEmpty()) {
                search.accept(all, query.inState(TriggerState.COMPLETE));
            }
        }
        return List.copyOf(found.values());
    }

    /** The first triggers in the queue of due work that no pause holds. */
    List<StoredTrigger> upcoming(int count) {
        Set<JobKey> pausedJobs = new HashSet<>();
        for (int size = count; !paused.all(); size = Math.max(count, Pages.SIZE)) {
            List<StoredTrigger> first = reader.upcoming(paused.triggerGroups(), paused.jobGroups(), pausedJobs, size);
            reader.jobs(first.stream().map(StoredTrigger::jobKey).collect(Collectors.toSet())).values().stream()
                    .filter(job -> job.pausedBy() != null)
                    .forEach(job -> pausedJobs.add(job.key()));
            List<StoredTrigger> free = first.stream()
                    .filter(trigger -> !pausedJobs.contains(trigger.jobKey()))
                    .limit(count)
                    .toList();
            if (free.size() == count || first.size() < size) {
                return free.stream()
                        .filter(trigger -> !trigger.progress().excluded())
                        .toList();
            }
        }
        return List.of();
    }

    private List<StoredTrigger> collect(
            TriggerSelection selection, TriggerQuery stored, TriggerState wanted, int count) {
        List<StoredTrigger> found = new ArrayList<>();
        TriggerQuery query = stored;
        for (int size = count; found.size() < count; size = Math.max(count, Pages.SIZE)) {
            List<StoredTrigger> page = reader.findTriggers(selection, query, size);
            if (page.isEmpty()) {
                break;
            }
            TriggerViews views = new TriggerViews(reader, page);
            for (StoredTrigger trigger : page) {
                TriggerState state = views.listedState(trigger);
                if (state == wanted || (state.isPaused() && wanted.isPaused())) {
                    found.add(trigger);
                }
            }
            if (page.size() < size) {
                break;
            }
            query = stored.after(page.get(page.size() - 1).key());
        }
        return found;
    }
}
