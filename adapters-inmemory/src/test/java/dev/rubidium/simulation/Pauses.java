package dev.rubidium.simulation;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The pauses that users can rely on: each call has returned, and no resume that names it has been tried since. */
final class Pauses {
    private final Promises promises;
    private final Set<Pause> inForce = new LinkedHashSet<>();
    private final Set<Pause> askedFor = new HashSet<>();
    private final Map<TriggerKey, JobKey> lastOwner = new HashMap<>();

    Pauses(Promises promises) {
        this.promises = promises;
    }

    void began(Command command) {
        if (command instanceof Command.Hold hold) {
            askedFor.add(hold.pause());
        } else if (command instanceof Command.Resume resume) {
            inForce.removeIf(resume.lifts());
        }
    }

    /** Puts a pause in force, unless there is nothing for it to hold, and says whether it did. */
    boolean returned(Pause pause) {
        boolean holds = askedFor.remove(pause) && hasSubject(pause);
        if (holds) {
            inForce.add(pause);
        }
        return holds;
    }

    /** Follows a commit, after all else has. */
    void committed(Commit commit) {
        commit.triggers().values().stream()
                .filter(Objects::nonNull)
                .forEach(trigger -> lastOwner.put(trigger.key(), trigger.jobKey()));
        if (commit.command() instanceof Command.Replace replace
                && commit.triggers().get(replace.newKey()) != null
                && inForce.contains(new Pause.OfTrigger(replace.key()))) {
            inForce.add(new Pause.OfTrigger(replace.newKey()));
        }
        askedFor.removeIf(pause -> !hasSubject(pause));
        inForce.removeIf(pause -> !hasSubject(pause) && !hasWorkToHold(pause));
    }

    Optional<Pause> on(TrackedRun run) {
        return inForce.stream().filter(pause -> covers(pause, run)).findFirst();
    }

    boolean covers(Pause pause, TrackedRun run) {
        if (pause instanceof Pause.OfTrigger of) {
            return !run.byHand && run.isUnder(of.trigger()) && run.job.equals(lastOwner.get(of.trigger()));
        }
        if (pause instanceof Pause.OfTriggerGroup of) {
            TriggerKey key = run.occurrence.trigger();
            return !run.byHand && run.isUnder(key) && key.group().equals(of.group());
        }
        if (pause instanceof Pause.OfJob of) {
            return !run.byHand && run.job.equals(of.job());
        }
        return !(pause instanceof Pause.OfJobGroup of) || run.job.group().equals(of.group());
    }

    private boolean hasSubject(Pause pause) {
        return pause instanceof Pause.OfTrigger of
                ? promises.trigger(of.trigger()) != null
                : !(pause instanceof Pause.OfJob job) || promises.job(job.job()) != null;
    }

    /** The pause of a trigger that has been renamed still holds the runs under the old key. */
    private boolean hasWorkToHold(Pause pause) {
        return pause instanceof Pause.OfTrigger of
                && promises.ledger().under(of.trigger()).anyMatch(run -> covers(pause, run) && !run.hasLeftKey());
    }
}
