package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of triggers. */
public record TriggersPage(
        Instant now,
        String text,
        boolean byPrefix,
        @Nullable JobKey job,
        @Nullable TriggerState state,
        List<TriggerInfo> triggers,
        @Nullable Link next)
        implements View {
    /** The states that a listing can be narrowed to. */
    public static final List<TriggerState> STATES = List.of(
            TriggerState.WAITING, TriggerState.BLOCKED, TriggerState.PAUSED, TriggerState.ERROR, TriggerState.COMPLETE);

    private static final int SIZE = 50;

    static TriggersPage read(Inspecting scheduler, Request request) {
        String text = request.parameter("q").orElse("").strip();
        JobKey job = Links.jobFilter(request).orElse(null);
        TriggerState state = request.choice("state", TriggerState.class).orElse(null);
        Search.Found<TriggerInfo> found = new Search<TriggerInfo, TriggerKey>(
                        (groups, prefix, after, size) ->
                                scheduler.triggers(new TriggerQuery(groups, prefix, job, state, after, size)),
                        TriggerInfo::key,
                        trigger -> trigger.key() + "\n" + trigger.jobKey())
                .find(text, Links.afterKey(request, TriggerKey::new).orElse(null), SIZE);
        Link next = Links.nextByKey(request.link(), found.page(), TriggerInfo::key);
        return new TriggersPage(
                scheduler.now(),
                text,
                found.byPrefix(),
                job,
                state,
                found.page().items(),
                next);
    }

    @Override
    public String template() {
        return "triggers";
    }
}
