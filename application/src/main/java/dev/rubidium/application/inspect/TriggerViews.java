package dev.rubidium.application.inspect;

import dev.rubidium.application.store.FiringSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerInfo;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows stored triggers as users know them, with the reason for their state. */
final class TriggerViews {
    private final Map<JobKey, StoredJob> jobs;
    private final Map<Long, Member> members = new HashMap<>();
    private final Set<String> knownTypes = new HashSet<>();
    private final List<Firing> firings;
    private final Map<JobKey, Firing> runOfJob = new HashMap<>();
    private final Instant now;
    private boolean anyNodeWorks;

    private TriggerViews(StoreReader reader, Collection<StoredTrigger> triggers) {
        this.jobs = reader.jobs(triggers.stream().map(StoredTrigger::jobKey).collect(Collectors.toSet()));
        this.now = reader.now();
        for (Member member : reader.members()) {
            members.put(member.id(), member);
            if (member.isLive(now) && !member.standby()) {
                anyNodeWorks = true;
                knownTypes.addAll(member.jobTypes());
            }
        }
        Set<JobKey> blockable = jobs.values().stream()
                .filter(job -> !job.definition().concurrent())
                .map(StoredJob::key)
                .collect(Collectors.toCollection(HashSet::new));
        Set<LimitKey> awaited = new HashSet<>();
        for (StoredTrigger trigger : triggers) {
            if (trigger.status().awaitsOwnRun()) {
                blockable.add(trigger.jobKey());
            } else if (trigger.status().waitingFor() != null) {
                awaited.add(trigger.status().waitingFor());
            }
        }
        this.firings = blockable.isEmpty() && awaited.isEmpty()
                ? List.of()
                : reader.firings(FiringSelection.Of.holding(awaited, blockable));
        firings.forEach(firing -> runOfJob.putIfAbsent(firing.job(), firing));
    }

    static List<TriggerInfo> of(StoreReader reader, Collection<StoredTrigger> triggers) {
        return triggers.isEmpty()
                ? List.of()
                : triggers.stream()
                        .map(new TriggerViews(reader, triggers)::view)
                        .toList();
    }

    static String nodeName(Map<Long, Member> members, Firing firing) {
        Member member = members.get(firing.id().node());
        return member == null ? Long.toHexString(firing.id().node()) : member.name();
    }

    /** A trigger is stored as blocked only once it is due, so that a run need not touch all its job's triggers. */
    private TriggerInfo view(StoredTrigger trigger) {
        StoredJob job = jobs.get(trigger.jobKey());
        Firing blocker = job != null && !job.definition().concurrent() ? runOfJob.get(job.key()) : null;
        TriggerState state = blocker == null
                ? trigger.status().state()
                : trigger.status().state().on(TriggerState.Event.BLOCK);
        return new TriggerInfo(
                trigger.definition(),
                state,
                Optional.ofNullable(reason(trigger, state, blocker)),
                trigger.zone(),
                Optional.ofNullable(trigger.nextFireTime()),
                Optional.ofNullable(trigger.progress().previousTime()),
                trigger.progress().timesFired(),
                trigger.declared(),
                Optional.ofNullable(trigger.carried()));
    }

    private @Nullable String reason(StoredTrigger trigger, TriggerState state, @Nullable Firing blocker) {
        TriggerStatus status = trigger.status();
        return switch (state) {
            case ERROR -> status.error();
            case PAUSED, PAUSED_BLOCKED -> status.pausedBy();
            case BLOCKED -> blockage(trigger, blocker);
            case COMPLETE -> null;
            case WAITING, ACQUIRED -> {
                if (trigger.defect() != null) {
                    yield "its stored row cannot be read: " + trigger.defect();
                }
                if (!anyNodeWorks) {
                    yield trigger.queuedAt().isAfter(now) ? null : "no node is running";
                }
                yield knownTypes.contains(trigger.jobType())
                        ? null
                        : "no live node knows job type " + trigger.jobType();
            }
        };
    }

    private String blockage(StoredTrigger trigger, @Nullable Firing blocker) {
        LimitKey limit = trigger.status().waitingFor();
        if (limit instanceof LimitKey.Named) {
            return "waiting for " + limit + ", which "
                    + firings.stream()
                            .filter(firing -> firing.countsAgainst(limit))
                            .count() + " runs hold";
        }
        Firing run = blocker != null ? blocker : runOfJob.get(trigger.jobKey());
        return run == null
                ? "waiting for its turn"
                : "waiting for run " + run.id() + " on node " + nodeName(members, run) + ", going since "
                        + run.firedAt();
    }
}
