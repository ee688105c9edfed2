package dev.rubidium.monitoring;

import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When a job runs next, and why.
 *
 * @param trigger the trigger that fires then, unless it is an owed run that is due
 * @param occurrence the owed run that is due then, unless it is a trigger that fires
 */
public record NextRun(Instant time, Optional<TriggerInfo> trigger, Optional<Occurrence> occurrence) {

    /** The first of a job's triggers and owed runs that is free to start. Empty too if either has more pages. */
    public static Optional<NextRun> among(Page<TriggerInfo> triggers, Page<OwedRun> owed) {
        if (triggers.hasMore() || owed.hasMore()) {
            return Optional.empty();
        }
        Stream<NextRun> ofTriggers = triggers.items().stream()
                .filter(trigger -> !trigger.state().isPaused() && trigger.state() != TriggerState.ERROR)
                .flatMap(trigger -> trigger.nextFireTime().stream()
                        .map(time -> new NextRun(time, Optional.of(trigger), Optional.empty())));
        Stream<NextRun> ofRuns = owed.items().stream()
                .filter(run -> switch (run.state()) {
                    case WAITING, BLOCKED, RESERVED -> true;
                    case PAUSED, RUNNING, ERROR -> false;
                })
                .map(run -> new NextRun(run.dueAt(), Optional.empty(), Optional.of(run.occurrence())));
        return Stream.concat(ofTriggers, ofRuns).min(Comparator.comparing(NextRun::time));
    }
}
