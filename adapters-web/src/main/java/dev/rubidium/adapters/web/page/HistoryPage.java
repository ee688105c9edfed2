package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.adapters.web.http.Refusal;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One page of the history.
 *
 * @param owed if it is the history of one trigger's key or one run, what is still owed there
 */
public record HistoryPage(
        Instant now,
        HistoryQuery query,
        String show,
        List<Run> runs,
        Page<OwedRun> owed,
        @Nullable Link next) implements View {
    private static final int SIZE = 50;

    /** The outcomes that a listing can be narrowed to. */
    public enum Filter {
        SUCCEEDED,
        FAILURES,
        MISSED,
        CANCELLED,
        VETOED;

        HistoryQuery narrow(HistoryQuery query) {
            return this == FAILURES ? query.failures() : query.withOutcome(Outcome.valueOf(name()));
        }
    }

    static HistoryPage read(Inspecting scheduler, Request request) {
        Optional<Filter> filter = request.choice("show", Filter.class);
        HistoryQuery any = new HistoryQuery(
                Links.jobFilter(request).orElse(null),
                Links.triggerFilter(request).orElse(null),
                Links.occurrenceFilter(request).orElse(null),
                EnumSet.allOf(Outcome.class),
                null,
                request.parameter("before").map(HistoryPage::instant).orElse(null),
                Links.afterId(request).map(RunId::parse).orElse(null),
                SIZE);
        HistoryQuery query = filter.map(wanted -> wanted.narrow(any)).orElse(any);
        Page<Run> runs = scheduler.history(query);
        return new HistoryPage(
                scheduler.now(),
                query,
                filter.map(Filter::name).orElse(""),
                runs.items(),
                owed(scheduler, query),
                Links.nextById(request.link(), runs, Run::id));
    }

    private static Page<OwedRun> owed(Inspecting scheduler, HistoryQuery query) {
        if (query.occurrenceId() != null) {
            return new Page<>(
                    scheduler.getOwedRun(query.occurrenceId()).stream().toList(), false);
        }
        return query.trigger() == null
                ? new Page<>(List.of(), false)
                : scheduler.owedRuns(
                        OwedRunQuery.all().ofTrigger(query.trigger()).limit(TriggerPage.RUNS));
    }

    private static Instant instant(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw new Refusal(400, "The parameter 'before' must be a time such as 2030-01-31T02:00:00Z.");
        }
    }

    @Override
    public String template() {
        return "history";
    }
}
