package dev.rubidium.equivalence;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.equivalence.Definitions.calendars;
import static dev.rubidium.equivalence.Definitions.jobKeys;
import static dev.rubidium.equivalence.Definitions.jobs;
import static dev.rubidium.equivalence.Definitions.matchers;
import static dev.rubidium.equivalence.Definitions.triggerKeys;
import static dev.rubidium.equivalence.Definitions.triggers;

import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Random calls of every verb, with clock steps, restarts and crashes between them. */
final class Commands {
    /** Stores what definitions may name, so that they are not all refused. */
    static final Command PREPARE = new Command("prepare", world -> {
        world.scheduler().setLimit("limit", 1);
        world.scheduler().addCalendar("calendar", Calendar.cron("0-9 * * * * ?"), true);
        world.scheduler()
                .declare(newJob(World.Work.class)
                        .withIdentity("follower", "g")
                        .usingJobData("seconds", 1)
                        .usingJobData("failures", 0)
                        .build());
        return true;
    });

    private Commands() {}

    static Arbitrary<Command> any() {
        Arbitrary<Duration> seconds = Arbitraries.of(0, 1, 4, 9, 15, 35).map(Duration::ofSeconds);
        Arbitrary<Command> restarts = Combinators.combine(seconds, Arbitraries.of(false, true))
                .as((downtime, crash) -> new Command((crash ? "crash for " : "stop for ") + downtime, world -> {
                    world.restartAfter(downtime, crash);
                    return true;
                }));
        Arbitrary<Command> steps = seconds.map(step -> new Command("advance " + step, world -> {
            world.advance(step);
            return true;
        }));
        return Arbitraries.frequencyOf(
                Tuple.of(12, steps),
                Tuple.of(9, additions()),
                Tuple.of(2, removals()),
                Tuple.of(5, pauses()),
                Tuple.of(5, operations()),
                Tuple.of(3, queries()),
                Tuple.of(1, restarts));
    }

    private static Arbitrary<Command> additions() {
        Arbitrary<Map<JobDetail, List<Trigger>>> families = Combinators.combine(
                        jobs(), triggers().list().ofMaxSize(3).uniqueElements(Trigger::key))
                .as(Map::of);
        Arbitrary<Trigger> forJobs = Combinators.combine(triggers(), jobKeys()).as(Trigger::forJob);
        return Arbitraries.oneOf(
                change("declare", families, Scheduler::declare),
                change("schedule", families, (scheduler, jobs) -> scheduler.scheduleJobs(jobs, false)),
                change("replace", families, (scheduler, jobs) -> scheduler.scheduleJobs(jobs, true)),
                call("add", forJobs, Scheduler::scheduleJob),
                call(
                        "reschedule",
                        triggers(),
                        (scheduler, trigger) -> scheduler.rescheduleJob(trigger.key(), trigger)));
    }

    private static Arbitrary<Command> removals() {
        return Arbitraries.frequencyOf(
                Tuple.of(8, call("unschedule", triggerKeys(), Scheduler::unscheduleJob)),
                Tuple.of(4, call("delete", jobKeys(), Scheduler::deleteJob)),
                Tuple.of(1, call("remove", Arbitraries.just("limit"), Scheduler::removeLimit)),
                Tuple.of(1, call("delete", Arbitraries.just("calendar"), Scheduler::deleteCalendar)),
                Tuple.of(1, change("clear", Arbitraries.just("all"), (scheduler, all) -> scheduler.clear())));
    }

    private static Arbitrary<Command> pauses() {
        Arbitrary<Command> pause = Arbitraries.oneOf(
                call("pause trigger", triggerKeys(), Scheduler::pauseTrigger),
                call("pause job", jobKeys(), Scheduler::pauseJob),
                call("pause triggers", matchers(), Scheduler::pauseTriggers),
                call("pause jobs", matchers(), Scheduler::pauseJobs),
                change("pause", Arbitraries.just("all"), (scheduler, all) -> scheduler.pauseAll()));
        Arbitrary<Command> resume = Arbitraries.of(ResumePolicy.class)
                .flatMap(policy -> Arbitraries.oneOf(
                        call(
                                policy + " trigger",
                                triggerKeys(),
                                (scheduler, key) -> scheduler.resumeTrigger(key, policy)),
                        call(policy + " job", jobKeys(), (scheduler, key) -> scheduler.resumeJob(key, policy)),
                        call(
                                policy + " triggers",
                                matchers(),
                                (scheduler, groups) -> scheduler.resumeTriggers(groups, policy)),
                        call(policy + " jobs", matchers(), (scheduler, groups) -> scheduler.resumeJobs(groups, policy)),
                        change("resume all", Arbitraries.just(policy), Scheduler::resumeAll)));
        return Arbitraries.frequencyOf(Tuple.of(2, pause), Tuple.of(3, resume));
    }

    private static Arbitrary<Command> operations() {
        return Arbitraries.oneOf(
                call("run", jobKeys(), Scheduler::triggerJob),
                call("interrupt", jobKeys(), Scheduler::interrupt),
                call("cancel owed run", Arbitraries.of(0, 1, 2), Commands::cancelOwedRun),
                call("retry", jobKeys(), Commands::retryLastFailure),
                call(
                        "backfill",
                        triggerKeys(),
                        (scheduler, key) ->
                                scheduler.backfill(key, scheduler.now().minusSeconds(50), scheduler.now())),
                change("set limit", Arbitraries.of(0, 1, 2), (scheduler, runs) -> scheduler.setLimit("limit", runs)),
                change(
                        "set calendar",
                        calendars(),
                        (scheduler, rule) -> scheduler.addCalendar("calendar", rule, true)));
    }

    private static Arbitrary<Command> queries() {
        Arbitrary<TriggerQuery> searches = Combinators.combine(
                        matchers(),
                        jobKeys().injectNull(0.6),
                        Arbitraries.of(TriggerState.class).injectNull(0.4),
                        triggerKeys().injectNull(0.6))
                .as((groups, job, state, after) -> new TriggerQuery(groups, "", job, state, after, 2));
        return Arbitraries.oneOf(
                call("search", searches, Scheduler::triggers),
                call("preview", triggerKeys(), (scheduler, key) -> scheduler.preview(key, 3)),
                call(
                        "history",
                        jobKeys(),
                        (scheduler, job) ->
                                scheduler.history(HistoryQuery.all().ofJob(job).limit(5))),
                call(
                        "history of",
                        triggerKeys(),
                        (scheduler, key) -> scheduler.history(
                                HistoryQuery.all().ofTrigger(key).limit(5))),
                call("attempts of", jobKeys(), Commands::attemptsOfLastRun),
                call(
                        "owed by",
                        jobKeys(),
                        (scheduler, job) ->
                                scheduler.owedRuns(OwedRunQuery.all().ofJob(job).limit(2))),
                call(
                        "owed under",
                        triggerKeys(),
                        (scheduler, key) -> scheduler.owedRuns(
                                OwedRunQuery.all().ofTrigger(key).limit(2))),
                call("pauses on", jobKeys(), Scheduler::pausesOn),
                call("look at", Arbitraries.just("the rest"), (scheduler, rest) -> overview(scheduler)));
    }

    /** What {@link World#look()} leaves out, since it costs more to read. */
    static List<Object> overview(Scheduler scheduler) {
        return List.of(
                scheduler.history(HistoryQuery.all()),
                scheduler.activity(World.START),
                scheduler.upcoming(3),
                scheduler.health(),
                scheduler.nodes(),
                scheduler.limits(),
                scheduler.getCalendar("calendar"),
                scheduler.getJobGroupNames(),
                scheduler.getTriggerGroupNames());
    }

    private static Object cancelOwedRun(Scheduler scheduler, int index) {
        return scheduler.owedRuns(OwedRunQuery.all()).items().stream()
                .skip(index)
                .findFirst()
                .map(run -> List.of(scheduler.cancelRun(run.id()), scheduler.getOwedRun(run.id())));
    }

    private static Object attemptsOfLastRun(Scheduler scheduler, JobKey job) {
        return scheduler.history(HistoryQuery.all().ofJob(job)).items().stream()
                .findFirst()
                .map(run -> scheduler.history(
                        HistoryQuery.all().ofOccurrence(run.occurrence().id())));
    }

    private static Object retryLastFailure(Scheduler scheduler, JobKey job) {
        return scheduler.history(HistoryQuery.all().ofJob(job).failures()).items().stream()
                .findFirst()
                .map(run -> scheduler.retry(run.id()));
    }

    private static <T> Arbitrary<Command> call(
            String verb, Arbitrary<T> arguments, BiFunction<Scheduler, T, Object> call) {
        return arguments.map(
                argument -> new Command(verb + " " + argument, world -> call.apply(world.scheduler(), argument)));
    }

    private static <T> Arbitrary<Command> change(String verb, Arbitrary<T> arguments, BiConsumer<Scheduler, T> change) {
        return call(verb, arguments, (scheduler, argument) -> {
            change.accept(scheduler, argument);
            return true;
        });
    }
}
