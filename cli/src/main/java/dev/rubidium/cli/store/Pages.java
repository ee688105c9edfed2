package dev.rubidium.cli.store;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.history.Run;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whole listings, read a page at a time as they are consumed. */
public final class Pages {
    private static final int SIZE = 250;

    private Pages() {}

    /** Every job that the query finds. */
    public static Stream<JobInfo> jobs(Scheduler scheduler, JobQuery query) {
        return from(
                scheduler.jobs(query.limit(SIZE)),
                last -> scheduler.jobs(query.limit(SIZE).after(last.key())));
    }

    /** Every trigger that the query finds. */
    public static Stream<TriggerInfo> triggers(Scheduler scheduler, TriggerQuery query) {
        return from(
                scheduler.triggers(query.limit(SIZE)),
                last -> scheduler.triggers(query.limit(SIZE).after(last.key())));
    }

    /** Every owed run that the query finds. */
    public static Stream<OwedRun> owedRuns(Scheduler scheduler, OwedRunQuery query) {
        return from(
                scheduler.owedRuns(query.limit(SIZE)),
                last -> scheduler.owedRuns(query.limit(SIZE).after(last.id())));
    }

    /** Every entry of the history that the query finds. */
    public static Stream<Run> history(Scheduler scheduler, HistoryQuery query) {
        return from(
                scheduler.history(query.limit(SIZE)),
                last -> scheduler.history(query.limit(SIZE).after(last.id())));
    }

    private static <T> Stream<T> from(Page<T> first, Function<T, Page<T>> after) {
        Page<T> end = new Page<>(List.of(), false);
        return Stream.iterate(
                        first,
                        page -> !page.items().isEmpty(),
                        page -> page.hasMore()
                                ? after.apply(page.items().get(page.items().size() - 1))
                                : end)
                .flatMap(page -> page.items().stream());
    }
}
