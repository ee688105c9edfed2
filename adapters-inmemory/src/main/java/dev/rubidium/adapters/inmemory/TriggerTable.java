package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerQuery;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The triggers, and the indexes that are kept in step with them. */
final class TriggerTable {
    final DueIndex due = new DueIndex();
    final Buckets<Blocker> blocked = new Buckets<>(TriggerRow.QUEUED);

    private final Map<TriggerKey, TriggerRow> rows = new HashMap<>();
    private final SortedRows<TriggerRow> byKey = new SortedRows<>(TriggerRow.BY_KEY);
    private final SortedRows<TriggerRow> byJob = new SortedRows<>(TriggerRow.BY_JOB);
    private final Listing<TriggerRow> listing = new Listing<>(TriggerRow::key, byKey::from);

    /** Leaves out the waiting triggers: they are most of the table, so a search soon finds them in it. */
    private final Buckets<TriggerState> byState = new Buckets<>(TriggerRow.BY_KEY_IN_STATE);

    @Nullable
    StoredTrigger get(TriggerKey key) {
        TriggerRow row = rows.get(key);
        return row == null ? null : row.trigger();
    }

    List<StoredTrigger> find(TriggerSelection selection, TriggerQuery query, int count) {
        TriggerState state = query.state();
        Stream<StoredTrigger> found = listingsFor(selection, query)
                .flatMap(each -> each.find(query.groups(), query.namePrefix(), query.afterKey())
                        .map(TriggerRow::trigger)
                        .filter(trigger -> selection.covers(trigger)
                                && (state == null || listedAs(trigger.status().state()) == listedAs(state)))
                        .limit(count));
        return found.sorted(Comparator.comparing(StoredTrigger::key))
                .limit(count)
                .toList();
    }

    boolean hasTriggers(JobKey job) {
        Iterator<TriggerRow> from = byJob.iteratorFrom(row -> row.jobKey().compareTo(job) < 0);
        return from.hasNext() && from.next().jobKey().equals(job);
    }

    List<String> groups() {
        return listing.groups();
    }

    /** Writes a trigger or, given null, deletes it. Returns what was there. */
    @Nullable
    StoredTrigger put(TriggerKey key, @Nullable StoredTrigger trigger) {
        TriggerRow row = rows.get(key);
        StoredTrigger old = row == null ? null : row.trigger();
        if (row != null) {
            indexStatus(row, false);
            if (trigger != null && trigger.jobKey().equals(row.jobKey())) {
                row.update(trigger);
                indexStatus(row, true);
                return old;
            }
            rows.remove(key);
            byKey.remove(row);
            byJob.remove(row);
        }
        if (trigger != null) {
            TriggerRow added = new TriggerRow(trigger);
            rows.put(key, added);
            byKey.add(added);
            byJob.add(added);
            indexStatus(added, true);
        }
        return old;
    }

    /** Listings that share no row, and together hold every match. */
    private Stream<Listing<TriggerRow>> listingsFor(TriggerSelection selection, TriggerQuery query) {
        if (query.job() != null) {
            return Stream.of(ofJob(query.job()));
        }
        if (selection instanceof TriggerSelection.OfJobs of) {
            return of.jobs().stream().map(this::ofJob);
        }
        if (selection instanceof TriggerSelection.InGroups in) {
            return in.groups().stream().map(this::inGroup);
        }
        if (selection instanceof TriggerSelection.InJobGroups in && in.groups().isEmpty()) {
            return Stream.empty();
        }
        if (query.state() != null && query.state() != TriggerState.WAITING) {
            return Stream.of(inState(listedAs(query.state())));
        }
        return selection instanceof TriggerSelection.WithOwnPause
                ? Stream.of(TriggerState.PAUSED, TriggerState.COMPLETE, TriggerState.ERROR)
                        .map(this::inState)
                : Stream.of(listing);
    }

    private Listing<TriggerRow> inState(TriggerState state) {
        return new Listing<>(TriggerRow::key, byState.get(state)::from);
    }

    private Listing<TriggerRow> inGroup(String group) {
        return new Listing<>(
                TriggerRow::key,
                isBefore -> byKey.from(row -> row.key().group().equals(group)
                                ? isBefore.test(row)
                                : Names.compare(row.key().group(), group) < 0)
                        .takeWhile(row -> row.key().group().equals(group)));
    }

    private Listing<TriggerRow> ofJob(JobKey job) {
        return new Listing<>(
                TriggerRow::key,
                isBefore -> byJob.from(row -> row.jobKey().equals(job)
                                ? isBefore.test(row)
                                : row.jobKey().compareTo(job) < 0)
                        .takeWhile(row -> row.jobKey().equals(job)));
    }

    private void indexStatus(TriggerRow row, boolean present) {
        TriggerStatus status = row.trigger().status();
        if (status.state() == TriggerState.WAITING && present) {
            due.add(row);
        } else if (status.state() == TriggerState.WAITING) {
            due.remove(row);
        } else {
            byState.set(listedAs(status.state()), row, present);
            if (status.waitingFor() != null) {
                blocked.set(status.waitingFor(), row, present);
            }
        }
    }

    private static TriggerState listedAs(TriggerState state) {
        return state.isPaused() ? TriggerState.PAUSED : state;
    }
}
