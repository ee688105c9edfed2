package dev.rubidium.benchmarks.contestant;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.benchmarks.tally.Ids;
import dev.rubidium.benchmarks.tally.Tally;
import dev.rubidium.bootstrap.SchedulerBuilder;
import dev.rubidium.bootstrap.internal.Stores;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Rubidium with its defaults, history included, through its public API. */
final class RubidiumEngine implements FullEngine, HistoryEngine {
    /** Public because the default job factory makes it by reflection. */
    public static final class CountedJob implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            Tally.jobRan(context.triggerKey().name());
        }
    }

    private final Scheduler scheduler;

    RubidiumEngine(Setup setup) {
        SchedulerBuilder builder = SchedulerBuilder.newScheduler()
                .store(store(setup))
                .nodeName(setup.node())
                .workers(setup.workers())
                .jobType(CountedJob.class);
        scheduler = (setup.doomed() ? builder.lease(Setup.DOOMED_LEASE) : builder).build();
        scheduler.listenerManager().addSchedulerListener(new SchedulerListener() {
            @Override
            public void runRecorded(Run run) {
                if (run.outcome() == Outcome.SUCCEEDED) {
                    Tally.completionStored();
                }
            }
        });
    }

    private static JobStoreFactory store(Setup setup) {
        JobStoreFactory store = Stores.parse(setup.url());
        // The check-ins have one connection beside the pool.
        return store instanceof JdbcStore database ? database.withPoolSize(Setup.CONNECTIONS - 1) : store;
    }

    @Override
    public void addTriggers(JobKind kind, Ids ids, IntFunction<Instant> dueOfId) {
        JobDetail job = job(kind, kind.name()).storeDurably().build();
        scheduler.addJob(job, true);
        for (Ids chunk : ids.chunks(BULK)) {
            List<Trigger> triggers = chunk.stream()
                    .mapToObj(id ->
                            trigger(id).forJob(job).startAt(dueOfId.apply(id)).build())
                    .toList();
            scheduler.scheduleJobs(triggers, false);
        }
    }

    @Override
    public void addJob(int id, Instant due) {
        scheduler.scheduleJob(
                job(JobKind.ORDINARY, Integer.toString(id)).build(),
                trigger(id).startAt(due).build());
    }

    @Override
    public void addJobs(Ids ids, Instant due) {
        addJobs(JobKind.ORDINARY, ids, id -> trigger(id).startAt(due));
    }

    @Override
    public void addCronJobs(JobKind kind, Ids ids, String expression) {
        Schedule cron = Schedules.cron(expression).inZone(ZoneOffset.UTC);
        addJobs(kind, ids, id -> trigger(id).withSchedule(cron));
    }

    private void addJobs(JobKind kind, Ids ids, IntFunction<TriggerBuilder> triggerOfId) {
        for (Ids chunk : ids.chunks(BULK)) {
            Map<JobDetail, List<Trigger>> jobs = new LinkedHashMap<>();
            chunk.stream()
                    .forEach(id -> jobs.put(
                            job(kind, Integer.toString(id)).build(),
                            List.of(triggerOfId.apply(id).build())));
            scheduler.scheduleJobs(jobs, false);
        }
    }

    private static JobBuilder job(JobKind kind, String name) {
        return JobBuilder.newJob(CountedJob.class)
                .withIdentity(name, GROUP)
                .requestRecovery(kind == JobKind.RECOVERABLE)
                .concurrent(kind != JobKind.NON_CONCURRENT);
    }

    private static TriggerBuilder trigger(int id) {
        return TriggerBuilder.newTrigger().withIdentity(Integer.toString(id), GROUP);
    }

    @Override
    public void pauseGroup() {
        scheduler.pauseTriggers(GroupMatcher.groupEquals(GROUP));
    }

    @Override
    public void resumeGroup() {
        scheduler.resumeTriggers(GroupMatcher.groupEquals(GROUP));
    }

    @Override
    public int countPausedByListing() {
        TriggerQuery query =
                TriggerQuery.all().inGroups(GroupMatcher.groupEquals(GROUP)).limit(BULK);
        int paused = 0;
        while (true) {
            Page<TriggerInfo> page = scheduler.triggers(query);
            for (TriggerInfo trigger : page.items()) {
                paused += trigger.state() == TriggerState.PAUSED ? 1 : 0;
                query = query.after(trigger.key());
            }
            if (!page.hasMore()) {
                return paused;
            }
        }
    }

    @Override
    public boolean deleteJobs(Ids ids) {
        return ids.chunks(BULK).stream()
                .map(chunk -> chunk.stream()
                        .mapToObj(id -> new JobKey(Integer.toString(id), GROUP))
                        .toList())
                .allMatch(scheduler::deleteJobs);
    }

    @Override
    public int readHistoryPages(JobKind job) {
        HistoryQuery all = HistoryQuery.all();
        return Stream.of(all, all.ofJob(new JobKey(job.name(), GROUP)), all.failures())
                .mapToInt(query -> scheduler.history(query).items().size())
                .sum();
    }

    @Override
    public void start() {
        scheduler.start();
    }

    @Override
    public void standby() {
        scheduler.standby();
    }

    @Override
    public void clear() {
        scheduler.clear();
    }

    @Override
    public void close() {
        scheduler.close();
    }
}
