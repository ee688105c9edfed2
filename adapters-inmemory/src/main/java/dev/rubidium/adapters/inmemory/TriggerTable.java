package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerQuery;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The triggers, and the indexes that are kept in step with them. */
final class TriggerTable {
    final DueIndex due = new DueIndex();
    final Buckets<LimitKey> behindLimits = new Buckets<>(TriggerRow.QUEUED);

    private final Map<TriggerKey, TriggerRow> rows = new HashMap<>();
    private final SortedRows<TriggerRow> byKey = new SortedRows<>(TriggerRow.BY_KEY);
    private final SortedRows<TriggerRow> byJob = new SortedRows<>(TriggerRow.BY_JOB);
    private final Listing<TriggerRow> listing = new Listing<>(TriggerRow::key, byKey::from);
    private final Map<String, Set<TriggerRow>> byCalendar = new HashMap<>();

    /** Leaves out the waiting triggers: they are most of the table, so a search soon finds them in it. */
    private final Buckets<TriggerState> byState = new Buckets<>(TriggerRow.BY_KEY_IN_STATE);

    @Nullable
    StoredTrigger get(TriggerKey key) {
        TriggerRow row = rows.get(key);
        return row == null ? null : row.trigger();
    }

    List<StoredTrigger> find(TriggerQuery query, int count) {
        TriggerState state = query.state();
        return listingFor(query)
                .find(query.groups(), query.namePrefix(), query.afterKey())
                .map(TriggerRow::trigger)
                .filter(trigger -> state == null || listedAs(trigger.status().state()) == listedAs(state))
                .limit(count)
                .toList();
    }

    List<TriggerKey> keys(TriggerSelection selection) {
        return select(selection).map(TriggerRow::key).toList();
    }

    /** The keys of a job's triggers in order, from the given one on. */
    Stream<TriggerKey> keysOf(JobKey job, @Nullable TriggerKey from) {
        return ofJob(job, row -> from != null && row.key().compareTo(from) < 0).map(TriggerRow::key);
    }

    List<String> groups() {
        return listing.groups();
    }

    void write(RowChanges<TriggerKey, StoredTrigger> changes) {
        changes.deleted().forEach(this::delete);
        changes.inserted().values().forEach(this::insert);
        changes.updated().values().forEach(this::update);
    }

    private Listing<TriggerRow> listingFor(TriggerQuery query) {
        JobKey job = query.job();
        TriggerState state = query.state();
        if (job != null) {
            return new Listing<>(TriggerRow::key, isBefore -> ofJob(job, isBefore));
        }
        return state == null || state == TriggerState.WAITING
                ? listing
                : new Listing<>(TriggerRow::key, byState.get(listedAs(state))::from);
    }

    private Stream<TriggerRow> select(TriggerSelection selection) {
        if (selection instanceof TriggerSelection.InGroups in) {
            return in.groups().stream().flatMap(group -> listing.inGroup(group, ""));
        }
        if (selection instanceof TriggerSelection.InJobGroups in) {
            Listing<TriggerRow> byJobKey = new Listing<>(TriggerRow::jobKey, byJob::from);
            return in.groups().stream().flatMap(group -> byJobKey.inGroup(group, ""));
        }
        if (selection instanceof TriggerSelection.OfJobs of) {
            return of.jobs().stream().flatMap(job -> ofJob(job, row -> false));
        }
        if (selection instanceof TriggerSelection.UsingCalendar using) {
            return byCalendar.getOrDefault(using.name(), Set.of()).stream();
        }
        if (selection instanceof TriggerSelection.CarriersOf of) {
            return of.origins().stream().flatMap(origin -> listing.inGroup(origin.group(), origin.carrierPrefix()));
        }
        return byKey.all();
    }

    private Stream<TriggerRow> ofJob(JobKey job, Predicate<TriggerRow> isBefore) {
        return byJob.from(row -> row.jobKey().equals(job)
                        ? isBefore.test(row)
                        : row.jobKey().compareTo(job) < 0)
                .takeWhile(row -> row.jobKey().equals(job));
    }

    private void insert(StoredTrigger trigger) {
        TriggerRow row = new TriggerRow(trigger);
        rows.put(trigger.key(), row);
        byKey.add(row);
        byJob.add(row);
        indexStatus(row);
        String calendar = trigger.definition().options().calendar();
        if (calendar != null) {
            byCalendar.computeIfAbsent(calendar, name -> new HashSet<>()).add(row);
        }
    }

    private void update(StoredTrigger trigger) {
        TriggerRow row = rows.get(trigger.key());
        if (row != null) {
            unindexStatus(row);
            row.update(trigger);
            indexStatus(row);
        }
    }

    private void delete(TriggerKey key) {
        TriggerRow row = rows.remove(key);
        if (row == null) {
            return;
        }
        byKey.remove(row);
        byJob.remove(row);
        unindexStatus(row);
        String calendar = row.trigger().definition().options().calendar();
        if (calendar != null) {
            byCalendar.computeIfPresent(calendar, (name, users) -> users.remove(row) && users.isEmpty() ? null : users);
        }
    }

    private void indexStatus(TriggerRow row) {
        TriggerStatus status = row.trigger().status();
        if (status.state() == TriggerState.WAITING) {
            due.add(row);
            return;
        }
        byState.add(listedAs(status.state()), row);
        if (status.waitingFor() != null) {
            behindLimits.add(status.waitingFor(), row);
        }
    }

    private void unindexStatus(TriggerRow row) {
        TriggerStatus status = row.trigger().status();
        if (status.state() == TriggerState.WAITING) {
            due.remove(row);
            return;
        }
        byState.remove(listedAs(status.state()), row);
        if (status.waitingFor() != null) {
            behindLimits.remove(status.waitingFor(), row);
        }
    }

    private static TriggerState listedAs(TriggerState state) {
        return state.isPaused() ? TriggerState.PAUSED : state;
    }
}
