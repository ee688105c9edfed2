package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.adapters.web.http.Refusal;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.Page;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One page of the history. */
public record HistoryPage(
        Instant now,
        HistoryQuery query,
        String show,
        List<Run> runs,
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
                null,
                null,
                EnumSet.allOf(Outcome.class),
                null,
                request.parameter("before").map(HistoryPage::instant).orElse(null),
                Links.afterRun(request).orElse(null),
                SIZE);
        HistoryQuery query = filter.map(wanted -> wanted.narrow(any)).orElse(any);
        Page<Run> runs = scheduler.history(query);
        Link next = runs.hasMore()
                ? Links.pageAfter(request.link(), runs.items().get(SIZE - 1).id())
                : null;
        return new HistoryPage(scheduler.now(), query, filter.map(Filter::name).orElse(""), runs.items(), next);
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
