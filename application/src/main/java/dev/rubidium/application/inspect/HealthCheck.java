package dev.rubidium.application.inspect;

import dev.rubidium.SchedulerException;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Pages;
import dev.rubidium.application.run.BegunRuns;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.Health;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for the signs that work is not getting done. */
public final class HealthCheck {
    /** Work that has been due for this long without starting is a problem. */
    public static final Duration PATIENCE = Duration.ofSeconds(5);

    /** The most problems of one kind that are named. */
    private static final int NAMED = 3;

    /** The most limits whose queues one check looks at. */
    private static final int LIMITS_CHECKED = 20;

    private final NodeContext node;
    private final ClockJumps clockJumps;
    private final BegunRuns begun;

    /** For this node. */
    public HealthCheck(NodeContext node, BegunRuns begun) {
        this.node = node;
        this.clockJumps = new ClockJumps(node);
        this.begun = begun;
    }

    /** The cluster's health, with what this node knows of its own. */
    public Health check(boolean leaseHeld, int busyWorkers, List<String> ownProblems) {
        List<String> problems = new ArrayList<>(ownProblems);
        if (!leaseHeld) {
            problems.add("This node has not checked in for a whole lease");
        }
        try {
            return node.store().read(reader -> check(reader, leaseHeld, busyWorkers, new ArrayList<>(problems)));
        } catch (SchedulerException failure) {
            problems.add(0, "The store cannot be reached: " + failure.getMessage());
            return new Health(
                    false,
                    leaseHeld,
                    0,
                    Duration.ZERO,
                    Set.of(),
                    0,
                    busyWorkers,
                    node.store().deadlockRetries(),
                    List.copyOf(problems));
        }
    }

    /** The types of stored jobs that none of these members can run. */
    static Set<String> unknownTypes(StoreReader reader, List<Member> live) {
        Set<String> unknown = new TreeSet<>(reader.jobTypes());
        live.forEach(member -> unknown.removeAll(member.jobTypes()));
        return Collections.unmodifiableSet(unknown);
    }

    private Health check(StoreReader reader, boolean leaseHeld, int busyWorkers, List<String> problems) {
        Instant now = reader.now();
        List<Member> members = reader.members();
        List<Member> live =
                members.stream().filter(member -> member.isLive(now)).toList();
        Set<String> unknown = unknownTypes(reader, live);
        if (live.stream().allMatch(Member::standby)) {
            problems.add("No node is running");
        } else if (!unknown.isEmpty()) {
            problems.add("No live node knows these job types: " + String.join(", ", unknown));
        }
        members.stream()
                .filter(member -> !member.isLive(now))
                .forEach(member ->
                        problems.add("Node " + member.name() + " has been silent since " + member.checkedInAt()));

        List<StoredRun> running = begun.all(reader);
        Duration overdue = checkOverdue(reader, now, busyWorkers, running.size(), problems);
        checkLimits(reader, now, problems);
        clockJumps.find(reader, now).ifPresent(problems::add);
        reader.findTriggers(new TriggerSelection.All(), TriggerQuery.all().inState(TriggerState.ERROR), NAMED)
                .forEach(trigger -> problems.add("Trigger " + trigger.key() + " is in ERROR: "
                        + trigger.status().error()));
        for (StoredRun run : reader.runs(Set.copyOf(reader.runIds(new RunSelection.InError(), null, NAMED)))
                .values()) {
            if (run.state() instanceof RunState.Waiting waiting) {
                problems.add(nameOf(run) + " is in ERROR: " + waiting.error());
            }
        }
        running.stream()
                .filter(run -> run.claim().ignoresInterrupt())
                .forEach(run ->
                        problems.add("Run " + run.claim().id() + " of job " + run.jobKey() + " ignores its interrupt"));
        return new Health(
                true,
                leaseHeld,
                live.size(),
                overdue,
                unknown,
                running.size(),
                busyWorkers,
                node.store().deadlockRetries(),
                List.copyOf(problems));
    }

    /** Names the due work that has waited longest, with the cause, and returns how long it has waited. */
    private Duration checkOverdue(
            StoreReader reader, Instant now, int busyWorkers, int running, List<String> problems) {
        List<Queued> heads = new ArrayList<>(new TriggerSearch(reader).upcoming(1));
        firstUnpaused(
                        reader,
                        null,
                        work -> work instanceof StoredRun && work.dueTime().isBefore(now))
                .ifPresent(heads::add);
        Duration overdue = Duration.ZERO;
        for (Queued head : heads) {
            Duration late = Duration.between(head.dueTime(), now);
            if (late.compareTo(overdue) <= 0) {
                continue;
            }
            overdue = late;
            if (late.compareTo(PATIENCE) > 0) {
                problems.add(nameOf(head) + " has been due since " + head.dueTime() + ": "
                        + causeOfDelay(head, new Surroundings(reader, List.of(head)), busyWorkers, running));
            }
        }
        return overdue;
    }

    private String causeOfDelay(Queued head, Surroundings around, int busyWorkers, int running) {
        String lack = around.lackOfNodes(head, head.jobType());
        if (lack != null) {
            return lack;
        }
        if (busyWorkers >= node.settings().workers()) {
            return "all " + busyWorkers + " workers of this node are busy";
        }
        return (running > busyWorkers ? "the workers of other nodes are busy" : "the nodes are working off a backlog")
                + ", or an open transaction holds its row or its limit";
    }

    /** A queue behind a limit is what the limit is for, until work has waited there long enough to misfire. */
    private void checkLimits(StoreReader reader, Instant now, List<String> problems) {
        Instant lateBefore = now.minus(node.settings().misfireThreshold());
        reader.blockers().stream()
                .filter(Blocker.ByLimit.class::isInstance)
                .limit(LIMITS_CHECKED)
                .flatMap(blocker ->
                        firstUnpaused(reader, blocker, work -> work.dueTime().isBefore(lateBefore)).stream())
                .limit(NAMED)
                .forEach(head -> problems.add(nameOf(head) + " has been due since " + head.dueTime() + ": "
                        + new Surroundings(reader, List.of(head)).blockage(head, null)));
    }

    /** Paused work stays in a queue that does not move, so a page is searched if that is what stands first. */
    private static Optional<Queued> firstUnpaused(StoreReader reader, @Nullable Blocker queue, Predicate<Queued> late) {
        for (int count : List.of(1, Pages.SIZE)) {
            List<Queued> heads =
                    reader.heads(queue, count).stream().filter(late).toList();
            if (heads.isEmpty()) {
                break;
            }
            Surroundings around = new Surroundings(reader, heads);
            Map<TriggerKey, StoredTrigger> triggers = reader.triggers(heads.stream()
                    .filter(StoredRun.class::isInstance)
                    .map(run -> ((StoredRun) run).triggerKey())
                    .collect(Collectors.toSet()));
            Optional<Queued> first = heads.stream()
                    .filter(work -> (work instanceof StoredRun run
                                    ? around.pausesOn(run, triggers.get(run.triggerKey()))
                                    : around.pausesOn((StoredTrigger) work))
                            .isEmpty())
                    .min(Queued.ORDER);
            if (first.isPresent()) {
                return first;
            }
        }
        return Optional.empty();
    }

    private static String nameOf(Queued work) {
        return work instanceof StoredRun run
                ? "Run " + run.id() + " of job " + run.jobKey()
                : "Trigger " + ((StoredTrigger) work).key();
    }
}
