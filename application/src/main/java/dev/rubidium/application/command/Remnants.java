package dev.rubidium.application.command;

import dev.rubidium.application.context.UnitOfWork;
import dev.rubidium.application.limit.LimitQueues;
import dev.rubidium.domain.firing.Firing;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Collects the locked triggers that make way for others. That calls off nothing which a firing of theirs is owed, so
 * each such firing gets a remnant.
 */
final class Remnants {
    private final Map<TriggerKey, Replaced> replaced = new HashMap<>();

    private record Replaced(StoredTrigger trigger, JobDetail job, boolean owedIfHandedBack) {}

    /** Notes a trigger, if there was one, and its successor, unless a declaration has dropped it. */
    void note(@Nullable StoredTrigger old, JobDetail job, @Nullable StoredTrigger successor) {
        if (old == null
                || old.carried() != null
                || old.progress().timesFired() == 0
                || (successor != null && successor.incarnation() == old.incarnation())) {
            return;
        }
        boolean owed = successor == null || successor.inheritsHandBacks();
        boolean keyGoes = successor == null || !successor.key().equals(old.key());
        if (job.onFailure().retry() != null || (owed && keyGoes)) {
            replaced.put(old.key(), new Replaced(old, job, owed));
        }
    }

    void write(UnitOfWork work) {
        Set<JobKey> mayBeRunning =
                replaced.values().stream().map(each -> each.job().key()).collect(Collectors.toSet());
        Map<TriggerKey, StoredTrigger> remnants = new HashMap<>();
        for (Firing firing : LimitQueues.holders(work, Set.of(), mayBeRunning)) {
            Replaced old = replaced.get(firing.trigger());
            if (old != null && firing.isOf(old.trigger())) {
                StoredTrigger remnant =
                        old.trigger().remnantFor(firing.occurrence(), old.job(), old.owedIfHandedBack());
                remnants.put(remnant.key(), remnant);
            }
        }
        // A backfill may carry the same occurrence.
        remnants.keySet()
                .removeAll(work.tx().triggers(Set.copyOf(remnants.keySet())).keySet());
        remnants.values().forEach(work.changes().triggers()::insert);
    }
}
