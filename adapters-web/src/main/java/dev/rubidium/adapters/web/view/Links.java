package dev.rubidium.adapters.web.view;

import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.query.Page;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How keys and positions are written into links, and read back. */
public final class Links {
    private static final String AFTER = "after";
    private static final String AFTER_GROUP = "afterGroup";

    private static final String TRIGGER = "trigger";
    private static final String TRIGGER_GROUP = "triggerGroup";
    private static final String OCCURRENCE = "occurrence";

    private Links() {}

    /** A page or an action for one job or trigger. */
    public static Link about(String page, Key key) {
        return Link.to(page).with("group", key.group()).with("name", key.name());
    }

    /** The page of a job or trigger. */
    public static String to(Key key) {
        return about(key instanceof JobKey ? "job" : "trigger", key).toString();
    }

    /** The page of an entry of the history. */
    public static String to(RunId run) {
        return Link.to("run").with("id", run).toString();
    }

    /** The history of a job, or of a trigger's key. */
    public static Link history(Key key) {
        return key instanceof JobKey
                ? about("history", key)
                : Link.to("history").with(TRIGGER_GROUP, key.group()).with(TRIGGER, key.name());
    }

    /** The history of one run, with all its attempts. */
    public static Link history(Occurrence occurrence) {
        return Link.to("history").with(OCCURRENCE, occurrence.id());
    }

    /** The trigger's key that the history is narrowed to, if any. */
    public static Optional<TriggerKey> triggerFilter(Request request) {
        return request.parameter(TRIGGER)
                .map(name ->
                        new TriggerKey(name, request.parameter(TRIGGER_GROUP).orElse(Key.DEFAULT_GROUP)));
    }

    /** The id of the run that the history is narrowed to, if any. */
    public static Optional<String> occurrenceFilter(Request request) {
        return request.parameter(OCCURRENCE);
    }

    /** The action that lifts a pause. */
    public static Link resume(Pause pause) {
        if (pause instanceof Pause.OfTrigger own) {
            return about("resume-trigger", own.trigger());
        }
        if (pause instanceof Pause.OfJob own) {
            return about("resume-job", own.job());
        }
        if (pause instanceof Pause.OfTriggerGroup group) {
            return Link.to("resume-trigger-group").with("group", group.group());
        }
        return pause instanceof Pause.OfJobGroup group
                ? Link.to("resume-job-group").with("group", group.group())
                : Link.to("resume-all");
    }

    /** The job that a request is about. */
    public static JobKey job(Request request) {
        return new JobKey(request.required("name"), request.required("group"));
    }

    /** The job that a listing is narrowed to, if any. */
    public static Optional<JobKey> jobFilter(Request request) {
        return request.parameter("name").map(name -> job(request));
    }

    /** The trigger that a request is about. */
    public static TriggerKey trigger(Request request) {
        return new TriggerKey(request.required("name"), request.required("group"));
    }

    /** The listing from its first row. */
    public static Link firstPage(Link listing) {
        return listing.without(AFTER).without(AFTER_GROUP);
    }

    /** The link to the page of jobs or triggers that follows this one, if there is one. */
    public static <T> @Nullable Link nextByKey(Link listing, Page<T> page, Function<T, Key> keyOf) {
        return lastIfMore(page)
                .map(keyOf)
                .map(key -> listing.with(AFTER_GROUP, key.group()).with(AFTER, key.name()))
                .orElse(null);
    }

    /** The link to the page of runs that follows this one, if there is one. */
    public static <T> @Nullable Link nextById(Link listing, Page<T> page, Function<T, Object> idOf) {
        return lastIfMore(page)
                .map(last -> listing.with(AFTER, idOf.apply(last)))
                .orElse(null);
    }

    /** A page with large data ends before it is full. */
    private static <T> Optional<T> lastIfMore(Page<T> page) {
        return page.hasMore() ? page.items().stream().reduce((earlier, later) -> later) : Optional.empty();
    }

    /** The last key of the previous page, made from its name and group. */
    public static <K> Optional<K> afterKey(Request request, BiFunction<String, String, K> key) {
        return request.parameter(AFTER).map(name -> key.apply(name, request.required(AFTER_GROUP)));
    }

    /** The id of the last run of the previous page. */
    public static Optional<String> afterId(Request request) {
        return request.parameter(AFTER);
    }
}
