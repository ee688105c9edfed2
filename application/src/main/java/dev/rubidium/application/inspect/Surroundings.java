package dev.rubidium.application.inspect;

import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.decision.Holds;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What explains the state of some triggers and runs: their jobs, the pauses, the members and the runs in their way. */
final class Surroundings {

    private final Map<JobKey, StoredJob> jobs;
    private final PausedGroups pausedGroups;
    private final Map<Long, Member> members = new HashMap<>();
    private final Set<String> knownTypes = new HashSet<>();
    private final Map<JobKey, StoredRun> runOfJob = new HashMap<>();
    private final Map<String, Integer> holdersOfLimit = new HashMap<>();
    private final Instant now;
    private boolean anyNodeWorks;

    Surroundings(StoreReader reader, Collection<? extends Queued> work) {

        this.jobs = reader.jobs(work.stream().map(Queued::jobKey).collect(Collectors.toSet()));
        this.pausedGroups = reader.pausedGroups();
        this.now = reader.now();
        for (Member member : reader.members()) {
            members.put(member.id(), member);
            if (member.isLive(now) && !member.standby()) {
                anyNodeWorks = true;
                knownTypes.addAll(member.jobTypes());
            }
        }
        Set<LimitKey> limits = new HashSet<>();
        for (Queued each : work) {
            StoredJob job = jobs.get(each.jobKey());
            if (job != null && !job.definition().concurrent()) {
                limits.add(new LimitKey.OfJob(job.key()));
            }
            if (each.waitingFor() instanceof Blocker.ByLimit by) {
                limits.add(by.limit());
            }
        }
        for (StoredRun run : BlockedQueues.holders(reader, limits)) {
            if (limits.contains(new LimitKey.OfJob(run.jobKey()))) {
                runOfJob.putIfAbsent(run.jobKey(), run);
            }
            holdersOfLimit.merge(String.valueOf(run.claim().limit()), 1, Integer::sum);
        }
    }

    List<Pause> pausesOn(StoredTrigger trigger) {
        return Holds.on(trigger, jobs.get(trigger.jobKey()), pausedGroups);
    }

    List<Pause> pausesOn(StoredRun run, @Nullable StoredTrigger trigger) {
        return Holds.on(run, trigger, jobs.get(run.jobKey()), pausedGroups);
    }

    String describe(List<Pause> pauses, @Nullable StoredTrigger trigger, JobKey job) {
        return Holds.describe(pauses, trigger, jobs.get(job));
    }

    /** The run that a non-concurrent job has going. */
    @Nullable
    StoredRun runOf(JobKey job) {
        return runOfJob.get(job);
    }

    /** In words, what work waits for that is held back by a limit, or else by the given run. */
    String blockage(Queued blocked, @Nullable StoredRun own) {
        if (blocked.waitingFor() instanceof Blocker.ByLimit by && by.limit() instanceof LimitKey.Named named) {
            int holders = holdersOfLimit.getOrDefault(named.name(), 0);
            return "waiting for " + named + ", which " + (holders == 1 ? "1 run holds" : holders + " runs hold");
        }
        StoredRun run = own != null ? own : runOf(blocked.jobKey());
        if (run == null) {
            return "waiting for its turn";
        }
        return run.isClaimed()
                ? "waiting for run " + run.claim().id() + " on node " + nodeOf(run) + ", going since "
                        + run.claim().at()
                : "waiting for run " + run.id() + ", whose attempt "
                        + run.occurrence().attempt() + " is due at " + run.dueAt();
    }

    /** Why no node will take this work, if that is so. */
    @Nullable
    String lackOfNodes(Queued waiting, String jobType) {
        if (!anyNodeWorks) {
            return waiting.queuedAt().isAfter(now) ? null : "no node is running";
        }
        return knownTypes.contains(jobType) ? null : "no live node knows job type " + jobType;
    }

    String nodeOf(StoredRun claimed) {
        long id = claimed.claim().id().node();
        Member member = members.get(id);
        return member == null ? Long.toHexString(id) : member.name();
    }
}
