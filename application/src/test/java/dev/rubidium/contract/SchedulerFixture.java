package dev.rubidium.contract;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.JobExecutionException;
import dev.rubidium.JobFactory;
import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerListener;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.application.run.SetterJobFactory;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A started scheduler on a manual clock, with jobs that follow a script. Times are seconds since {@link #START}. Nodes
 * poll only once a day, so a wake-up that is lost shows as a late run.
 */
abstract class SchedulerFixture extends StoreFixture {
    static final JobKey JOB = jobKey("job");
    static final TriggerKey TRIGGER = triggerKey("t");
    static final long HOUR = 3600;
    static final long DAY = 24 * HOUR;

    static final Job FAILS = context -> {
        throw new JobExecutionException("out of paper");
    };

    /** For a node that must notice what others do. */
    static final UnaryOperator<SchedulerSettings> ATTENTIVE =
            settings -> settings.withLease(ofSeconds(15)).withPollInterval(ofSeconds(1));

    final ManualCluster cluster = new ManualCluster(clock);

    /** The context of every run, in the order in which they began. */
    final List<JobExecutionContext> runs = new ArrayList<>();

    Scheduler scheduler;

    private final Map<JobKey, Job> scripts = new HashMap<>();
    private final List<String> errors = new ArrayList<>();
    private final JobFactory defaultFactory = new SetterJobFactory();

    /** Stands for whatever script a test has given to a job's key. */
    static final class Scripted implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    @BeforeEach
    final void startScheduler() {
        scheduler = node("a", settings -> settings);
        scheduler.start();
    }

    @AfterEach
    final void expectNoOtherErrors() {
        List<String> unexpected = takeErrors();
        cluster.close();
        assertThat(unexpected).as("errors that the test did not expect").isEmpty();
    }

    /** One more node, in standby. */
    final Scheduler node(String name, UnaryOperator<SchedulerSettings> change) {
        return node(name, change, store -> store);
    }

    final Scheduler node(String name, UnaryOperator<SchedulerSettings> change, UnaryOperator<JobStore> decorator) {
        SchedulerSettings settings = change.apply(named.withNodeName(name)
                .withZone(ZoneOffset.UTC)
                .withLease(ofDays(20))
                .withPollInterval(ofDays(1)));
        JobTypes types = new JobTypes();
        types.register(Scripted.class);
        Scheduler node = cluster.add(settings, decorator.apply(open(settings)), types, this::instantiate);
        node.listenerManager().addSchedulerListener(new SchedulerListener() {
            @Override
            public void schedulerError(String message, Throwable cause) {
                errors.add(cause == null ? message : message + ": " + cause);
            }
        });
        return node;
    }

    /** Replaces the scheduler with one that has other settings. */
    final void restart(UnaryOperator<SchedulerSettings> change) {
        scheduler.close();
        scheduler = node("a", change);
        scheduler.start();
    }

    /** Stops the scheduler, and starts a new one at the given time. */
    final void downUntil(long second) {
        scheduler.close();
        advanceTo(second);
        restart(settings -> settings);
    }

    final void advanceTo(long second) {
        assertThat(second(second)).isAfterOrEqualTo(clock.now());
        cluster.advance(Duration.between(clock.now(), second(second)));
    }

    /** The errors that nodes have reported since the last call. Any that a test leaves here fail it. */
    final List<String> takeErrors() {
        List<String> taken = List.copyOf(errors);
        errors.clear();
        return taken;
    }

    static JobBuilder job() {
        return job(JOB.name());
    }

    static JobBuilder job(String name) {
        return newJob(Scripted.class).withIdentity(name);
    }

    final JobBuilder job(Job script) {
        return job(JOB.name(), script);
    }

    final JobBuilder job(String name, Job script) {
        scripts.put(jobKey(name), script);
        return job(name);
    }

    static Job takes(long seconds) {
        return context -> ManualCluster.sleep(ofSeconds(seconds));
    }

    /** Goes on for the whole time, whatever interrupts it. */
    final Job stubbornFor(long seconds) {
        return context -> {
            Instant end = clock.now().plusSeconds(seconds);
            try {
                ManualCluster.sleep(ofSeconds(seconds));
            } catch (InterruptedException ignored) {
                ManualCluster.sleep(Duration.between(clock.now(), end));
            }
        };
    }

    static Job inTurn(Job first, Job second) {
        return context -> {
            first.execute(context);
            second.execute(context);
        };
    }

    static TriggerBuilder trigger(Schedule schedule) {
        return newTrigger().withIdentity(TRIGGER).withSchedule(schedule);
    }

    static TriggerBuilder at(long second) {
        return at(TRIGGER.name(), second);
    }

    static TriggerBuilder at(String name, long second) {
        return newTrigger().withIdentity(name).startAt(second(second));
    }

    final void schedule(JobBuilder job, TriggerBuilder... triggers) {
        scheduler.scheduleJobs(
                Map.of(
                        job.build(),
                        Stream.of(triggers).map(TriggerBuilder::build).toList()),
                false);
    }

    final void declare(JobBuilder job, TriggerBuilder... triggers) {
        scheduler.declare(
                job.build(), Stream.of(triggers).map(TriggerBuilder::build).toArray(Trigger[]::new));
    }

    /** When each run began. */
    final List<Integer> starts() {
        return seconds(runs.stream().map(JobExecutionContext::fireTime));
    }

    final List<Integer> starts(String job) {
        return seconds(
                runs.stream().filter(run -> run.jobKey().name().equals(job)).map(JobExecutionContext::fireTime));
    }

    /** For when each run was planned. */
    final List<Integer> plannedTimes() {
        return seconds(runs.stream().map(JobExecutionContext::scheduledTime));
    }

    final List<String> firedTriggers() {
        return runs.stream().map(run -> run.triggerKey().name()).toList();
    }

    /** Oldest first. */
    final List<Run> history(HistoryQuery query) {
        List<Run> entries =
                new ArrayList<>(scheduler.history(query.limit(Page.MAX_SIZE)).items());
        Collections.reverse(entries);
        return entries;
    }

    final List<Run> history(Outcome... outcomes) {
        return history(HistoryQuery.all().withOutcome(outcomes));
    }

    final List<Outcome> outcomes() {
        return history(HistoryQuery.all()).stream().map(Run::outcome).toList();
    }

    final TriggerInfo info(String trigger) {
        return scheduler.getTrigger(triggerKey(trigger)).orElseThrow();
    }

    final List<TriggerInfo> storedTriggers() {
        return scheduler.triggers(TriggerQuery.all()).items();
    }

    final List<OwedRun> owedRuns() {
        return scheduler.owedRuns(OwedRunQuery.all()).items();
    }

    final Map<String, Object> savedData() {
        return scheduler.getJobDetail(JOB).orElseThrow().data().asMap();
    }

    static List<Integer> seconds(Stream<Instant> times) {
        return times.map(time -> {
                    assertThat(time).as("a whole second").isEqualTo(time.truncatedTo(ChronoUnit.SECONDS));
                    return Math.toIntExact(Duration.between(START, time).toSeconds());
                })
                .toList();
    }

    private Job instantiate(Class<? extends Job> type, JobExecutionContext context) throws Exception {
        runs.add(context);
        Job script = scripts.get(context.jobKey());
        return script != null ? script : defaultFactory.newJob(type, context);
    }
}
