package dev.rubidium.application.history;

import dev.rubidium.application.context.Payloads;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.Page;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the history and the activity. */
public final class History {

    private History() {}

    /** One page, merged from each outcome's newest entries. */
    public static Page<Run> page(StoreReader reader, HistoryQuery query) {
        RunId before = Stream.concat(
                        Stream.ofNullable(query.afterRun()),
                        Stream.ofNullable(query.until())
                                .map(time -> new RunId(Outcome.SUCCEEDED, time, new FiringId(0, 0))))
                .min(Comparator.naturalOrder())
                .orElse(null);
        List<Run> found = new ArrayList<>();
        for (Outcome outcome : query.outcomes()) {
            found.addAll(reader.history(outcome, query, before, query.size() + 1));
            found.sort(Comparator.comparing(Run::id).reversed());
            found.subList(Math.min(found.size(), query.size() + 1), found.size())
                    .clear();
        }
        return Payloads.page(
                found,
                query.size(),
                Run::weight,
                entries -> Payloads.ofEntries(reader, entries).values());
    }

    /** All the nodes' minutes, added up. */
    public static List<Activity> activity(StoreReader reader, Instant since) {
        Map<Instant, Activity> minutes = new TreeMap<>();
        reader.activity(Times.roundUp("start of the range", since).truncatedTo(ChronoUnit.MINUTES))
                .forEach(activity -> minutes.merge(activity.minute(), activity, Activity::plus));
        return List.copyOf(minutes.values());
    }

    /** The last minute with totals, if it has not come yet. That is the cheap sign that the store's clock has jumped back. */
    public static Optional<Instant> minuteAhead(StoreReader reader, Instant now) {
        return reader.activity(now.plus(TriggerProgress.CLOCK_TOLERANCE)).stream()
                .map(Activity::minute)
                .max(Comparator.naturalOrder());
    }
}
