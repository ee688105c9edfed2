package dev.rubidium.simulation;

import dev.rubidium.JobExecutionContext;
import dev.rubidium.NotFoundException;
import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.schedule.FixedDelaySchedule;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives random commands, each with what it may take away. */
final class Users {
    private final World world;
    private final Workload workload;
    private final Calls calls;
    private final List<JobKey> jobs = new ArrayList<>(Workload.ORDER_JOBS);
    private final List<TriggerKey> triggers = new ArrayList<>(Workload.ORDERS);
    private final List<Pause> pauses = new ArrayList<>();

    Users(World world, Workload workload) {
        this.world = world;
        this.workload = workload;
        this.calls = world.calls();
        workload.declaredJobs().forEach(job -> jobs.add(job.key()));
        workload.declaredTriggers().forEach(trigger -> triggers.add(trigger.key()));
    }

    void giveAny(SimulatedNode node) {
        Scheduler scheduler = node.scheduler();
        switch (world.random().nextInt(32)) {
            case 0, 1 -> scheduleBurst(node);
            case 2, 3, 4, 5, 6, 7 -> scheduleOrder(node);
            case 8, 9, 10 -> reschedule(node, someTrigger());
            case 11 -> unschedule(node, someTrigger());
            case 12, 13 -> runByHand(node);
            case 14, 15, 16, 17 -> pause(node);
            case 18, 19, 20, 21, 22 -> resume(node);
            case 23 -> {
                JobKey job = someJob();
                calls.give(node, new Command.Interrupt(job), () -> scheduler.interrupt(job));
            }
            case 24 -> cancel(node);
            case 25, 26 -> retry(node);
            case 27 -> backfill(node);
            case 28 -> deleteJob(node);
            case 29 -> replaceJobData(node);
            case 30 -> calls.give(node, Command.HARMLESS, new Listings(world, scheduler)::check);
            default ->
                calls.give(node, Command.HARMLESS, () -> {
                    workload.declareOn(scheduler);
                    scheduler.standby();
                    scheduler.start();
                });
        }
    }

    /** What a job does that unschedules or reschedules the key in its context. */
    void changeOwnTrigger(SimulatedNode node, JobExecutionContext run) {
        Scheduler scheduler = run.scheduler();
        TriggerKey key = run.triggerKey();
        boolean unschedules = world.random().nextBoolean();
        if (run.origin().hasTrigger() && unschedules) {
            unschedule(node, key);
        } else if (run.origin().hasTrigger()) {
            reschedule(node, key);
        } else if (unschedules) {
            calls.give(node, new Command.UnscheduleSelf(run.occurrenceId()), () -> scheduler.unscheduleJob(key));
        } else {
            calls.give(node, Command.HARMLESS, () -> scheduler.rescheduleJob(key, workload.oneOff(newKey())));
        }
    }

    private void scheduleBurst(SimulatedNode node) {
        JobDetail job = workload.someJob(new JobKey("once" + workload.serial(), world.pick(Workload.GROUPS)));
        List<Trigger> own = Stream.generate(() -> workload.oneOff(newKey()))
                .limit(world.pick(List.of(1, 3, 12, 40)))
                .toList();
        jobs.add(job.key());
        triggers.add(own.get(0).key());
        calls.give(node, Command.HARMLESS, () -> node.scheduler().scheduleJobs(Map.of(job, own), false));
    }

    private void scheduleOrder(SimulatedNode node) {
        Scheduler scheduler = node.scheduler();
        TriggerKey key = world.pick(Workload.ORDERS);
        JobKey job = world.pick(Workload.ORDER_JOBS);
        Trigger trigger = workload.someTrigger(key).forJob(job);
        boolean replace = world.random().nextInt(3) == 0;
        boolean withJob = world.promises().job(job) == null || world.random().nextInt(4) == 0;
        calls.give(node, replace ? new Command.Replace(key, key) : Command.HARMLESS, () -> {
            if (withJob) {
                scheduler.scheduleJobs(Map.of(workload.someJob(job), List.of(trigger)), replace);
            } else {
                scheduler.scheduleJobs(List.of(trigger), replace);
            }
        });
    }

    private void reschedule(SimulatedNode node, TriggerKey key) {
        Trigger next = declared(key)
                .orElseGet(
                        () -> workload.someTrigger(world.random().nextInt(3) > 0 ? key : world.pick(Workload.ORDERS)));
        if (!isEverySlot(key)) {
            calls.give(
                    node,
                    new Command.Replace(key, next.key()),
                    () -> node.scheduler().rescheduleJob(key, next));
        }
    }

    private void unschedule(SimulatedNode node, TriggerKey key) {
        if (!isEverySlot(key)) {
            calls.give(node, new Command.Unschedule(key), () -> node.scheduler().unscheduleJob(key));
        }
    }

    private void runByHand(SimulatedNode node) {
        for (int i = world.pick(List.of(1, 1, 3, 8)); i > 0; i--) {
            JobKey job = someJob();
            JobDataMap data = new JobDataMap().put("order", workload.serial());
            calls.give(node, Command.HARMLESS, () -> node.scheduler().triggerJob(job, data));
        }
    }

    private void pause(SimulatedNode node) {
        Scheduler scheduler = node.scheduler();
        JobKey job = someJob();
        TriggerKey trigger = someTrigger();
        String group = world.pick(Workload.GROUPS);
        GroupMatcher matcher = GroupMatcher.groupEquals(group);
        switch (world.random().nextInt(9)) {
            case 0, 1, 2 -> hold(node, new Pause.OfTrigger(trigger), () -> scheduler.pauseTrigger(trigger));
            case 3, 4, 5 -> hold(node, new Pause.OfJob(job), () -> scheduler.pauseJob(job));
            case 6 -> hold(node, new Pause.OfTriggerGroup(group), () -> scheduler.pauseTriggers(matcher));
            case 7 -> hold(node, new Pause.OfJobGroup(group), () -> scheduler.pauseJobs(matcher));
            default -> hold(node, new Pause.OfEverything(), scheduler::pauseAll);
        }
    }

    private void hold(SimulatedNode node, Pause pause, Runnable action) {
        pauses.add(pause);
        calls.give(node, new Command.Hold(pause), action);
    }

    /** Lifts one of the last few pauses, which may have been lifted already, or now and then all. */
    private void resume(SimulatedNode node) {
        Scheduler scheduler = node.scheduler();
        ResumePolicy policy = world.pick(List.of(ResumePolicy.values()));
        Pause pause = pauses.isEmpty() || world.random().nextInt(5) == 0
                ? new Pause.OfEverything()
                : world.pickRecent(pauses, 3);
        calls.give(node, new Command.Resume(held -> pause instanceof Pause.OfEverything || held.equals(pause)), () -> {
            if (pause instanceof Pause.OfTrigger of) {
                scheduler.resumeTrigger(of.trigger(), policy);
            } else if (pause instanceof Pause.OfJob of) {
                scheduler.resumeJob(of.job(), policy);
            } else if (pause instanceof Pause.OfTriggerGroup of) {
                scheduler.resumeTriggers(GroupMatcher.groupEquals(of.group()), policy);
            } else if (pause instanceof Pause.OfJobGroup of) {
                scheduler.resumeJobs(GroupMatcher.groupEquals(of.group()), policy);
            } else {
                scheduler.resumeAll(policy);
            }
        });
    }

    private void cancel(SimulatedNode node) {
        someRun().ifPresent(run -> {
            boolean byAttempt = run.attempt != null && world.random().nextBoolean();
            calls.give(node, new Command.Cancel(run.id()), () -> {
                boolean found = byAttempt
                        ? node.scheduler().interrupt(run.attempt.id)
                        : node.scheduler().cancelRun(run.id());
                world.promises().require(found, () -> run + " was not there to be cancelled");
            });
        });
    }

    private void retry(SimulatedNode node) {
        boolean ofOrder = world.random().nextBoolean();
        List<Run> entries = world.promises().ledger().history().stream()
                .filter(entry -> entry.outcome() != Outcome.SUCCEEDED)
                .filter(entry ->
                        !ofOrder || Workload.ORDERS.contains(entry.occurrence().trigger()))
                .toList();
        if (entries.isEmpty()) {
            return;
        }
        RunId id = world.pickRecent(entries, 5).id();
        calls.give(node, new Command.Retry(id), () -> {
            try {
                node.scheduler().retry(id);
            } catch (NotFoundException refusal) {
                boolean jobWasDeleted = world.promises().ledger().recorded(id).jobData() == null;
                world.promises().require(jobWasDeleted, () -> "a retry was refused: " + refusal.getMessage());
                throw refusal;
            }
        });
    }

    private void backfill(SimulatedNode node) {
        Trigger trigger = world.pick(workload.declaredTriggers());
        TriggerKey key = trigger.key();
        Instant to = world.now().minusMillis(world.pick(List.of(0, 3000)));
        if (!isEverySlot(key) && !(trigger.schedule() instanceof FixedDelaySchedule)) {
            calls.give(node, Command.HARMLESS, () -> node.scheduler().backfill(key, to.minusSeconds(6), to));
        }
    }

    private void deleteJob(SimulatedNode node) {
        JobKey job = someJob();
        if (workload.declaredJobs().stream().noneMatch(each -> each.key().equals(job))) {
            calls.give(node, new Command.DeleteJob(job), () -> node.scheduler().deleteJob(job));
        }
    }

    private void replaceJobData(SimulatedNode node) {
        StoredJob job = world.promises().job(someJob());
        if (job != null && !job.key().equals(Workload.COUNTER)) {
            JobDetail next = job.definition().withData(job.data().copy().put("version", workload.serial()));
            if (!world.promises()
                    .stored(store -> store.jobsInUse(Set.of(job.key())))
                    .isEmpty()) {
                calls.give(
                        node,
                        new Command.ReplaceJob(job.key()),
                        () -> node.scheduler().addJob(next, true));
            }
        }
    }

    /** Half the time, the job of a run that is owed. */
    private JobKey someJob() {
        return someRun()
                .filter(run -> world.random().nextBoolean())
                .map(run -> run.job)
                .orElseGet(() -> world.pick(jobs));
    }

    /** As often as not, a key that is reused or that has a run. */
    private TriggerKey someTrigger() {
        TriggerKey known = world.pick(world.random().nextBoolean() ? Workload.ORDERS : triggers);
        return someRun()
                .filter(run -> run.origin.hasTrigger() && world.random().nextInt(3) == 0)
                .map(run -> run.occurrence.trigger())
                .orElse(known);
    }

    private Optional<TrackedRun> someRun() {
        List<TrackedRun> owed = List.copyOf(world.promises().ledger().owed());
        return owed.isEmpty() ? Optional.empty() : Optional.of(world.pick(owed));
    }

    private TriggerKey newKey() {
        return new TriggerKey("t" + workload.serial(), world.pick(Workload.GROUPS));
    }

    private Optional<Trigger> declared(TriggerKey key) {
        return workload.declaredTriggers().stream()
                .filter(trigger -> trigger.key().equals(key))
                .findFirst();
    }

    /** That trigger is left in place, so that each of its times must be accounted for. */
    private boolean isEverySlot(TriggerKey key) {
        return declared(key).map(Trigger::jobKey).equals(Optional.of(Workload.EVERY_SLOT));
    }
}
