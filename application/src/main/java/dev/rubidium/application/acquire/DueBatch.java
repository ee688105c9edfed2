package dev.rubidium.application.acquire;

import dev.rubidium.application.complete.Backlog;
import dev.rubidium.application.context.OwnRuns;
import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.queue.BlockedQueues;
import dev.rubidium.application.run.Assignment;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.decision.Acquisition;
import dev.rubidium.domain.internal.decision.Decision;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.limit.Slots;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.OverlapPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The due work that one transaction has locked: reads what the domain needs to know, and asks it for decisions. */
public final class DueBatch {

    /** A run that seems to overlap may have ended on another node, which gets this long to store that. */
    private static final Duration OVERLAP_GRACE = Duration.ofMillis(100);

    private final UnitOfWork work;
    private final List<? extends Queued> due;
    private final Instant now;
    private final Acquisition acquisition;
    private final DecisionWriter writer;

    /** Reads the jobs, pauses and calendars of this locked work. */
    public DueBatch(UnitOfWork work, List<? extends Queued> due, Instant now) {
        this.work = work;
        this.due = due;
        this.now = now;
        Set<JobKey> jobs = new LinkedHashSet<>();
        List<StoredTrigger> triggers = new ArrayList<>(due.size());
        Set<TriggerKey> keysOfRuns = new HashSet<>();
        for (Queued each : due) {
            jobs.add(each.jobKey());
            if (each instanceof StoredTrigger trigger) {
                triggers.add(trigger);
            } else if (((StoredRun) each).hasTrigger()) {
                keysOfRuns.add(((StoredRun) each).triggerKey());
            }
        }
        StoreTransaction tx = work.tx();
        this.acquisition = new Acquisition(
                now,
                work.node().settings().misfireThreshold(),
                tx.pausedGroups(),
                tx.jobs(jobs),
                tx.triggers(keysOfRuns),
                work.calendarsOf(triggers));
        this.writer = new DecisionWriter(work, acquisition.jobs(), now);
    }

    /** Applies the misfire policies of triggers, starts nothing, and says whether it dealt with them all. */
    public boolean handleMisfires() {
        List<Decision> decisions = new ArrayList<>();
        for (int i = 0; i < due.size() && writer.hasRoom(); i++) {
            decisions.add(writer.weigh(acquisition.handleMisfire((StoredTrigger) due.get(i))));
        }
        writer.write(decisions);
        return decisions.size() == due.size();
    }

    /**
     * Decides in order, until there is no room for another run or for more data.
     *
     * @param room the most runs to start
     * @param backlog this node's results that are not yet stored
     * @param refusal why the store cannot take some work, or null
     * @param liveWorkWaits whether live work is due outside this batch, for which a place under a limit may be meant
     */
    List<Decision> decide(
            int room,
            Backlog backlog,
            BusyRows busyRows,
            Function<Queued, @Nullable String> refusal,
            BooleanSupplier liveWorkWaits) {
        Set<LimitKey> limits = new HashSet<>();
        List<StoredTrigger> skipping = new ArrayList<>();
        for (Queued each : due) {
            limits.addAll(acquisition.limitsOf(each));
            if (each instanceof StoredTrigger trigger
                    && trigger.definition().options().overlap() == OverlapPolicy.SKIP) {
                skipping.add(trigger);
            }
        }
        Locked<LimitKey, Limit> locked = work.tx().lockLimits(limits, LockMode.TRY);
        busyRows.forget(locked.rows().keySet());
        List<StoredRun> holders = BlockedQueues.holders(work.tx(), limits);
        Slots slots = BlockedQueues.slots(limits, locked.rows(), holders);
        Overlaps overlaps = new Overlaps(acquisition.jobs(), OwnRuns.first(work.tx(), skipping), holders);

        List<Decision> decisions = new ArrayList<>(due.size());
        int started = 0;
        boolean lookedForLiveWork = false;
        for (int i = 0; i < due.size() && writer.hasRoom(); i++) {
            Queued each = due.get(i);
            List<LimitKey> needed = acquisition.limitsOf(each);
            String refused = refusal.apply(each);
            Decision decision;
            if (refused != null) {
                decision = Acquisition.fail(each, refused);
            } else if (!Collections.disjoint(locked.busy(), needed)) {
                LimitKey busy = needed.stream()
                        .filter(locked.busy()::contains)
                        .findFirst()
                        .orElseThrow();
                decision = Acquisition.postpone(each, now.plus(busyRows.waitFor(busy)));
            } else if (backlog.isStuck(each.jobKey())) {
                decision = Acquisition.postpone(each, now.plus(busyRows.waitFor(each.jobKey())));
            } else if (mayJustHaveEnded(overlaps.earlierRun(each), each, backlog::holds)) {
                decision = Acquisition.postpone(each, now.plus(BusyRows.SHORTEST));
            } else {
                decision = acquisition.decide(each, slots, overlaps::test);
            }
            if (decision.starts() && each.isBackfill() && !needed.isEmpty() && !lookedForLiveWork) {
                lookedForLiveWork = true;
                if (liveWorkWaits.getAsBoolean()) {
                    break;
                }
            }
            if (decision.starts()) {
                if (started++ == room) {
                    break;
                }
                slots.take(
                        each.jobKey(),
                        each.limit(Objects.requireNonNull(acquisition.jobs().get(each.jobKey()))
                                .definition()));
                overlaps.noteStart(each);
            } else if (needed.size() > (decision.waitsForLimit() ? 1 : 0)) {
                // It may have been released for a free place under a limit that it now neither takes nor waits for.
                BlockedQueues.sweepSoon(work);
            }
            decisions.add(writer.weigh(decision));
        }
        return decisions;
    }

    /** Writes the decisions, and returns the runs to start after the commit. Beyond the free workers they are reserved. */
    List<Assignment> write(List<Decision> decisions, long member, int freeWorkers) {
        return writer.write(decisions, member, freeWorkers);
    }

    private boolean mayJustHaveEnded(@Nullable StoredRun earlier, Queued due, Predicate<FiringId> hasEnded) {
        return earlier != null
                && earlier.isClaimed()
                && (hasEnded.test(earlier.claim().id())
                        || now.isBefore(
                                ((StoredTrigger) due).dueTime().plus(work.node().batchingDelay(OVERLAP_GRACE))));
    }
}
