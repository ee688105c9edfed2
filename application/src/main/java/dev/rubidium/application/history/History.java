package dev.rubidium.application.history;

import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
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
    private static final int PAGE = 1000;
    private static final int MAX_PAGES = 100;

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
        query.outcomes()
                .forEach(outcome ->
                        found.addAll(reader.runs(outcome, query.job(), query.from(), before, query.size() + 1)));
        found.sort(Comparator.comparing(Run::id).reversed());
        return Page.of(found, query.size());
    }

    /** One entry. */
    public static Optional<Run> find(StoreReader reader, RunId id) {
        RunId justAfter = new RunId(
                id.outcome(),
                id.endedAt(),
                new FiringId(id.firing().node(), id.firing().sequence() + 1));
        return reader.runs(id.outcome(), null, id.endedAt(), justAfter, 1).stream()
                .filter(run -> run.id().equals(id))
                .findFirst();
    }

    /** A later success of the same occurrence, among the job's last 100,000. */
    public static Optional<Run> successAfter(StoreReader reader, Run run) {
        RunId before = null;
        for (int page = 0; page < MAX_PAGES; page++) {
            List<Run> successes = reader.runs(Outcome.SUCCEEDED, run.job(), run.endedAt(), before, PAGE);
            Optional<Run> same = successes.stream()
                    .filter(other ->
                            other.occurrence().id().equals(run.occurrence().id()))
                    .findFirst();
            if (same.isPresent() || successes.size() < PAGE) {
                return same;
            }
            before = successes.get(PAGE - 1).id();
        }
        return Optional.empty();
    }

    /** All the nodes' minutes, added up. */
    public static List<Activity> activity(StoreReader reader, Instant since) {
        Map<Instant, Activity> minutes = new TreeMap<>();
        reader.activity(Times.roundUp("start of the range", since).truncatedTo(ChronoUnit.MINUTES))
                .forEach(activity -> minutes.merge(activity.minute(), activity, Activity::plus));
        return List.copyOf(minutes.values());
    }
}
