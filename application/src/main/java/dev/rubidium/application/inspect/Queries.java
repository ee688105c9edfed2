package dev.rubidium.application.inspect;

import dev.rubidium.Inspecting;
import dev.rubidium.NotFoundException;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.history.History;
import dev.rubidium.application.run.BegunRuns;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.decision.Holds;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.RunningJob;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The calls that only read. */
public final class Queries implements Inspecting {
    private final NodeContext node;
    private final BegunRuns begun;

    /** Reads this node's store. */
    public Queries(NodeContext node, BegunRuns begun) {
        this.node = node;
        this.begun = begun;
    }

    @Override
    public Instant now() {
        return read(StoreReader::now);
    }

    @Override
    public Optional<JobDetail> getJobDetail(JobKey key) {
        return Optional.ofNullable(read(reader -> reader.wholeJobs(Set.of(key))).get(key))
                .map(StoredJob::detail);
    }

    @Override
    public Optional<TriggerInfo> getTrigger(TriggerKey key) {
        return read(reader ->
                        TriggerViews.of(reader, reader.triggers(Set.of(key)).values()))
                .stream()
                .findFirst();
    }

    @Override
    public boolean checkExists(TriggerKey key) {
        return !read(reader -> reader.triggers(Set.of(key))).isEmpty();
    }

    @Override
    public Page<JobInfo> jobs(JobQuery query) {
        return read(reader -> Payloads.page(
                reader.findJobs(query, query.size() + 1),
                query.size(),
                StoredJob::weight,
                jobs -> Payloads.ofJobs(reader, jobs).values().stream()
                        .map(job -> new JobInfo(
                                job.detail(),
                                job.declaredTriggers() != null,
                                Optional.ofNullable(job.defect()),
                                job.pausedBy() != null))
                        .toList()));
    }

    @Override
    public Page<TriggerInfo> triggers(TriggerQuery query) {
        return read(reader -> Payloads.page(
                new TriggerSearch(reader).find(query, query.size() + 1),
                query.size(),
                StoredTrigger::weight,
                triggers -> TriggerViews.of(reader, triggers)));
    }

    @Override
    public Page<OwedRun> owedRuns(OwedRunQuery query) {
        RunSelection selection = query.trigger() != null
                ? new RunSelection.OfTriggers(Set.of(query.trigger()), true)
                : query.job() != null ? new RunSelection.OfJobs(Set.of(query.job())) : new RunSelection.All();
        return read(reader -> {
            // Runs that end between the two reads may leave others behind, so an empty page would mislead.
            while (true) {
                Page<String> ids = Page.of(reader.runIds(selection, query.afterId(), query.size() + 1), query.size());
                Collection<StoredRun> runs = new TreeMap<>(reader.runs(Set.copyOf(ids.items()))).values();
                if (!runs.isEmpty() || ids.items().isEmpty()) {
                    return new Page<>(RunViews.of(reader, runs, begun), ids.hasMore());
                }
            }
        });
    }

    @Override
    public Optional<OwedRun> getOwedRun(String id) {
        return read(reader -> RunViews.of(reader, reader.runs(Set.of(id)).values(), begun)).stream()
                .findFirst();
    }

    @Override
    public List<Pause> pausesOn(JobKey key) {
        return read(reader -> reader.jobs(Set.of(key)).values().stream()
                .flatMap(job -> Holds.on(job, reader.pausedGroups()).stream())
                .toList());
    }

    @Override
    public boolean checkExists(JobKey key) {
        return !read(reader -> reader.jobs(Set.of(key))).isEmpty();
    }

    @Override
    public List<TriggerInfo> upcoming(int count) {
        return read(reader -> TriggerViews.of(
                reader,
                Payloads.first(
                        new TriggerSearch(reader).upcoming(Page.requireSize(count)),
                        StoredTrigger::weight,
                        Payloads.PAGE_WEIGHT)));
    }

    @Override
    public List<String> getJobGroupNames() {
        return read(StoreReader::jobGroups);
    }

    @Override
    public List<String> getTriggerGroupNames() {
        return read(StoreReader::triggerGroups);
    }

    @Override
    public PausedGroups pausedGroups() {
        return read(StoreReader::pausedGroups);
    }

    @Override
    public Optional<Calendar> getCalendar(String name) {
        return Optional.ofNullable(
                read(reader -> reader.calendars(Set.of(name))).get(name));
    }

    @Override
    public List<String> getCalendarNames() {
        return read(StoreReader::calendarNames);
    }

    @Override
    public Map<String, Integer> limits() {
        Map<String, Integer> limits = new TreeMap<>(Names.ORDER);
        read(StoreReader::namedLimits)
                .forEach(limit -> limits.put(((LimitKey.Named) limit.key()).name(), limit.maxRuns()));
        return Collections.unmodifiableMap(limits);
    }

    @Override
    public List<Instant> preview(TriggerKey key, int count) {
        StoredTrigger trigger = read(reader -> reader.triggers(Set.of(key))).get(key);
        if (trigger == null) {
            throw new NotFoundException("Trigger " + key + " is not stored");
        }
        return trigger.comingTimes(calendarOf(trigger.definition()))
                .limit(Page.requireSize(count))
                .toList();
    }

    @Override
    public List<Instant> preview(Trigger trigger, int count) {
        Calendar calendar = calendarOf(trigger);
        return StoredTrigger.orComplete(trigger, "", 0, false, node.settings().zone(), calendar, now())
                .comingTimes(calendar)
                .limit(Page.requireSize(count))
                .toList();
    }

    @Override
    public List<RunningJob> runningJobs() {
        return read(reader -> {
            List<StoredRun> runs = begun.all(reader);
            Surroundings around = new Surroundings(reader, List.of());
            Map<String, StoredRun> whole =
                    Payloads.ofRuns(reader, Payloads.first(runs, StoredRun::weight, Payloads.PAGE_WEIGHT));
            return runs.stream()
                    .sorted(Comparator.comparing(run -> run.claim().at()))
                    .map(run -> new RunningJob(
                            run.withDataOf(whole.getOrDefault(run.id(), run)).firing(), around.nodeOf(run)))
                    .toList();
        });
    }

    @Override
    public Page<Run> history(HistoryQuery query) {
        return read(reader -> History.page(reader, query));
    }

    @Override
    public Optional<Run> getRun(RunId id) {
        return read(
                reader -> Optional.ofNullable(reader.wholeEntries(Set.of(id)).get(id)));
    }

    @Override
    public List<Activity> activity(Instant since) {
        return read(reader -> History.activity(reader, since));
    }

    @Override
    public List<Member> nodes() {
        return read(StoreReader::members);
    }

    private @Nullable Calendar calendarOf(Trigger trigger) {
        String name = trigger.options().calendar();
        return name == null
                ? null
                : getCalendar(name)
                        .orElseThrow(() -> new NotFoundException(
                                "Trigger " + trigger.key() + " names calendar '" + name + "', which is not stored"));
    }

    private <T> T read(Function<StoreReader, T> work) {
        return node.store().read(work);
    }
}
