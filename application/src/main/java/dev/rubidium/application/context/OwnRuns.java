package dev.rubidium.application.context;

import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the runs that stand under a trigger's key and belong to its job. */
public final class OwnRuns {
    private OwnRuns() {}

    /** For each trigger that has such a run, other than a backfill, the one with the lowest id. */
    public static Map<TriggerKey, StoredRun> first(RowReader reader, Collection<StoredTrigger> triggers) {
        Map<TriggerKey, StoredRun> underKey =
                reader.firstRuns(triggers.stream().map(StoredTrigger::key).collect(Collectors.toSet()));
        Map<TriggerKey, StoredRun> own = new HashMap<>();
        for (StoredTrigger trigger : triggers) {
            Optional.ofNullable(underKey.get(trigger.key()))
                    .flatMap(run -> trigger.owns(run) ? Optional.of(run) : firstAfter(reader, trigger, run.id()))
                    .ifPresent(run -> own.put(trigger.key(), run));
        }
        return own;
    }

    /** Looks behind the runs that another job has left under the key, which is rare. */
    private static Optional<StoredRun> firstAfter(RowReader reader, StoredTrigger trigger, String id) {
        RunSelection selection = new RunSelection.OfTriggers(Set.of(trigger.key()), false);
        for (List<String> ids = reader.runIds(selection, id, Pages.SIZE);
                !ids.isEmpty();
                ids = reader.runIds(selection, ids.get(ids.size() - 1), Pages.SIZE)) {
            Optional<StoredRun> own = reader.runs(Set.copyOf(ids)).values().stream()
                    .filter(trigger::owns)
                    .min(Comparator.comparing(StoredRun::id));
            if (own.isPresent()) {
                return own;
            }
        }
        return Optional.empty();
    }
}
