package dev.rubidium.application.complete;

import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.decision.Ending;
import dev.rubidium.domain.internal.decision.Sequel;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What storing one ending involves, and so which rows it must hold.
 *
 * @param ending the ending
 * @param job its job, unless that has been deleted, or deleted and made again
 * @param remnant what was left of its trigger, if that has made way for another
 * @param sequel what follows from it
 * @param limits the limits to lock
 * @param jobs the jobs to lock
 * @param furtherTriggers the triggers to lock besides the one that fired
 */
record Plan(
        Ending ending,
        @Nullable StoredJob job,
        @Nullable StoredTrigger remnant,
        Sequel sequel,
        List<LimitKey> limits,
        List<JobKey> jobs,
        List<TriggerKey> furtherTriggers) {

    /** Plans for each ending, given the triggers that fired and their remnants. */
    static List<Plan> of(StoreReader reader, List<Ending> endings, Map<TriggerKey, StoredTrigger> triggers) {
        Set<JobKey> keys = new LinkedHashSet<>(endings.size() * 2);
        endings.forEach(ending -> keys.add(ending.firing().job()));
        Map<JobKey, StoredJob> jobs = reader.jobs(keys);
        List<Plan> plans = new ArrayList<>(endings.size());
        for (Ending ending : endings) {
            plans.add(of(reader, ending, jobs.get(ending.firing().job()), triggers));
        }
        return plans;
    }

    /** Where a remnant of the firing's trigger would be, unless that trigger is still there. */
    static @Nullable TriggerKey remnantKey(Firing firing, Map<TriggerKey, StoredTrigger> triggers) {
        StoredTrigger underKey = triggers.get(firing.trigger());
        return underKey != null && firing.isOf(underKey) ? null : StoredTrigger.carrierKey(firing.occurrence());
    }

    static <K> Set<K> union(List<Plan> plans, Function<Plan, List<K>> part) {
        Set<K> all = new LinkedHashSet<>();
        plans.forEach(plan -> all.addAll(part.apply(plan)));
        return all;
    }

    Firing firing() {
        return ending.firing();
    }

    boolean insertsTriggers() {
        return !sequel.nextRuns().isEmpty();
    }

    private static Plan of(
            StoreReader reader, Ending ending, @Nullable StoredJob stored, Map<TriggerKey, StoredTrigger> triggers) {
        Firing firing = ending.firing();
        TriggerKey remnantKey = remnantKey(firing, triggers);
        StoredTrigger carrier = remnantKey == null ? null : triggers.get(remnantKey);
        StoredTrigger remnant =
                carrier != null && carrier.incarnation() == firing.triggerIncarnation() ? carrier : null;
        StoredTrigger underKey = remnant != null ? remnant : triggers.get(firing.trigger());
        StoredTrigger trigger = underKey != null && underKey.jobKey().equals(firing.job()) ? underKey : null;
        StoredJob job = stored != null && stored.incarnation() == firing.jobIncarnation() ? stored : null;
        Sequel sequel = Sequel.of(ending, job == null ? null : job.definition(), trigger);
        boolean concurrent =
                firing.concurrent() && (stored == null || stored.definition().concurrent());
        List<LimitKey> limits =
                Limit.keysOf(firing.job(), concurrent, firing.input().limit());
        if (job == null) {
            return new Plan(ending, null, remnant, sequel, limits, List.of(), List.of());
        }

        List<JobKey> jobs = new ArrayList<>();
        List<TriggerKey> further = new ArrayList<>();
        if (remnantKey != null) {
            further.add(remnantKey);
        }
        boolean unschedules = ending.request() == Ending.Request.UNSCHEDULE_TRIGGER
                || ending.request() == Ending.Request.UNSCHEDULE_ALL;
        boolean mayBeLast =
                trigger == null || trigger.isComplete() || trigger.status().awaitsOwnRun();
        if (unschedules || ending.dataChange() != null || (mayBeLast && job.goesWithLastTrigger())) {
            jobs.add(job.key());
        }
        if (unschedules || job.definition().onFailure().pauseAfter() > 0 || firing.wasHandedBack()) {
            further.add(firing.occurrence().trigger());
        }
        if (ending.request() == Ending.Request.UNSCHEDULE_ALL) {
            further.addAll(reader.triggerKeys(new TriggerSelection.OfJobs(Set.of(job.key()))));
        }
        for (Sequel.NextRun next : sequel.nextRuns()) {
            jobs.add(next.job());
            further.add(StoredTrigger.carrierKey(next.occurrence()));
        }
        return new Plan(ending, job, remnant, sequel, limits, jobs, further);
    }
}
