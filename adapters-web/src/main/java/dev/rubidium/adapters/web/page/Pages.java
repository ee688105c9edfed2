package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.Scheduler;
import dev.rubidium.adapters.web.http.Refusal;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.monitoring.Cached;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.domain.history.RunId;
import java.time.Duration;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The table of pages. They are given only the calls that read, and each reads a bounded number of rows. */
public final class Pages {
    /** Shorter than the overview's refresh, so that a lone viewer always gets a new reading. */
    private static final Duration SHARED_FOR = Duration.ofSeconds(4);

    private final Inspecting scheduler;
    private final ZoneId zone;
    private final Map<ChartRange, Cached<OverviewPage>> overviews = new EnumMap<>(ChartRange.class);

    /** Reads nothing yet. */
    public Pages(Scheduler scheduler) {
        this.scheduler = scheduler;
        this.zone = scheduler.settings().zone();
        for (ChartRange range : ChartRange.values()) {
            overviews.put(
                    range, new Cached<>(SHARED_FOR, () -> OverviewPage.read(scheduler, scheduler.health(), range)));
        }
    }

    /** Reads the page that the request asks for. */
    public View read(Request request) {
        return switch (request.path()) {
            case "/" ->
                Objects.requireNonNull(overviews.get(ChartRange.of(request))).get();
            case "/jobs" -> JobsPage.read(scheduler, request);
            case "/job" -> JobPage.read(scheduler, Links.job(request));
            case "/triggers" -> TriggersPage.read(scheduler, request);
            case "/trigger" -> TriggerPage.read(scheduler, Links.trigger(request));
            case "/running" -> RunningPage.read(scheduler, request);
            case "/history" -> HistoryPage.read(scheduler, request);
            case "/run" -> RunPage.read(scheduler, RunId.parse(request.required("id")));
            case "/cron" -> CronPage.read(scheduler.now(), zone, request);
            default -> throw new Refusal(404, "The dashboard has no such page.");
        };
    }

    /** Drops the shared readings, so that a change shows at once. */
    public void forget() {
        overviews.values().forEach(Cached::forget);
    }
}
