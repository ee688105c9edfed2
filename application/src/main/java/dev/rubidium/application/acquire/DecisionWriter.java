package dev.rubidium.application.acquire;

import dev.rubidium.application.complete.Settlement;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.removal.Removals;
import dev.rubidium.application.run.Assignment;
import dev.rubidium.domain.internal.decision.Acquisition;
import dev.rubidium.domain.internal.decision.Decision;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.decision.Skip;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes decisions about due work. It fetches data only for what starts or enters the history, and only so much. */
public final class DecisionWriter {
    private final UnitOfWork work;
    private final Map<JobKey, StoredJob> jobs;
    private final Instant now;
    private final boolean tellsOfMisfires;
    private final Map<JobKey, StoredJob> neededJobs = new HashMap<>();
    private final List<StoredTrigger> neededTriggers = new ArrayList<>();
    private final List<StoredRun> neededRuns = new ArrayList<>();
    private long weight;
    private long changedWeight;

    /** For the work of these jobs, at the store's time. */
    public DecisionWriter(UnitOfWork work, Map<JobKey, StoredJob> jobs, Instant now) {
        this.work = work;
        this.jobs = jobs;
        this.now = now;
        this.tellsOfMisfires = work.node().listeners().anyOverrides("triggerMisfired");
    }

    /** Whether the transaction can take more data. */
    public boolean hasRoom() {
        return weight < Payloads.BATCH_WEIGHT && changedWeight < Payloads.CHANGED_WEIGHT;
    }

    /** Notes the data that a decision needs, and returns the decision. Each must pass here before it is written. */
    public Decision weigh(Decision decision) {
        if (decision instanceof Decision.StartRun start) {
            neededRuns.add(start.run());
            need(start.run());
        } else if (decision instanceof Decision.OfTrigger of && needsData(of)) {
            neededTriggers.add(of.before());
            need(of.before());
        } else if (decision instanceof Decision.OfTrigger of) {
            changedWeight += of.before().weight();
        } else if (decision instanceof Decision.HoldRun hold) {
            changedWeight += hold.run().weight();
        }
        return decision;
    }

    /** Writes decisions of which none starts a run. */
    public void write(List<Decision> decisions) {
        List<Assignment> unused = write(decisions, -1, 0);
    }

    List<Assignment> write(List<Decision> decisions, long member, int freeWorkers) {
        Map<JobKey, StoredJob> wholeJobs = fetchJobs();
        Map<TriggerKey, StoredTrigger> wholeTriggers = Payloads.ofTriggers(work.tx(), neededTriggers);
        Map<String, StoredRun> wholeRuns = Payloads.ofRuns(work.tx(), neededRuns);
        List<Assignment> assignments = new ArrayList<>();
        List<StoredTrigger> complete = new ArrayList<>();
        List<Ending> endings = new ArrayList<>();
        for (Decision decision : decisions) {
            boolean reserved =
                    assignments.size() >= freeWorkers && work.node().store().isDurable();
            if (decision instanceof Decision.OfTrigger of) {
                StoredTrigger whole = wholeTriggers.get(of.before().key());
                StoredJob job = wholeJobs.get(of.before().jobKey());
                if (whole != null && failsWithData(of.before(), whole.defect(), job)) {
                    continue;
                }
                work.update(of.before(), of.after());
                if (whole != null && job != null) {
                    recordSkips(of, whole.definition(), job);
                    if (of.starts()) {
                        StoredRun run = of.run(whole.definition(), job.ref()).with(claim(member, whole, job, reserved));
                        work.changes().runs().insert(run);
                        assignments.add(new Assignment(run, job, of.after().waitsForRunEnds()));
                    }
                }
                if (!of.starts() && of.after().isComplete()) {
                    complete.add(of.after());
                }
            } else if (decision instanceof Decision.StartRun start) {
                StoredRun whole =
                        Objects.requireNonNull(wholeRuns.get(start.run().id()), "a locked run");
                StoredJob job = wholeJobs.get(whole.jobKey());
                if (!failsWithData(start.run(), whole.defect(), job) && job != null) {
                    StoredRun run = whole.with(claim(member, whole, job, reserved));
                    work.changes().runs().update(start.run(), run);
                    assignments.add(new Assignment(run, job, false));
                }
            } else if (decision instanceof Decision.HoldRun hold) {
                work.update(hold.run(), hold.run().with(hold.state()));
            } else {
                Decision.EndRun end = (Decision.EndRun) decision;
                endings.add(Settlement.endingWithoutAttempt(work, end.run(), end.outcome(), end.reason(), now));
            }
        }
        Removals.removeIfSpent(work, complete, jobs);
        RunState later = new RunState.Waiting(null, now.plus(BusyRows.SHORTEST), null);
        Settlement.settle(work, endings, now)
                .forEach(left -> work.update(left.run(), left.run().with(later)));
        return assignments;
    }

    private boolean needsData(Decision.OfTrigger decision) {
        if (decision.starts() || decision.after().isComplete()) {
            return true;
        }
        return decision.skips().stream().anyMatch(skip -> skip.count() > 0 || (skip.misfire() && tellsOfMisfires));
    }

    private void need(Queued due) {
        StoredJob job = jobs.get(due.jobKey());
        // A job counts for each of its runs, since each holds on to the job until its end is stored.
        weight += due.weight() + (job == null ? 0 : job.weight());
        if (job != null) {
            neededJobs.put(job.key(), job);
        }
    }

    /** The last run of a non-concurrent job may have saved its data between the first read and the lock on its limit. */
    private Map<JobKey, StoredJob> fetchJobs() {
        Set<JobKey> stale = new HashSet<>();
        neededJobs.forEach((key, job) -> {
            if (job.data().isUnread() || job.definition().persistsData()) {
                stale.add(key);
            }
        });
        neededJobs.keySet().removeAll(stale);
        neededJobs.putAll(work.tx().wholeJobs(stale));
        return neededJobs;
    }

    /** Data that was left unread may turn out to be unreadable. */
    private boolean failsWithData(Queued due, @Nullable String defect, @Nullable StoredJob job) {
        String obstacle = Acquisition.obstacle(defect, due.jobKey(), job);
        if (obstacle == null) {
            return false;
        }
        if (due instanceof StoredTrigger trigger) {
            work.update(trigger, trigger.with(trigger.status().failed(obstacle)));
        } else {
            work.update((StoredRun) due, ((StoredRun) due).with(new RunState.Waiting(null, null, obstacle)));
        }
        BlockedQueues.sweepSoon(work);
        return true;
    }

    private RunState.Claimed claim(long member, Queued due, StoredJob job, boolean reserved) {
        return RunState.Claimed.of(work.node().ids().firing(member), now, due, job.definition(), reserved);
    }

    private void recordSkips(Decision.OfTrigger decision, Trigger whole, StoredJob job) {
        NodeContext node = work.node();
        for (Skip skip : decision.skips()) {
            if (skip.count() > 0) {
                work.record(skip.toEntry(
                        node.ids().entry(), whole, job, node.settings().nodeName(), now));
            }
            if (skip.misfire() && tellsOfMisfires) {
                work.afterCommit(() -> node.listeners().tellOfMisfire(whole, skip.count()));
            }
        }
    }
}
