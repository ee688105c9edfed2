package dev.rubidium.adapters.inmemory;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.HistoryQuery;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The runs that have ended, and each node's totals by the minute. */
final class History {
    private final Map<Outcome, RunLog> byOutcome = new EnumMap<>(Outcome.class);
    private final NavigableMap<Instant, Map<Long, Activity>> minutes = new TreeMap<>();

    RunLog of(Outcome outcome) {
        return byOutcome.computeIfAbsent(outcome, absent -> new RunLog());
    }

    @Nullable
    Run get(RunId id) {
        RunLog log = of(id.outcome());
        int index = log.countOldest(other -> other.compareTo(id) < 0);
        return index < log.size() && log.get(index).id().equals(id) ? log.get(index) : null;
    }

    List<Run> newest(Outcome outcome, HistoryQuery query, @Nullable RunId before, int count) {
        JobKey job = query.job();
        TriggerKey trigger = query.trigger();
        String occurrence = query.occurrenceId();
        RunLog log = of(outcome);
        Object narrowest = occurrence != null ? occurrence : trigger != null ? trigger : job;
        return (narrowest == null ? log : log.under(narrowest))
                .newest(
                        query.from(),
                        before,
                        run -> (job == null || run.job().equals(job))
                                && (trigger == null
                                        || run.occurrence().trigger().equals(trigger)),
                        count);
    }

    List<Activity> activity(Instant from) {
        return minutes.tailMap(from).values().stream()
                .flatMap(byNode -> byNode.values().stream())
                .toList();
    }

    void report(ChangeSet.ActivityReport report) {
        for (Activity minute : report.minutes()) {
            minutes.computeIfAbsent(minute.minute(), absent -> new HashMap<>()).put(report.node(), minute);
        }
        if (report.deleteBefore() != null) {
            minutes.headMap(report.deleteBefore()).clear();
        }
    }
}
