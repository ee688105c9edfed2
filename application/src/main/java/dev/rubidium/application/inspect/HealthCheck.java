package dev.rubidium.application.inspect;

import dev.rubidium.SchedulerException;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.run.BegunRuns;
import dev.rubidium.application.store.FiringSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.Health;
import dev.rubidium.query.TriggerQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Looks for the signs that work is not getting done. */
public final class HealthCheck {
    private final NodeContext node;
    private final BegunRuns begun;

    /** For this node. */
    public HealthCheck(NodeContext node, BegunRuns begun) {
        this.node = node;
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

        Duration overdue = Duration.ZERO;
        for (StoredTrigger first : reader.upcoming(1)) {
            overdue = Duration.between(first.queuedAt(), Times.later(now, first.queuedAt()));
            if (overdue.compareTo(node.settings().misfireThreshold()) > 0) {
                problems.add("Trigger " + first.key() + " has been due since " + first.queuedAt());
            }
        }
        reader.findTriggers(TriggerQuery.all().inState(TriggerState.ERROR), 3)
                .forEach(trigger -> problems.add("Trigger " + trigger.key() + " is in ERROR: "
                        + trigger.status().error()));
        List<Firing> firings = begun.read(reader, new FiringSelection.All());
        firings.stream()
                .filter(firing -> firing.status().ignoresInterrupt())
                .forEach(firing ->
                        problems.add("Run " + firing.id() + " of job " + firing.job() + " ignores its interrupt"));
        return new Health(
                true,
                leaseHeld,
                live.size(),
                overdue,
                unknown,
                firings.size(),
                busyWorkers,
                node.store().deadlockRetries(),
                List.copyOf(problems));
    }
}
