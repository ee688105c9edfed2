package dev.rubidium.simulation;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * What one transaction did. Each map has the keys that it wrote, with their rows afterwards, or null for one that is
 * gone.
 */
record Commit(
        SimulatedNode writer,
        Command command,
        Map<JobKey, StoredJob> jobs,
        Map<TriggerKey, StoredTrigger> triggers,
        Map<String, StoredRun> runs,
        List<Run> entries,
        List<ChangeSet> changes) {

    static Commit of(SimulatedNode writer, Command command, List<ChangeSet> changes, RowReader store) {
        Set<JobKey> jobs = new TreeSet<>();
        Set<TriggerKey> triggers = new TreeSet<>();
        Set<String> runs = new TreeSet<>();
        List<Run> entries = new ArrayList<>();
        for (ChangeSet each : changes) {
            addKeys(each.jobs(), jobs);
            each.redefinedJobs().forEach(job -> jobs.add(job.key()));
            addKeys(each.triggers(), triggers);
            each.runs().inserted().forEach(run -> runs.add(run.id()));
            each.runs().updated().forEach(update -> runs.add(update.after().id()));
            each.runs().deleted().forEach(run -> runs.add(run.id()));
            entries.addAll(each.history());
        }
        return new Commit(
                writer,
                command,
                rows(jobs, store::wholeJobs),
                rows(triggers, store::wholeTriggers),
                rows(runs, store::wholeRuns),
                entries,
                changes);
    }

    static boolean isEmpty(ChangeSet changes) {
        return changes.redefinedJobs().isEmpty()
                && changes.runs().isEmpty()
                && changes.triggers().isEmpty()
                && changes.jobs().isEmpty()
                && changes.members().isEmpty()
                && changes.history().isEmpty()
                && changes.pausedGroups() == null;
    }

    boolean changesWork() {
        return !(entries.isEmpty() && jobs.isEmpty() && triggers.isEmpty() && runs.isEmpty())
                || changes.stream().anyMatch(each -> each.pausedGroups() != null);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(writer + " commits");
        jobs.forEach((key, job) -> text.append("\n  job " + key + ": " + (job == null ? "gone" : job.data())));
        triggers.forEach((key, row) -> text.append("\n  trigger " + key + ": "
                + (row == null
                        ? "gone"
                        : row.jobKey() + " " + row.definition().data() + " " + row.nextFireTime() + " "
                                + row.status())));
        runs.forEach((id, row) -> text.append("\n  run " + id + ": "
                + (row == null ? "gone" : row.triggerKey() + " " + row.callOff() + " " + row.state())));
        entries.forEach(entry -> text.append("\n  " + entry.outcome() + " " + entry.occurrence()));
        return text.toString();
    }

    private static <K> void addKeys(RowChanges<K, ?> changes, Set<K> keys) {
        keys.addAll(changes.deleted());
        keys.addAll(changes.inserted().keySet());
        keys.addAll(changes.updated().keySet());
    }

    private static <K, V> Map<K, V> rows(Set<K> keys, Function<Set<K>, Map<K, V>> read) {
        Map<K, V> found = read.apply(keys);
        Map<K, V> rows = new LinkedHashMap<>();
        keys.forEach(key -> rows.put(key, found.get(key)));
        return rows;
    }
}
