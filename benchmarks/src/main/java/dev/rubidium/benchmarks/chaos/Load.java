package dev.rubidium.benchmarks.chaos;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.schedule.Schedules.every;

import dev.rubidium.Scheduler;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.RunningJob;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The application's side: it schedules the jobs, keeps giving commands, and notes what it was promised. */
final class Load implements Caller {
    private static final TriggerKey BACKFILL_SOURCE = new TriggerKey("source", Kind.BACKFILLED.name());
    private static final Instant BACKFILL_START = Instant.parse("1980-01-01T00:00:00Z");
    private static final int COMMANDS_PER_CYCLE = 20;
    private static final int SMALL_BACKFILL = 20;

    /** Enough to keep every worker of the cluster busy for more than a second. */
    private static final int LARGE_BACKFILL = 600;

    private static final int CYCLES_PER_LARGE_BACKFILL = 8;

    private final Scheduler client;
    private final Promises promises;

    /** Half a day away, so that the backfills' trigger never fires by itself. */
    private final int backfillHour =
            Instant.now().plus(Duration.ofHours(12)).atZone(ZoneOffset.UTC).getHour();

    Load(Scheduler client, Promises promises) {
        this.client = client;
        this.promises = promises;
    }

    /** Stores every job, with schedules that end by themselves. */
    void schedule(Instant start, Instant end) {
        Map<JobDetail, List<Trigger>> jobs = new LinkedHashMap<>();
        for (Kind kind : Kind.values()) {
            Optional.ofNullable(kind.limit()).ifPresent(limit -> client.setLimit(limit, Kind.LIMIT));
            for (int number = 0; number < kind.jobs; number++) {
                JobDetail job = kind.job(number).build();
                jobs.put(
                        job,
                        IntStream.range(0, kind.triggersPerJob)
                                .mapToObj(n -> trigger(job.key(), n, start, end))
                                .toList());
            }
        }
        client.scheduleJobs(jobs, false);
        client.scheduleJob(newTrigger()
                .withIdentity(BACKFILL_SOURCE)
                .forJob(Kind.BACKFILLED.key(0))
                .startAt(BACKFILL_START)
                .withSchedule(Schedules.cron("* * " + backfillHour + " * * ?").inZone(ZoneOffset.UTC))
                .build());
    }

    static TriggerKey triggerKey(JobKey job, int number) {
        return new TriggerKey(job.name() + "." + number, job.group());
    }

    private Trigger trigger(JobKey job, int number, Instant begin, Instant end) {
        Kind kind = Kind.of(job);
        // Two waves a second: slow jobs are always going, and the nodes still get batches.
        Instant start = begin.plusMillis(kind == Kind.LIMITED ? 0 : Integer.parseInt(job.name()) % 2 * 500L);
        Duration interval = Duration.ofMillis(kind.intervalMillis);
        TriggerKey key = triggerKey(job, number);
        TriggerBuilder trigger = newTrigger().withIdentity(key).startAt(start);
        if (kind == Kind.FIXED_DELAY) {
            return trigger.withSchedule(Schedules.fixedDelay(interval))
                    .endAt(end)
                    .build();
        }
        int repeats = (int) Duration.between(start, end).dividedBy(interval);
        for (int slot = 0; slot <= repeats; slot++) {
            promises.owed().add(new Evidence.Slot(key, start.plus(interval.multipliedBy(slot))));
        }
        if (kind == Kind.JITTERED) {
            trigger.withJitter(interval);
        }
        return trigger.withSchedule(every(interval).withRepeatCount(repeats).onMisfire(SimpleMisfirePolicy.IGNORE))
                .onOverlap(kind == Kind.SKIPS_ON_OVERLAP ? OverlapPolicy.SKIP : OverlapPolicy.WAIT)
                .build();
    }

    /** Gives five commands a second: manual runs, and now and then a backfill or a cancellation. */
    @Override
    public void round(int number) throws InterruptedException {
        int cycle = number / COMMANDS_PER_CYCLE;
        switch (number % COMMANDS_PER_CYCLE) {
            case 0 -> backfill(cycle, cycle % CYCLES_PER_LARGE_BACKFILL == 3 ? LARGE_BACKFILL : SMALL_BACKFILL);
            case 10 -> cancelOneRun(cycle % 2 == 0 ? Kind.SLOW_ORDINARY : Kind.SLOW_RECOVERABLE);
            default -> promises.owed().add(Evidence.Slot.of(client.triggerJob(Kind.MANUAL.key(0))));
        }
        Thread.sleep(200);
    }

    private void backfill(int day, int seconds) {
        Instant from = BACKFILL_START.plus(Duration.ofDays(day).plusHours(backfillHour));
        client.backfill(BACKFILL_SOURCE, from, from.plusSeconds(seconds - 1L));
        for (int second = 0; second < seconds; second++) {
            promises.owed().add(new Evidence.Slot(BACKFILL_SOURCE, from.plusSeconds(second)));
        }
    }

    private void cancelOneRun(Kind kind) {
        newestRunOf(kind).ifPresent(run -> {
            promises.cancelled().add(run.firing().id());
            client.interrupt(run.firing().id());
        });
    }

    Optional<RunningJob> newestRunOf(Kind kind) {
        return client.runningJobs().stream()
                .filter(run -> Kind.of(run.firing().job()) == kind)
                .max(Comparator.comparing(run -> run.firing().firedAt()));
    }

    /** The triggers, runs and silent members that are still in the store, in words. */
    List<String> leftOver() {
        List<String> left = new ArrayList<>();
        client.triggers(TriggerQuery.all().limit(Page.MAX_SIZE)).items().stream()
                .filter(trigger -> !trigger.key().equals(BACKFILL_SOURCE))
                .forEach(trigger -> left.add("trigger %s is %s after %d firings %s"
                        .formatted(
                                trigger.key(),
                                trigger.state(),
                                trigger.timesFired(),
                                trigger.reason().orElse(""))));
        client.owedRuns(OwedRunQuery.all().limit(Page.MAX_SIZE))
                .items()
                .forEach(run -> left.add("run %s of %s is %s in attempt %d %s"
                        .formatted(
                                run.id(),
                                run.job(),
                                run.state(),
                                run.occurrence().attempt(),
                                run.reason().orElse(""))));
        Instant now = client.now();
        client.nodes().stream()
                .filter(member -> !member.isLive(now))
                .forEach(member -> left.add("node " + member.name() + " is not recovered"));
        return left;
    }

    /** The whole history, without the data that it keeps. */
    List<Run> history() {
        List<Run> history = new ArrayList<>();
        for (Outcome outcome : Outcome.values()) {
            HistoryQuery query = HistoryQuery.all().withOutcome(outcome).limit(Page.MAX_SIZE);
            Page<Run> page = client.history(query);
            page.items().forEach(run -> history.add(run.keeping(null, null)));
            while (page.hasMore()) {
                page = client.history(
                        query.after(history.get(history.size() - 1).id()));
                page.items().forEach(run -> history.add(run.keeping(null, null)));
            }
        }
        return history;
    }
}
