package dev.rubidium.simulation;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.Locked;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Leaves the data of rows unread, as a database store does with large data, so that a service which forgets to fetch it
 * fails.
 *
 * @param oneIn how rare such rows are; 0 if there are none
 * @param weight the size that it claims for their data
 */
record UnreadData(int oneIn, long weight) {
    private static final JobDataMap NONE = JobDataMap.empty();

    /** The result of a read. A look-up by keys comes in their order, since that of a set differs between JVMs. */
    Object in(String method, Object result) {
        boolean light = oneIn > 0 && !method.startsWith("whole");
        if (result instanceof Map<?, ?> rows) {
            Map<Object, Object> sorted = new LinkedHashMap<>(rows.size() > 1 ? new TreeMap<>(rows) : rows);
            sorted.replaceAll((key, row) -> light ? lighten(row) : row);
            return sorted;
        }
        if (result instanceof Locked<?, ?> locked) {
            return new Locked<>(cast(in(method, locked.rows())), locked.busy());
        }
        return light && result instanceof List<?> rows
                ? rows.stream().map(this::lighten).toList()
                : result;
    }

    /** Whether a new row would store the stand-in for its data. */
    static boolean isIn(ChangeSet changes) {
        return Stream.of(
                        Stream.concat(changes.jobs().inserted().values().stream(), changes.redefinedJobs().stream())
                                .flatMap(job ->
                                        Stream.of(job.data(), job.definition().data())),
                        changes.triggers().inserted().values().stream()
                                .map(trigger -> trigger.definition().data()),
                        changes.runs().inserted().stream()
                                .map(run -> run.input().data()),
                        changes.history().stream().flatMap(UnreadData::mapsOf))
                .flatMap(maps -> maps)
                .anyMatch(JobDataMap::isUnread);
    }

    static Stream<JobDataMap> mapsOf(Run entry) {
        return Stream.concat(
                Stream.ofNullable(entry.input()).map(RunInput::data),
                Stream.ofNullable(entry.jobCopy()).map(copy -> copy.detail().data()));
    }

    private Object lighten(Object row) {
        if (row instanceof StoredJob job && isLarge(job.key())) {
            return lighten(job);
        }
        if (row instanceof StoredTrigger trigger && isLarge(trigger.key())) {
            return trigger.withDefinition(lighten(trigger.definition()), trigger.declared());
        }
        if (row instanceof StoredRun run && isLarge(run.id())) {
            JobRef job = new JobRef(run.jobKey(), run.jobType(), run.jobIncarnation());
            return run.withDataOf(StoredRun.owed(job, run.occurrence(), lighten(run.input()), null, run.dueAt()));
        }
        if (row instanceof Run entry
                && entry.input() != null
                && isLarge(entry.occurrence().id())) {
            return entry.keeping(lighten(entry.input()), null);
        }
        return row;
    }

    private StoredJob lighten(StoredJob stored) {
        JobDetail job = stored.definition();
        JobDetail light = new JobDetail(
                job.key(),
                job.type(),
                job.description(),
                JobDataMap.unread(weight),
                job.durable(),
                job.requestsRecovery(),
                job.concurrent(),
                job.persistsData(),
                job.limit(),
                job.timeout(),
                job.onFailure(),
                job.onSuccess(),
                NONE);
        return new StoredJob(
                light, stored.incarnation(), stored.declaredTriggers(), null, light.data(), stored.pausedBy());
    }

    private Trigger lighten(Trigger trigger) {
        TriggerOptions all = trigger.options();
        return new Trigger(
                trigger.key(),
                trigger.jobKey(),
                trigger.schedule(),
                trigger.start(),
                trigger.end(),
                trigger.priority(),
                JobDataMap.unread(weight),
                new TriggerOptions(
                        all.description(),
                        all.calendar(),
                        all.misfireThreshold(),
                        all.overlap(),
                        all.jitter(),
                        all.limit(),
                        NONE));
    }

    private RunInput lighten(RunInput input) {
        return new RunInput(
                input.origin(),
                JobDataMap.unread(weight),
                NONE,
                NONE,
                input.priority(),
                input.limit(),
                input.previousFireTime(),
                input.nextFireTime());
    }

    private boolean isLarge(Object key) {
        return key.toString().hashCode() % oneIn == 0;
    }

    @SuppressWarnings("unchecked") // The keys are the same as before.
    private static <K> Map<K, Object> cast(Object rows) {
        return (Map<K, Object>) rows;
    }
}
